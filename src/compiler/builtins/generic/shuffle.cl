// shuffle and shuffle2, with a result of the template's type. A constant mask folds to one shufflevector.

#define PICK(lane, x, index) x[index.lane]

#define SHUFFLE(M)                                                       \
  BUILTIN T shuffle(CONCAT(SCALAR, M) x, U mask) {                       \
    const U index = mask & (U)(M - 1);                                   \
    return (T)(LANES(WIDTH, PICK, x, index));                            \
  }                                                                      \
  BUILTIN T shuffle2(CONCAT(SCALAR, M) x, CONCAT(SCALAR, M) y, U mask) { \
    return (mask & (U)M) == (U)0 ? shuffle(x, mask) : shuffle(y, mask);  \
  }

#if WIDTH != 1 && WIDTH != 3
SHUFFLE(2)
SHUFFLE(4)
SHUFFLE(8)
SHUFFLE(16)
#endif
