// Each work-item of a group has folded a share into `value`, and gets the whole. `shares` is local memory for a long
// each.
#if IS_ONE_SUB_GROUP

#define JOIN_LANES(Type, value, combine)                          \
  UNROLLED for (uint apart = LANES / 2; apart != 0; apart /= 2) { \
    const Type other = intel_sub_group_shuffle_xor(value, apart); \
    value = combine(value, other);                                \
  }

#else

#define JOIN_LANES(Type, value, combine)                                                            \
  ((local Type*)shares)[get_local_id(0)] = value;                                                   \
  barrier(CLK_LOCAL_MEM_FENCE);                                                                     \
  value = ((local Type*)shares)[0];                                                                 \
  for (int other = 1; other < LANES; ++other) value = combine(value, ((local Type*)shares)[other]); \
  barrier(CLK_LOCAL_MEM_FENCE)

#endif
