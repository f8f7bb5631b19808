// Adds values to `Moments`. Values are summed in short runs, each measured from its first value,
// and the runs are merged: no sum grows long enough for cancellation to cost many digits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "moments.h"
#include "values.h"

namespace tensorcut {

void add_all(Moments& moments, Values values);

// `values` is a matrix with a column for each of `moments`.
void add_columns(std::span<Moments> moments, std::span<const double> values);

// The run that a cell has open, in one cache line. All zeros means none.
struct OpenRun {
  double min;
  double negated_max;
  double sum;
  double squares;
  double sum_low;
  double pivot;
  std::int32_t room;
  std::int32_t is_open;
  double unused;
};

// Consecutive cells, from `first` on. `runs` has one more than `moments`, for all other cells.
struct CellRange {
  std::span<Moments> moments;
  OpenRun* runs;
  std::int32_t first;
};

// Adds each value to its cell, if that is in the range. `close_runs` completes the moments.
void add_by_cell(const CellRange& range, Values values, const std::int32_t* cells);
void close_runs(const CellRange& range);

// The same with no runs. The weight of each value in the range is above 0.
void add_weighted(const CellRange& range, Values values, const std::int32_t* cells,
                  const double* weights);

}  // namespace tensorcut
