// Adding a weighted tile to the sums that it overlaps. `Float` is float or double.
#pragma once

#include <cassert>
#include <cstddef>
#include <limits>
#include <span>

#include "simd/four.h"

namespace tensorcut {

// Weights that add up to 1 may round to a little more, which must not turn the largest finite
// value into an infinity. An infinity or a NaN among the terms stays. For lanes and scalars alike.
template <class Lanes>
Lanes add_without_overflow(Lanes sum, Lanes term, Lanes largest) {
  const Lanes highest = simd::max(largest, simd::max(sum, term));
  const Lanes lowest = simd::min(-largest, simd::min(sum, term));
  return simd::max(simd::min(sum + term, highest), lowest);
}

// `sums` and `values` are matrices with a row for each row weight and a column for each column
// weight. Adds to each sum its value times both weights, which are from 0 to 1.
template <class Float>
void add_weighted(Float* sums, const Float* values, std::span<const Float> row_weights,
                  std::span<const Float> column_weights) {
  constexpr Float kLargest = std::numeric_limits<Float>::max();
  const std::size_t columns = column_weights.size();
  for (const Float row_weight : row_weights) {
    assert(row_weight >= 0 && row_weight <= 1);
    std::size_t at = 0;
    for (; at + 4 <= columns; at += 4) {
      const auto terms = simd::load(values + at) * (simd::load(&column_weights[at]) * row_weight);
      simd::store(sums + at,
                  add_without_overflow(simd::load(sums + at), terms, simd::splat(kLargest)));
    }
    for (; at < columns; ++at) {
      const Float term = values[at] * (column_weights[at] * row_weight);
      sums[at] = add_without_overflow(sums[at], term, kLargest);
    }
    sums += columns;
    values += columns;
  }
}

// Turns weights into their shares of the totals, none of which is smaller.
template <class Float>
void divide(std::span<Float> weights, const Float* totals) {
  std::size_t at = 0;
  for (; at + 4 <= weights.size(); at += 4) {
    simd::store(&weights[at], simd::load(&weights[at]) / simd::load(totals + at));
  }
  for (; at < weights.size(); ++at) weights[at] /= totals[at];
}

}  // namespace tensorcut
