#include "bucketize.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <limits>

#include "keys.h"
#include "simd/four.h"

namespace tensorcut {
namespace {

using simd::Four;
using simd::Int4;

// Comparing a key with every threshold beats the table while the thresholds fill this many bytes.
constexpr std::size_t kScanBytes = 64;
// Cells per threshold: the first count separates evenly spaced thresholds and stays in cache, the
// second separates most uneven ones.
constexpr std::array<std::size_t, 2> kCellsPerThreshold = {2, 32};
// The scan takes this many keys at once, so chunks are padded to a multiple of it.
constexpr std::size_t kScanned = 16;

template <class Key>
void scan(std::span<const Key> thresholds, std::span<const Key> keys, std::int32_t* ranks) {
  for (std::size_t at = 0; at < keys.size(); at += kScanned) {
    std::array<Four<Key>, kScanned / 4> lanes;
    std::array<Four<Key>, kScanned / 4> counts;
#pragma unroll
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      lanes[i] = simd::load(&keys[at + (4 * i)]);
      counts[i] = simd::splat(static_cast<Key>(thresholds.size()));
    }
    for (const Key threshold : thresholds) {
#pragma unroll
      for (std::size_t i = 0; i < lanes.size(); ++i)
        counts[i] += lanes[i] < threshold;  // true is -1
    }
#pragma unroll
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      simd::store(ranks + at + (4 * i), simd::low_words(counts[i]));
    }
  }
}

// Moves each rank past those of its next `candidates` thresholds that are at or below its key.
// One step is taken for all keys before the next, so loads overlap and nothing branches on data.
template <class Key>
void bisect(const Key* thresholds, std::size_t candidates, std::span<const Key> keys,
            std::int32_t* ranks) {
  for (; candidates > 0; candidates /= 2) {
    const auto step = static_cast<std::int32_t>((candidates + 1) / 2);
    const Key* probes = thresholds + step - 1;
    for (std::size_t at = 0; at < keys.size(); at += 4) {
      const Int4 below = simd::low_words(simd::load(&keys[at]) < simd::gather(probes, ranks + at));
      simd::store(ranks + at, simd::load(ranks + at) + (~below & step));
    }
  }
}

// Calls `rank(keys, ranks)` on each chunk of `in`, padded to whole scans.
template <class Key, class Rank>
void for_each_chunk(Values in, std::int32_t* buckets, Rank rank) {
  assert(has_keys_of<Key>(in.dtype));
  std::array<Key, kChunk> keys;
  std::array<std::int32_t, kChunk> padded_ranks;
  for (std::size_t start = 0; start < in.size; start += kChunk) {
    const Values chunk = in.slice(start, kChunk);
    const std::size_t padded = (chunk.size + kScanned - 1) / kScanned * kScanned;
    to_keys(chunk, keys.data());
    const bool whole = padded == chunk.size;
    if (!whole) std::fill(keys.begin() + chunk.size, keys.begin() + padded, 0);
    rank(std::span<const Key>(keys.data(), padded), whole ? buckets + start : padded_ranks.data());
    if (!whole) std::copy_n(padded_ranks.begin(), chunk.size, buckets + start);
  }
}

// Infinite thresholds would stretch the cells over values that no threshold separates.
template <class Key>
KeyRange<Key> finite_range(std::span<const Key> thresholds, bool floats) {
  constexpr auto kLargestFinite = std::bit_cast<Key>(std::numeric_limits<FloatOf<Key>>::max());
  while (floats && thresholds.size() > 1 && thresholds.front() <= ~kLargestFinite) {
    thresholds = thresholds.subspan(1);
  }
  while (floats && thresholds.size() > 1 && thresholds.back() > kLargestFinite) {
    thresholds = thresholds.first(thresholds.size() - 1);
  }
  return {thresholds.front(), thresholds.back()};
}

