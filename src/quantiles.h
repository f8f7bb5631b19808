// The passes of radix selection, and the sorting and merging that quantiles rest on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "keys.h"

namespace tensorcut {

// Both cut `range` into the same cells, at most as many as `counts` or `group_of_cell` has entries,
// which is a power of two and at least 2.
template <class Key>
void count_cells(std::span<const Key> keys, KeyRange<Key> range, std::span<std::uint32_t> counts);

// Moves the keys whose cell has a group, that is an entry of 0 or more, to the front. Writes their
// groups to `groups`, which is as long as `keys`, and returns how many there are.
template <class Key>
std::size_t keep_grouped(std::span<Key> keys, KeyRange<Key> range,
                         std::span<const std::int32_t> group_of_cell, std::int32_t* groups);

// `scratch` is as long as `keys`.
template <class Key>
void sort_keys(std::span<Key> keys, Key* scratch);

// Fills `out` with the least values of two sorted runs, which together hold at least that many and
// no NaN. Returns how many came from `first`.
std::size_t merge_sorted(std::span<const double> first, std::span<const double> second,
                         std::span<double> out);

}  // namespace tensorcut
