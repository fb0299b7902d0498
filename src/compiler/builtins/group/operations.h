// The operations of reductions and scans. Both C++ and OpenCL C include this file.
#pragma once

/// The type of the operand tells whether the first four are on integers or on floating-point numbers.
enum GroupOperation {
  kGroupAdd,
  kGroupMul,
  kGroupMin,
  kGroupMax,
  kGroupUnsignedMin,
  kGroupUnsignedMax,
  kGroupAnd,
  kGroupOr,
  kGroupXor
};
