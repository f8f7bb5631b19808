// Adding a weighted tile to the sums that it overlaps.
#pragma once

#include <cstddef>
#include <span>

#include "simd/four.h"

namespace tensorcut {

// `sums` and `values` are matrices with a row for each row weight and a column for each column
// weight. Adds to each sum its value times both weights. `Float` is float or double.
template <class Float>
void add_weighted(Float* sums, const Float* values, std::span<const Float> row_weights,
                  std::span<const Float> column_weights) {
  const std::size_t columns = column_weights.size();
  for (const Float row_weight : row_weights) {
    std::size_t at = 0;
    for (; at + 4 <= columns; at += 4) {
      const auto weights = simd::load(&column_weights[at]) * row_weight;
      simd::store(sums + at, simd::load(sums + at) + (simd::load(values + at) * weights));
    }
    for (; at < columns; ++at) sums[at] += values[at] * (column_weights[at] * row_weight);
    sums += columns;
    values += columns;
  }
}

}  // namespace tensorcut
