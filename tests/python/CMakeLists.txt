# NumPy is the reference, Debian's OpenCV is that of image/, and ONNX's node tests are that of nn/. PoCL takes long over
# each kernel, and so gets fewer of the random cases.
function(treadle_add_python_run name variant cases python)
  string(REPLACE "," ";" settings ${variant})
  string(APPEND name /${variant})
  add_test(NAME ${name} COMMAND ${python} -B -m pytest -q -p no:cacheprovider ${ARGN} --cases ${cases})
  set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python OCL_ICD_VENDORS=${TREADLE_LIB_DIR}/libtreadle-icd.so TREADLE_DEVICES=cpu ${settings})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 900)
  # The longest start first.
  set_tests_properties(${name} PROPERTIES COST 100)
  if(variant MATCHES TREADLE_DEVICE=gpu)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK gpu)
  endif()
endfunction()

function(treadle_add_python_runs variant cases image_cases)
  set(images ${CMAKE_CURRENT_SOURCE_DIR}/image)
  treadle_add_python_run(python_test ${variant} ${cases} ${TREADLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR} --ignore ${images}
                         --ignore ${CMAKE_CURRENT_SOURCE_DIR}/nn --ignore ${CMAKE_CURRENT_SOURCE_DIR}/distributed
                         --ignore ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py --ignore ${CMAKE_CURRENT_SOURCE_DIR}/test_limits.py)
  treadle_add_python_run(opencv_test ${variant} ${image_cases} /usr/bin/python3 ${images} --confcutdir ${CMAKE_CURRENT_SOURCE_DIR}
                         ${ARGN})
endfunction()

foreach(variant IN LISTS TREADLE_LIBRARY_VARIANTS ITEMS TREADLE_DEVICE=gpu,TREADLE_DEVICES=all)
  treadle_add_python_runs(${variant} 40 10)
endforeach()
treadle_add_python_runs(${TREADLE_ON_POCL} 6 2 -k "not test_chains and not test_files")

treadle_add_python_run(limits_test TREADLE_DEVICE=treadle 1 ${TREADLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_limits.py)
treadle_add_python_run(manual_test TREADLE_DEVICE=treadle 1 ${TREADLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_manual.py -rs)
set_property(TEST manual_test/TREADLE_DEVICE=treadle APPEND PROPERTY ENVIRONMENT CXX=${CMAKE_CXX_COMPILER}
             OPENCV_INCLUDE_DIR=${OPENCV_INCLUDE_DIR})

function(treadle_add_network_run variant nodes)
  treadle_add_python_run(network_test ${variant} 10 ${TREADLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/nn
                         --confcutdir ${CMAKE_CURRENT_SOURCE_DIR} --nodes ${nodes} ${ARGN})
endfunction()

# Each seed gives another sample.
treadle_add_network_run(TREADLE_DEVICE=treadle 50)
treadle_add_network_run(TREADLE_DEVICE=treadle,TREADLE_AS_GPU=1 15 --first-seed 1 -k "not test_files and not test_mnn")
treadle_add_network_run(TREADLE_DEVICE=gpu,TREADLE_DEVICES=all 25 --first-seed 2)
treadle_add_network_run(${TREADLE_ON_POCL} 10 --first-seed 3 -k "test_backend or dense_layers or scales or no_digits")

# The four ranks form groups of 1, 2, 3 and 4.
function(treadle_add_distributed_run variant cases)
  treadle_add_python_run(distributed_python_test ${variant} ${cases} "${TREADLE_MPIRUN};4;${TREADLE_PYTHON}"
                         ${CMAKE_CURRENT_SOURCE_DIR}/distributed --confcutdir ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set_tests_properties(distributed_python_test/${variant} PROPERTIES PROCESSORS 4 TIMEOUT 300)
endfunction()

if(TARGET treadle_python_distributed)
  treadle_add_distributed_run(TREADLE_DEVICE=treadle 20)
  treadle_add_distributed_run(TREADLE_DEVICE=treadle,TREADLE_AS_GPU=1 4 --first-seed 20 -k "not test_counts")
  treadle_add_distributed_run(TREADLE_DEVICE=gpu,TREADLE_DEVICES=all 4 --first-seed 24 -k "not test_counts")
endif()
