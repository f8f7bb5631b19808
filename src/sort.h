// The sorting, merging and halving that quantiles rest on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// `scratch` is as long as `keys`.
template <class Key>
void sort_keys(std::span<Key> keys, Key* scratch);

// Writes the values other than NaN to `out`, and returns how many there are. `out` and `scratch`
// each have room for all of `in`.
std::size_t sort_values(Values in, double* out, double* scratch);

// The same, in their own order.
std::size_t present_values(Values in, double* out);

// `sort_values` on consecutive runs that make up `in`. The sorted runs follow each other in `out`,
// and their lengths replace `lengths`.
void sort_runs(Values in, std::span<std::int32_t> lengths, double* out, double* scratch);

struct Weighted {
  double value;
  double weight;
};

// A stable sort by value, which leaves out NaN and the weight 0. Returns how many are left. `out`
// and `scratch` each have room for all of `in`.
std::size_t sort_weighted(Values in, const double* weights, Weighted* out, Weighted* scratch);

// Fills `out` with the least items of two sorted runs, which together hold at least that many and
// no NaN. `first` wins a tie. Returns how many came from it. An item is a double or a `Weighted`.
template <class Item>
std::size_t merge_sorted(std::span<const Item> first, std::span<const Item> second,
                         std::span<Item> out);

// Moves the first (`parity` 0) or second (1) value of each whole pair to the front.
void keep_every_other(std::span<double> values, std::size_t parity);

}  // namespace tensorcut
