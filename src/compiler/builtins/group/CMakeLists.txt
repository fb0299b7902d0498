treadle_add_builtins(blocks.cl queries.cl)
treadle_add_builtins(sub_group.cl work_group.cl FOR_EACH INTEGER FLOAT HALF)
