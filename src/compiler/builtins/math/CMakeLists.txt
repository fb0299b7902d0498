treadle_add_builtins(elementary.cl error_function.cl exponent.cl exponential.cl fma.cl gamma.cl hyperbolic.cl
                     inverse_trigonometric.cl power.cl reduced.cl remainder.cl trigonometric.cl FOR_EACH FLOAT)
treadle_add_builtins(half.cl FOR_EACH HALF)
treadle_add_builtins(rare.cl)
