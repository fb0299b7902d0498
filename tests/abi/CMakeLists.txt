treadle_add_test(abi_test SOURCES codec_test.cpp LIBRARIES treadle_abi treadle_support)
