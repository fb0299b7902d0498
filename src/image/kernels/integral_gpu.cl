// A group sums one band of rows, a tile at a time: first down the columns, and then along the rows.
//   SOURCE, SUM, CHANNELS   as in integral_cpu.cl
//   WIDTH                   of a group, and of a tile
//   ROWS                    of a band. A work-item also sums a run of as many along a row
typedef SUM Sum;

#define RUNS (WIDTH / ROWS)
#define FOR_ROWS(i) UNROLLED for (int i = 0; i < ROWS; ++i)

// From the sum of each column in each band, to that of all above the band. A work-item has a column.
kernel void accumulate_bands(global const Sum* restrict sums, global Sum* restrict tops, long columns, int bands,
                             int pitch) {
  const long column = get_global_id(0);
  if (column >= columns) return;
  const long first = column / pitch * bands * pitch + column % pitch;
  Sum above = 0;
#pragma unroll 16
  for (int band = 0; band < bands; ++band) {
    tops[first + band * pitch] = above;
    above += sums[first + band * pitch];
  }
}

// Makes each row of the tile its running sums, which start from `carry`. Returns the carry for the next tile.
INLINE Sum scan_rows(local Sum tile[ROWS][WIDTH + 1], local Sum totals[RUNS][ROWS], Sum carry) {
  const int row = get_local_id(0) % ROWS;
  const int run = get_local_id(0) / ROWS;
  local Sum* own = &tile[row][run * ROWS];
  Sum sums[ROWS];
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_ROWS(i) sums[i] = own[i] + (i == 0 ? 0 : sums[i - 1]);
  totals[run][row] = sums[ROWS - 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  Sum before = 0;
  UNROLLED for (int other = 0; other < RUNS; ++other) {
    before = other == run ? carry : before;
    carry += totals[other][row];
  }
  FOR_ROWS(i) own[i] = before + sums[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  return carry;
}

// The pixels of `source` are dense, and `tops` and `out` are contiguous.
__attribute__((reqd_work_group_size(WIDTH, 1, 1))) kernel void integrate(global const SOURCE* source, Placement batch,
                                                                         global const Sum* tops, global Sum* out,
                                                                         int bands) {
  // The odd pitch spreads the rows over the banks.
  local Sum tile[ROWS][WIDTH + 1];
  local Sum totals[RUNS][ROWS];
  const int lane = get_local_id(0);
  const int channel = get_group_id(0) % CHANNELS;
  const long band = get_group_id(0) / CHANNELS;
  const int image = band / bands;
  const int top = band % bands * ROWS;
  const int rows = min(ROWS, batch.height - top);
  const long pitch = (batch.width + 1) * CHANNELS;
  source += start_of(batch, image) + top * batch.row + channel;
  tops += band * batch.width * CHANNELS + channel;
  out += (image * (batch.height + 1L) + top) * pitch + channel;
  if (lane < rows) out[(lane + 1) * pitch] = 0;
  if (lane == 0 && top == 0) out[0] = 0;

  Sum carry = 0;
  for (int start = 0; start < batch.width; start += WIDTH) {
    // What lies beyond the image repeats its edge, and reaches no sum that is stored.
    const int x = min(start + lane, batch.width - 1);
    Sum down = tops[x * CHANNELS];
    FOR_ROWS(y) tile[y][lane] = down += source[min(y, rows - 1) * batch.row + x * CHANNELS];
    carry = scan_rows(tile, totals, carry);
    if (start + lane < batch.width) {
      global Sum* column = out + (x + 1) * CHANNELS;
      if (top == 0) column[0] = 0;
      FOR_ROWS(y) {
        if (y < rows) column[(y + 1) * pitch] = tile[y][lane];
      }
    }
  }
}
