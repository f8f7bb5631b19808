// The passes of radix selection.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "keys.h"

namespace tensorcut {

// Both cut `range` into the same cells, at most as many as `counts` or `pile_of_cell` has entries,
// which is a power of two and at least 2.
template <class Key>
void count_cells(std::span<const Key> keys, KeyRange<Key> range, std::span<std::uint32_t> counts);

// Moves the keys whose cell has a pile, that is an entry of 0 or more, to the front. Writes their
// piles to `piles`, which is as long as `keys`, and returns how many there are.
template <class Key>
std::size_t keep_piled(std::span<Key> keys, KeyRange<Key> range,
                       std::span<const std::int32_t> pile_of_cell, std::int32_t* piles);

}  // namespace tensorcut