// For each of the next values, writes where its list starts and the highest bucket that it gives.
// Not inlined, so that both widths of key share it.
[[gnu::noinline]] void choose_lists(ListChoice& next, std::size_t length,
                                    std::span<const std::int32_t> reachable,
                                    std::span<std::int32_t> starts, std::int32_t* highest) {
  ListChoice choice = next;
  std::size_t position = choice.start % choice.positions;
  for (std::int32_t& start : starts) {
    const std::int32_t group = choice.group_of_row == nullptr ? 0 : *choice.group_of_row;
    const std::size_t list =
        (static_cast<std::size_t>(std::max(group, 0)) * choice.positions) + position;
    assert(list < reachable.size());
    start = static_cast<std::int32_t>(list * length);
    *highest++ = group < 0 ? -1 : reachable[list];
    if (++position == choice.positions) position = 0;
    if (++choice.start < choice.row_size) continue;
    choice.start = 0;
    if (choice.group_of_row != nullptr) ++choice.group_of_row;
  }
  next = choice;
}

}  // namespace

template <class Float>
std::size_t rising_length(std::span<const Float> values) {
  assert(!values.empty() && !std::isnan(values[0]));
  std::size_t at = 1;
  for (; at + 4 <= values.size(); at += 4) {
    if (simd::any(~simd::low_words(simd::load(&values[at]) >= simd::load(&values[at - 1])))) break;
  }
  while (at < values.size() && values[at] >= values[at - 1]) ++at;
  return at;
}

template std::size_t rising_length(std::span<const float>);
template std::size_t rising_length(std::span<const double>);

template <class Key>
void to_thresholds(MutableValues values, bool just_above) {
  assert(width_of(values.dtype) == sizeof(Key));
  const std::span<Key> keys = values.as<Key>();
  to_keys({values.dtype, values.data, values.size}, keys.data());
  if (!is_float(values.dtype)) return;
  // The keys of -0 and 0 are -1 and 0. A threshold goes where it has both on one side.
  simd::map<Key>(keys, keys.data(), [=](const Key* source, Key* target) {
    const Four<Key> lanes = simd::load(source);
    const Four<Key> above = lanes - (lanes == -1) - (lanes != kLargestKey<Key>);  // true is -1
    simd::store(target, just_above ? above : lanes + (lanes == 0));
  });
}

template <class Key>
Search<Key>::Search(std::span<const Key> thresholds, bool floats, std::span<std::int32_t> table)
    : candidates_(thresholds.size()) {
  assert(std::ranges::is_sorted(thresholds));
  if (thresholds.size_bytes() <= kScanBytes) {
    method_ = Method::kScan;
  } else if (table.size() >= 2) {
    choose_cells(thresholds, floats, table.first(std::bit_floor(table.size())));
  }
}

// Tries each kind and number of cells, and keeps the first that needs the fewest steps.
template <class Key>
void Search<Key>::choose_cells(std::span<const Key> thresholds, bool floats,
                               std::span<std::int32_t> table) {
  const KeyRange<Key> range = finite_range(thresholds, floats);
  Search trial = *this;
  for (const std::size_t per_threshold : kCellsPerThreshold) {
    const std::size_t cells =
        std::min(table.size(), std::bit_ceil(thresholds.size()) * per_threshold);
    trial.table_size_ = cells;
    trial.key_cells_ = {range, cells};
    trial.even_cells_ = {range, cells};
    for (const Method method : {Method::kKeyCells, Method::kEvenCells}) {
      if (method == Method::kEvenCells && !(floats && trial.even_cells_.usable())) continue;
      trial.method_ = method;
      trial.fill_table(thresholds, table.data());
      if (std::bit_width(trial.candidates_) < std::bit_width(candidates_)) *this = trial;
    }
    if (candidates_ == 1 || cells == table.size()) break;
  }
  if (method_ != Method::kBisect) fill_table(thresholds, table.data());
}

// Thresholds go through the same map as keys do. So those in earlier cells are below a key and
// those in later cells above it, however the map rounds.
template <class Key>
void Search<Key>::fill_table(std::span<const Key> thresholds, std::int32_t* table) {
  std::fill_n(table, table_size_, 0);
  std::array<std::int32_t, kChunk> cells;
  std::int32_t fullest = 0;
  for (std::size_t start = 0; start < thresholds.size(); start += kChunk) {
    const std::size_t count = std::min(kChunk, thresholds.size() - start);
    locate(thresholds.subspan(start, count), cells.data());
    for (const std::int32_t cell : std::span(cells.data(), count)) {
      fullest = std::max(fullest, ++table[cell]);
    }
  }
  candidates_ = static_cast<std::size_t>(fullest);

  const auto last_start = static_cast<std::int32_t>(thresholds.size()) - fullest;
  std::int32_t earlier = 0;
  for (std::int32_t& entry : std::span(table, table_size_)) {
    const std::int32_t count = entry;
    entry = std::min(earlier, last_start);
    earlier += count;
  }
}

