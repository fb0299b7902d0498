// Attention by the running softmax of Milakov and Gimelshein (2018). A group has ROWS queries, and passes over the keys
// a few vectors at a time. A lane has a key while the scores are made, and then one of the values' WIDTH columns.
//   keys      transposed: `depth` rows of `length`
//   finish    the formulas on a score
#include "nn/kernels/batches.cl"
#include "nn/kernels/lanes.cl"

#define PARTS ((WIDTH + LANES - 1) / LANES)
#define EACH_ROW UNROLLED for (int r = 0; r < ROWS; ++r)
#define SUM(a, b) ((a) + (b))

typedef struct {
  long query[ROWS];
  long key;
  long value;
  uint first_row;  // Among all rows of the scores.
  long last;       // Of the rows that exist, from the first.
} Strip;

// Apart from the strip, whose values all lanes share.
typedef struct {
  // The results so far are those of exp(score - highest). Each lane has a share of the totals.
  float highest[ROWS];
  float total[ROWS];
  float results[ROWS][PARTS];
} Running;

// Only a step of one vector may pass the end.
INLINE void weigh(const Strip* strip, Running* running, long first, int vectors, local float* weights,
                  local long* shares, PARAMETERS) {
  const long lane = get_local_id(0);
  const bool is_inside = vectors > 1 || first + lane < length;
  float sums[ROWS][VECTORS] = {{0}};
  for (long k = 0; k < depth; ++k) {
    float key[VECTORS];
    UNROLLED for (int v = 0; v < vectors; ++v) key[v] =
        is_inside ? keys(strip->key + k * keys_steps.s3 + first + v * LANES + lane) : 0;
    EACH_ROW {
      const float query = queries(strip->query[r] + k);
      UNROLLED for (int v = 0; v < vectors; ++v) sums[r][v] += query * key[v];
    }
  }
  EACH_ROW { UNROLLED for (int v = 0; v < vectors; ++v) weights[(r * VECTORS + v) * LANES + lane] = sums[r][v]; }

  NOT_UNROLLED for (long r = 0; r < ROWS; ++r) {
    const Row row = locate(strip->first_row + min(r, strip->last), ARGUMENTS);
    local float* mine = weights + r * VECTORS * LANES + lane;
    float scores[VECTORS];
    float highest = running->highest[r];
    UNROLLED for (int v = 0; v < vectors; ++v) {
      scores[v] = is_inside ? finish(row, first + v * LANES + lane, mine[v * LANES], ARGUMENTS) : -INFINITY;
      highest = scores[v] > highest ? scores[v] : highest;
    }
    JOIN_LANES(float, highest, max);
    const float shift = highest == -INFINITY ? 0 : highest;
    const float fading = exp(running->highest[r] - shift);
    float total = running->total[r] * fading;
    UNROLLED for (int v = 0; v < vectors; ++v) total += mine[v * LANES] = exp(scores[v] - shift);
    UNROLLED for (int part = 0; part < PARTS; ++part) running->results[r][part] *= fading;
    running->highest[r] = highest;
    running->total[r] = total;
  }
}

INLINE void add_values(const Strip* strip, Running* running, long first, long count, local const float* weights,
                       PARAMETERS) {
  UNROLLED for (int start = 0; start < PARTS; start += VECTORS) {
    const int vectors = PARTS - start < VECTORS ? PARTS - start : VECTORS;
    float sums[ROWS][VECTORS];
    EACH_ROW { UNROLLED for (int v = 0; v < vectors; ++v) sums[r][v] = running->results[r][start + v]; }
    for (long k = 0; k < count; ++k) {
      float value[VECTORS];
      UNROLLED for (int v = 0; v < vectors; ++v) {
        const long column = (start + v) * LANES + get_local_id(0);
        const bool is_inside = (start + v + 1) * LANES <= WIDTH || column < WIDTH;
        value[v] = is_inside ? values(strip->value + (first + k) * values_steps.s3 + column) : 0;
      }
      EACH_ROW {
        const float weight = weights[r * VECTORS * LANES + k];
        UNROLLED for (int v = 0; v < vectors; ++v) sums[r][v] += weight * value[v];
      }
    }
    EACH_ROW { UNROLLED for (int v = 0; v < vectors; ++v) running->results[r][start + v] = sums[r][v]; }
  }
}

KERNEL void attend(PARAMETERS) {
  local float weights[ROWS * VECTORS * LANES];
  local long shares[LANES];
  uint index = get_group_id(0);
  const uint matrix = carry(&index, strips);
  const long top = (long)index * ROWS;

  Strip strip;
  Running running;
  strip.key = start_of(matrix, keys_steps, batch);
  strip.value = start_of(matrix, values_steps, batch);
  strip.first_row = matrix * rows + top;
  strip.last = min((long)ROWS, rows - top) - 1;
  EACH_ROW {
    strip.query[r] = start_of(matrix, queries_steps, batch) + (top + min((long)r, strip.last)) * queries_steps.s3;
    running.highest[r] = -INFINITY;
    running.total[r] = 0;
    UNROLLED for (int part = 0; part < PARTS; ++part) running.results[r][part] = 0;
  }

  for (long first = 0, count; first < length; first += count) {
    if (first + VECTORS * LANES <= length) {
      count = VECTORS * LANES;
      weigh(&strip, &running, first, VECTORS, weights, shares, ARGUMENTS);
    } else {
      count = min((long)LANES, length - first);
      weigh(&strip, &running, first, 1, weights, shares, ARGUMENTS);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    add_values(&strip, &running, first, count, weights, ARGUMENTS);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  NOT_UNROLLED for (long r = 0; r <= strip.last; ++r) {
    float total = running.total[r];
    JOIN_LANES(float, total, SUM);
    const long start = start_of(matrix, out_steps, batch) + (top + r) * out_steps.s3;
    UNROLLED for (int part = 0; part < PARTS; ++part) {
      const long column = part * LANES + get_local_id(0);
      if (column < WIDTH) set_out(start + column, running.results[r][part] / total);
    }
  }
}
