#include "quantiles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "cells.h"
#include "ids.h"
#include "values.h"

namespace tensorcut {
namespace {

// Below this, clearing and summing the counters of a radix sort costs more than it saves.
constexpr std::size_t kFewestRadixSorted = 64;
// The counters and the lines being written must share the first-level cache.
constexpr int kWidestDigit = 11;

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
                       const std::int32_t* group_of_cell, Key* kept_keys, std::int32_t* groups) {
  std::size_t kept = 0;
  const auto consider = [&](std::size_t at) {
    const std::int32_t group = group_of_cell[cells[at]];
    kept_keys[kept] = keys[at];
    groups[kept] = group;
    kept += group < 0 ? 0 : 1;
  };
  std::size_t at = 0;
  for (; at + 4 <= keys.size(); at += 4) {
    // Few keys are kept, so most fours are passed over whole.
    const std::int32_t* four = cells + at;
    const std::int32_t all = group_of_cell[four[0]] & group_of_cell[four[1]] &
                             group_of_cell[four[2]] & group_of_cell[four[3]];
    if (all < 0) continue;
#pragma unroll
    for (std::size_t lane = 0; lane < 4; ++lane) consider(at + lane);
  }
  for (; at < keys.size(); ++at) consider(at);
  return kept;
}

template <class Key>
void insertion_sort(std::span<Key> keys) {
  for (std::size_t next = 1; next < keys.size(); ++next) {
    const Key key = keys[next];
    std::size_t place = next;
    for (; place > 0 && keys[place - 1] > key; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
}

// Where each value of one digit of a cell's number goes next, in a counting sort.
class Digit {
 public:
  Digit(int shift, int bits) : shift_(shift), values_(1 << bits) {
    std::fill_n(places_.begin(), values_, 0);
  }

  void count(std::span<const std::int32_t> cells) {
    std::array<std::int32_t, kChunk> digits;
    count_ids(extract(cells, digits.data()), places_);
  }

  void start_placing() {
    std::uint32_t earlier = 0;
    for (std::uint32_t& place : std::span(places_).first(static_cast<std::size_t>(values_))) {
      earlier += std::exchange(place, earlier);
    }
  }

  template <class Key>
  void place(const Key* keys, std::span<const std::int32_t> cells, Key* out) {
    std::array<std::int32_t, kChunk> digits;
#pragma unroll 4
    for (const std::int32_t digit : extract(cells, digits.data())) {
      out[places_[static_cast<std::size_t>(digit)]++] = *keys++;
    }
  }

 private:
  std::span<const std::int32_t> extract(std::span<const std::int32_t> cells,
                                        std::int32_t* digits) const {
    simd::map(cells, digits,
              [shift = shift_, mask = values_ - 1](const std::int32_t* in, std::int32_t* out) {
                simd::store(out, (simd::load(in) >> shift) & mask);
              });
    return {digits, cells.size()};
  }

  int shift_;
  std::int32_t values_;
  std::array<std::uint32_t, 1U << kWidestDigit> places_;
};

// A counting sort by the low half of each cell's number, then by the high half. Not inlined, so
// that its counters are off the stack when its caller recurses.
template <class Key>
[[gnu::noinline]] void sort_by_cell(std::span<Key> keys, Key* scratch, KeyCells<Key> map,
                                    int digit_bits) {
  using Keys = std::span<const Key>;
  using Cells = std::span<const std::int32_t>;
  std::array digits = {Digit(0, digit_bits), Digit(digit_bits, digit_bits)};
  for_each_chunk<Key>(keys, map, [&](Keys, Cells cells) {
    for (Digit& digit : digits) digit.count(cells);
  });
  Key* from = keys.data();
  Key* to = scratch;
  for (Digit& digit : digits) {
    digit.start_placing();
    for_each_chunk<Key>({from, keys.size()}, map,
                        [&](Keys chunk, Cells cells) { digit.place(chunk.data(), cells, to); });
    std::swap(from, to);
  }
}

// The first place from `at` on whose key is less than the one before, or the size.
template <class Key>
std::size_t next_inversion(std::span<const Key> keys, std::size_t at) {
  while (at + 4 <= keys.size() && !simd::any(simd::load(&keys[at]) < simd::load(&keys[at - 1])))
    at += 4;
  while (at < keys.size() && keys[at] >= keys[at - 1]) ++at;
  return at;
}

}  // namespace

template <class Key>
void count_cells(std::span<const Key> keys, KeyRange<Key> range, std::span<std::uint32_t> counts) {
  for_each_chunk(
      keys, {range, counts.size()},
      [=](std::span<const Key>, std::span<const std::int32_t> cells) { count_ids(cells, counts); });
}

template <class Key>
std::size_t keep_grouped(std::span<Key> keys, KeyRange<Key> range,
                         std::span<const std::int32_t> group_of_cell, std::int32_t* groups) {
  std::size_t kept = 0;
  for_each_chunk<Key>(keys, {range, group_of_cell.size()},
                      [&](std::span<const Key> chunk, std::span<const std::int32_t> cells) {
                        kept += keep_chunk(chunk, cells.data(), group_of_cell.data(),
                                           keys.data() + kept, groups + kept);
                      });
  return kept;
}

// There are far more cells than keys, so sorting by cell leaves few cells in disorder. Each of
// those spans a small part of the range, and is sorted the same way.
template <class Key>
void sort_keys(std::span<Key> keys, Key* scratch) {
  if (keys.size() < kFewestRadixSorted) {
    insertion_sort(keys);
    return;
  }
  KeyRange<Key> range{keys.front(), keys.front()};
  extend_range<Key>(range, keys);
  const int digit_bits = std::clamp(std::bit_width(keys.size()) - 1, 1, kWidestDigit);
  const KeyCells<Key> map(range, std::size_t{1} << (2 * digit_bits));
  sort_by_cell(keys, scratch, map, digit_bits);

  for (std::size_t end = next_inversion<Key>(keys, 1); end < keys.size();) {
    std::size_t start = end - 1;
    const Key inverted = keys[end];
    while (start > 0 && map.same_cell(keys[start - 1], inverted)) --start;
    while (end < keys.size() && map.same_cell(keys[end], inverted)) ++end;
    sort_keys(keys.subspan(start, end - start), scratch);
    end = next_inversion<Key>(keys, end);
  }
}

std::size_t merge_sorted(std::span<const double> first, std::span<const double> second,
                         std::span<double> out) {
  std::size_t from_first = 0;
  std::size_t from_second = 0;
  while (from_first + from_second < out.size() && from_first < first.size() &&
         from_second < second.size()) {
    const double a = first[from_first];
    const double b = second[from_second];
    out[from_first + from_second] = std::min(a, b);
    const auto second_is_less = static_cast<std::size_t>(b < a);
    from_first += 1 - second_is_less;
    from_second += second_is_less;
  }
  const std::span rest = out.subspan(from_first + from_second);
  const bool first_remains = from_first < first.size();
  std::copy_n(first_remains ? first.data() + from_first : second.data() + from_second, rest.size(),
              rest.data());
  return from_first + (first_remains ? rest.size() : 0);
}

template void count_cells(std::span<const std::int32_t>, KeyRange<std::int32_t>,
                          std::span<std::uint32_t>);
template void count_cells(std::span<const std::int64_t>, KeyRange<std::int64_t>,
                          std::span<std::uint32_t>);
template std::size_t keep_grouped(std::span<std::int32_t>, KeyRange<std::int32_t>,
                                  std::span<const std::int32_t>, std::int32_t*);
template std::size_t keep_grouped(std::span<std::int64_t>, KeyRange<std::int64_t>,
                                  std::span<const std::int32_t>, std::int32_t*);
template void sort_keys(std::span<std::int32_t>, std::int32_t*);
template void sort_keys(std::span<std::int64_t>, std::int64_t*);

}  // namespace tensorcut