template <class Key>
void Search<Key>::locate(std::span<const Key> keys, std::int32_t* cells) const {
  if (method_ == Method::kKeyCells) {
    key_cells_.locate(keys, cells);
  } else {
    even_cells_.locate(keys, cells);
  }
}

template <class Key>
void Search<Key>::bucketize(const Key* thresholds, const std::int32_t* table, Values in,
                            std::int32_t* buckets) const {
  for_each_chunk<Key>(in, buckets, [=, this](std::span<const Key> keys, std::int32_t* ranks) {
    if (method_ == Method::kScan) {
      scan({thresholds, candidates_}, keys, ranks);
      return;
    }
    if (method_ == Method::kBisect) {
      std::fill_n(ranks, keys.size(), 0);
    } else {
      locate(keys, ranks);
      for (std::size_t at = 0; at < keys.size(); at += 4) {
        simd::store(ranks + at, simd::gather(table, ranks + at));
      }
    }
    bisect(thresholds, candidates_, keys, ranks);
  });
}

template <class Key>
void bucketize_by_list(Values in, ThresholdLists<Key> lists, ListChoice choice,
                       std::int32_t* buckets) {
  assert(!lists.reachable.empty() && choice.start < choice.row_size);
  assert(choice.row_size % choice.positions == 0);
  std::array<std::int32_t, kChunk> starts{};
  std::array<std::int32_t, kChunk> highest{};
  std::size_t left = in.size;
  for_each_chunk<Key>(in, buckets, [&](std::span<const Key> keys, std::int32_t* ranks) {
    const std::size_t count = std::min(left, kChunk);
    left -= count;
    choose_lists(choice, lists.length, lists.reachable, {starts.data(), count}, highest.data());
    std::copy_n(starts.begin(), keys.size(), ranks);
    bisect(lists.thresholds, lists.length, keys, ranks);
    for (std::size_t at = 0; at < keys.size(); at += 4) {
      const Int4 passed = simd::load(ranks + at) - simd::load(&starts[at]);
      simd::store(ranks + at, simd::min(passed, simd::load(&highest[at])));
    }
  });
}

template <class Key>
void move_no_data(Values in, const void* no_data, std::int32_t bucket, std::int32_t* buckets) {
  Key key = 0;
  to_keys({in.dtype, no_data, 1}, &key);
  // The keys of -0 and 0 are -1 and 0.
  const Key twin = is_float(in.dtype) && (key == 0 || key == -1) ? ~key : key;
  std::array<Key, kChunk> keys;
  for (std::size_t start = 0; start < in.size; start += kChunk) {
    const Values chunk = in.slice(start, kChunk);
    to_keys(chunk, keys.data());
    std::int32_t* found = buckets + start;
    std::size_t at = 0;
    for (; at + 4 <= chunk.size; at += 4) {
      const Four<Key> lanes = simd::load(&keys[at]);
      const Int4 before = simd::load(found + at);
      const Int4 moves = simd::low_words((lanes == key) | (lanes == twin)) & (before >= 0);
      simd::store(found + at, (moves & bucket) | (~moves & before));
    }
    for (; at < chunk.size; ++at) {
      if ((keys[at] == key || keys[at] == twin) && found[at] >= 0) found[at] = bucket;
    }
  }
}

template void to_thresholds<std::int32_t>(MutableValues, bool);
template void to_thresholds<std::int64_t>(MutableValues, bool);
template class Search<std::int32_t>;
template class Search<std::int64_t>;
template void bucketize_by_list(Values, ThresholdLists<std::int32_t>, ListChoice, std::int32_t*);
template void bucketize_by_list(Values, ThresholdLists<std::int64_t>, ListChoice, std::int32_t*);
template void move_no_data<std::int32_t>(Values, const void*, std::int32_t, std::int32_t*);
template void move_no_data<std::int64_t>(Values, const void*, std::int32_t, std::int32_t*);

}  // namespace tensorcut
