// Count, extremes, sum, mean and variance, accurate far from zero and in any order of merging.
#pragma once

#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// All zeros means no values. Saved analyzers hold these fields, so their meaning is fixed.
// `sum_low` and `mean_low` carry what rounding took from `sum` and `mean`.
struct Moments {
  double count;
  double missing;
  double min;
  double max;
  double sum;
  double sum_low;
  double mean;
  double mean_low;
  double variance;
};

void merge(Moments& into, const Moments& other);

// `values` holds one run for each of `moments`, of the matching length, one after another.
void add_runs(std::span<Moments> moments, Values values, const std::int32_t* lengths);

// Turns `min`, `max`, `sum`, `mean` and `variance` into the figures to report.
void finish(Moments& moments);

}  // namespace tensorcut
