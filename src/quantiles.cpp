#include "quantiles.h"

#include <algorithm>
#include <array>

#include "cells.h"
#include "ids.h"
#include "values.h"

namespace tensorcut {
namespace {

// Calls `visit(keys, their cells)` on each chunk, in order.
template <class Key, class Visit>
void for_each_chunk(std::span<const Key> keys, KeyCells<Key> map, Visit visit) {
  std::array<std::int32_t, kChunk> cells;
  for (std::size_t start = 0; start < keys.size(); start += kChunk) {
    const auto chunk = keys.subspan(start, std::min(kChunk, keys.size() - start));
    map.locate(chunk, cells.data());
    visit(chunk, std::span<const std::int32_t>(cells.data(), chunk.size()));
  }
}

template <class Key>
std::size_t keep_chunk(std::span<const Key> keys, const std::int32_t* cells,
                       const std::int32_t* pile_of_cell, Key* kept_keys, std::int32_t* piles) {
  std::size_t kept = 0;
  const auto consider = [&](std::size_t at) {
    const std::int32_t pile = pile_of_cell[cells[at]];
    kept_keys[kept] = keys[at];
    piles[kept] = pile;
    kept += pile < 0 ? 0 : 1;
  };
  std::size_t at = 0;
  for (; at + 4 <= keys.size(); at += 4) {
    // Few keys are kept, so most fours are passed over whole.
    const std::int32_t* four = cells + at;
    const std::int32_t all = pile_of_cell[four[0]] & pile_of_cell[four[1]] & pile_of_cell[four[2]] &
                             pile_of_cell[four[3]];
    if (all < 0) continue;
#pragma unroll
    for (std::size_t lane = 0; lane < 4; ++lane) consider(at + lane);
  }
  for (; at < keys.size(); ++at) consider(at);
  return kept;
}

}  // namespace

template <class Key>
void count_cells(std::span<const Key> keys, KeyRange<Key> range, std::span<std::uint32_t> counts) {
  for_each_chunk(
      keys, {range, counts.size()},
      [=](std::span<const Key>, std::span<const std::int32_t> cells) { count_ids(cells, counts); });
}

template <class Key>
std::size_t keep_piled(std::span<Key> keys, KeyRange<Key> range,
                       std::span<const std::int32_t> pile_of_cell, std::int32_t* piles) {
  std::size_t kept = 0;
  for_each_chunk<Key>(keys, {range, pile_of_cell.size()},
                      [&](std::span<const Key> chunk, std::span<const std::int32_t> cells) {
                        kept += keep_chunk(chunk, cells.data(), pile_of_cell.data(),
                                           keys.data() + kept, piles + kept);
                      });
  return kept;
}

template void count_cells(std::span<const std::int32_t>, KeyRange<std::int32_t>,
                          std::span<std::uint32_t>);
template void count_cells(std::span<const std::int64_t>, KeyRange<std::int64_t>,
                          std::span<std::uint32_t>);
template std::size_t keep_piled(std::span<std::int32_t>, KeyRange<std::int32_t>,
                                std::span<const std::int32_t>, std::int32_t*);
template std::size_t keep_piled(std::span<std::int64_t>, KeyRange<std::int64_t>,
                                std::span<const std::int32_t>, std::int32_t*);

}  // namespace tensorcut
