#include "quantiles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <type_traits>
#include <utility>

#include "cells.h"
#include "ids.h"
#include "values.h"

namespace tensorcut {
namespace {

// Below this, clearing and summing the counters of a radix sort costs more than it saves.
constexpr std::size_t kFewestRadixSorted = 48;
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
void insertion_sort(std::span<Key> keys) {
  for (std::size_t next = 1; next < keys.size(); ++next) {
    const Key key = keys[next];
    std::size_t place = next;
    for (; place > 0 && keys[place - 1] > key; --place) keys[place] = keys[place - 1];
    keys[place] = key;
  }
}

// The low bits that only repeat each key's sign. Doubles made from floats or integers have many.
template <class Key>
int idle_low_bits(std::span<const Key> keys) {
  Key used = 0;
  for (const Key key : keys) used |= key < 0 ? ~key : key;
  return used == 0 ? 0 : std::countr_zero(static_cast<std::make_unsigned_t<Key>>(used));
}

template <class Key, class Digit>
void sort_by_digit(std::span<const Key> keys, Key* out, int digit_bits, Digit digit_of) {
  std::array<std::uint32_t, 1U << kWidestDigit> buffer;
  const std::span places(buffer.data(), std::size_t{1} << digit_bits);
  std::ranges::fill(places, 0);
  for (const Key key : keys) ++places[digit_of(key)];
  std::uint32_t earlier = 0;
  for (std::uint32_t& place : places) earlier += std::exchange(place, earlier);
  for (const Key key : keys) out[places[digit_of(key)]++] = key;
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
                        for (std::size_t at = 0; at < chunk.size(); ++at) {
                          const std::int32_t group = group_of_cell.data()[cells[at]];
                          keys[kept] = chunk[at];
                          groups[kept] = group;
                          kept += group < 0 ? 0 : 1;
                        }
                      });
  return kept;
}

// Least significant digit first, over only the bits in which the keys differ.
template <class Key>
void sort_keys(std::span<Key> keys, Key* scratch) {
  if (keys.size() < kFewestRadixSorted) {
    insertion_sort(keys);
    return;
  }
  using Unsigned = std::make_unsigned_t<Key>;
  KeyRange<Key> range{keys.front(), keys.front()};
  extend_range<Key>(range, keys);
  const int idle_bits = idle_low_bits<Key>(keys);
  const auto origin = static_cast<Unsigned>(range.lowest >> idle_bits) << idle_bits;
  const int bits = std::bit_width((static_cast<Unsigned>(range.highest) - origin) >> idle_bits);
  const int widest_digit = std::min(kWidestDigit, std::bit_width(keys.size()) - 1);
  const int passes = (bits + widest_digit - 1) / widest_digit;

  Key* from = keys.data();
  Key* to = scratch;
  for (int pass = 0; pass < passes; ++pass) {
    const int shift = idle_bits + (bits * pass / passes);
    const int digit_bits = idle_bits + (bits * (pass + 1) / passes) - shift;
    const std::size_t mask = (std::size_t{1} << digit_bits) - 1;
    sort_by_digit<Key>({from, keys.size()}, to, digit_bits, [=](Key key) {
      return static_cast<std::size_t>((static_cast<Unsigned>(key) - origin) >> shift) & mask;
    });
    std::swap(from, to);
  }
  if (from != keys.data()) std::copy_n(from, keys.size(), keys.data());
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
