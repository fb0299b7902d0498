// Attention of float16 on NVIDIA's tensor cores, by the running softmax. A warp has 16 queries, and the group passes
// over KEYS keys at a time. Their scores stay in registers, where they already lie as the next product takes them.
//   DEPTH, WARP_COLUMNS   `depth` and `width`, rounded up
//   finish                the formulas on a score
#include "nn/kernels/batches.cl"

typedef ushort Input;
typedef float Value;

#include "blas/kernels/nvidia/fragments.cl"
#include "blas/kernels/nvidia/slices.cl"
#include "blas/kernels/nvidia/sums.cl"

#define QUERIES (ITEMS / 32 * WARP_ROWS)
#define KEYS 64
#define DEPTH_PITCH PITCH(KEYS, DEPTH, true)
#define VALUES_PITCH PITCH(WARP_COLUMNS, KEYS, false)
// A lane has parts of two rows.
#define EACH_ROW UNROLLED for (int r = 0; r < 2; ++r)
#define EACH_PAIR(columns) UNROLLED for (int j = 0; j < (columns) / 8; ++j) UNROLLED for (int i = 0; i < 2; ++i)

typedef struct {
  // The results so far are those of exp(score - highest). Each lane has a share of the totals.
  float highest[2];
  float total[2];
  Sums results;
} Running;

INLINE float of_neighbour(float own, int apart) {
  float other;
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;" : "=f"(other) : "f"(own), "r"(apart));
  return other;
}

INLINE uint pack(const float* pair) {
  uint bits;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(bits) : "f"(pair[1]), "f"(pair[0]));
  return bits;
}

INLINE void score(float scores[KEYS / 8][4], local const Input* own_queries, local const Input* some_keys) {
  UNROLLED for (int k = 0; k < DEPTH; k += STEP_DEPTH) {
    const Fragment left = load_fragment(own_queries + k, DEPTH_PITCH, true, true);
    UNROLLED for (int j = 0; j < KEYS / 8; j += 2) {
      const Fragment right = load_fragment(some_keys + 8 * j * DEPTH_PITCH + k, DEPTH_PITCH, true, false);
      multiply_fragments(scores[j], &left, &right, 0);
      multiply_fragments(scores[j + 1], &left, &right, 1);
    }
  }
}

INLINE void weigh(float scores[KEYS / 8][4], Running* running, const Row places[2], int first, PARAMETERS) {
  EACH_ROW {
    float highest = running->highest[r];
    EACH_PAIR(KEYS) {
      const int key = first + 8 * j + LANE % 4 * 2 + i;
      const float value = finish(places[r], min(key, (int)length - 1), scores[j][2 * r + i], ARGUMENTS);
      highest = fmax(highest, scores[j][2 * r + i] = key < (int)length ? value : -INFINITY);
    }
    highest = fmax(highest, of_neighbour(highest, 1));
    highest = fmax(highest, of_neighbour(highest, 2));
    const float shift = highest == -INFINITY ? 0 : highest;
    const float fading = native_exp(running->highest[r] - shift);
    running->highest[r] = highest;
    running->total[r] *= fading;
    EACH_PAIR(KEYS) running->total[r] += scores[j][2 * r + i] = native_exp(scores[j][2 * r + i] - shift);
    EACH_PAIR(WARP_COLUMNS) running->results.at[0][j][2 * r + i] *= fading;
  }
}

INLINE void add_values(Sums* results, float weights[KEYS / 8][4], local const Input* some_values) {
  UNROLLED for (int k = 0; k < KEYS / 8; k += 2) {
    const Fragment left = {{pack(weights[k]), pack(weights[k] + 2), pack(weights[k + 1]), pack(weights[k + 1] + 2)}};
    UNROLLED for (int j = 0; j < WARP_COLUMNS / 8; j += 2) {
      const Fragment right = load_fragment(some_values + 8 * k * VALUES_PITCH + 8 * j, VALUES_PITCH, false, false);
      multiply_fragments(results->at[0][j], &left, &right, 0);
      multiply_fragments(results->at[0][j + 1], &left, &right, 1);
    }
  }
}

INLINE void start_keys(local Input* slice, global const Input* matrix, int first, PARAMETERS) {
  const Factor some = {matrix + first * keys_steps.s3, keys_steps.s3, depth, min((int)length - first, KEYS)};
  if (first < length) start_slice(slice, &some, 0, KEYS, DEPTH, true);
  end_batch_of_copies();
}

KERNEL void attend_mma(PARAMETERS) {
  local Input query_slice[SLICE(QUERIES, DEPTH, true)] __attribute__((aligned(128)));
  local Input key_slice[SLICE(KEYS, DEPTH, true)] __attribute__((aligned(128)));
  local Input value_slice[SLICE(WARP_COLUMNS, KEYS, false)] __attribute__((aligned(128)));
  local Value blocks[ITEMS / 32][BLOCK_VALUES] __attribute__((aligned(128)));
  uint top = get_group_id(0);
  const uint matrix = carry(&top, strips);
  top *= QUERIES;

  const Factor all_queries = {
      queries_memory + queries_offset + start_of(matrix, queries_steps, batch) + top * queries_steps.s3,
      queries_steps.s3, depth, min(rows - top, (long)QUERIES)};
  global const Input* all_keys = keys_memory + keys_offset + start_of(matrix, keys_steps, batch);
  const Factor all_values = {values_memory + values_offset + start_of(matrix, values_steps, batch), values_steps.s3,
                             length, width};
  start_slice(query_slice, &all_queries, 0, QUERIES, DEPTH, true);
  start_keys(key_slice, all_keys, 0, ARGUMENTS);

  top += WARP * WARP_ROWS;
  Row places[2];
  EACH_ROW places[r] = locate(matrix * rows + min(top + 8 * r + LANE / 4, (uint)rows - 1), ARGUMENTS);
  Running running = {{-INFINITY, -INFINITY}};
  // The values arrive while the scores are made, and the next keys while the values are added.
  for (int first = 0; first < length; first += KEYS) {
    AWAIT_COPIES(0);
    start_slice(value_slice, &all_values, first, WARP_COLUMNS, KEYS, false);
    end_batch_of_copies();
    float scores[KEYS / 8][4] = {{0}};
    if (top < rows) {
      score(scores, query_slice + WARP * WARP_ROWS * DEPTH_PITCH, key_slice);
      weigh(scores, &running, places, first, ARGUMENTS);
    }
    AWAIT_COPIES(0);
    start_keys(key_slice, all_keys, first + KEYS, ARGUMENTS);
    if (top < rows) add_values(&running.results, scores, value_slice);
  }

  EACH_ROW {
    float total = running.total[r] + of_neighbour(running.total[r], 1);
    total += of_neighbour(total, 2);
    const float share = 1 / total;
    EACH_PAIR(WARP_COLUMNS) running.results.at[0][j][2 * r + i] *= share;
  }
  const long start = start_of(matrix, out_steps, batch) + top * out_steps.s3;
  UNROLLED for (int number = 0; number < BLOCKS; ++number) {
    write_block(blocks[WARP], &running.results, number);
    const int column = number * BLOCK_COLUMNS + LANE;
    UNROLLED for (int r = 0; r < WARP_ROWS; ++r) {
      if (column < width && top + r < rows)
        set_out(start + r * out_steps.s3 + column, *in_block(blocks[WARP], r, LANE));
    }
  }
}
