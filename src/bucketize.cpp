#include "bucketize.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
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
constexpr std::size_t kGroup = 16;

template <class Key>
void scan(std::span<const Key> thresholds, std::span<const Key> keys, std::int32_t* ranks) {
  for (std::size_t at = 0; at < keys.size(); at += kGroup) {
    std::array<Four<Key>, kGroup / 4> lanes;
    std::array<Four<Key>, kGroup / 4> counts;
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

// Calls `rank(keys, ranks)` on each chunk of `in`, padded to whole groups.
template <class Key, class Rank>
void for_each_chunk(Values in, std::int32_t* buckets, Rank rank) {
  std::array<Key, kChunk> keys;
  std::array<std::int32_t, kChunk> padded_ranks;
  for (std::size_t start = 0; start < in.size; start += kChunk) {
    const Values chunk = in.slice(start, kChunk);
    const std::size_t padded = (chunk.size + kGroup - 1) / kGroup * kGroup;
    to_keys(chunk, keys.data());
    std::fill(keys.begin() + chunk.size, keys.begin() + padded, 0);
    const bool whole = padded == chunk.size;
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

}  // namespace

template <class Key>
void to_thresholds(MutableValues values, bool just_above) {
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
    : thresholds_(thresholds), table_(table), candidates_(thresholds.size()) {
  if (thresholds.size_bytes() <= kScanBytes) {
    method_ = Method::kScan;
  } else if (table.size() >= 2) {
    choose_cells(floats, std::bit_floor(table.size()));
  }
}

// Tries each kind and number of cells, and keeps the first that needs the fewest steps.
template <class Key>
void Search<Key>::choose_cells(bool floats, std::size_t most_cells) {
  const KeyRange<Key> range = finite_range(thresholds_, floats);
  Search trial = *this;
  for (const std::size_t per_threshold : kCellsPerThreshold) {
    const std::size_t cells =
        std::min(most_cells, std::bit_ceil(thresholds_.size()) * per_threshold);
    trial.table_ = {table_.data(), cells};
    trial.key_cells_ = {range, cells};
    trial.even_cells_ = {range, cells};
    for (const Method method : {Method::kKeyCells, Method::kEvenCells}) {
      if (method == Method::kEvenCells && !(floats && trial.even_cells_.usable())) continue;
      trial.method_ = method;
      trial.fill_table();
      if (std::bit_width(trial.candidates_) < std::bit_width(candidates_)) *this = trial;
    }
    if (candidates_ == 1 || cells == most_cells) break;
  }
  if (method_ != Method::kBisect) fill_table();
}

// Thresholds go through the same map as keys do. So those in earlier cells are below a key and
// those in later cells above it, however the map rounds.
template <class Key>
void Search<Key>::fill_table() {
  std::ranges::fill(table_, 0);
  std::array<std::int32_t, kChunk> cells;
  std::int32_t fullest = 0;
  for (std::size_t start = 0; start < thresholds_.size(); start += kChunk) {
    const std::size_t count = std::min(kChunk, thresholds_.size() - start);
    locate(thresholds_.subspan(start, count), cells.data());
    for (const std::int32_t cell : std::span(cells.data(), count)) {
      fullest = std::max(fullest, ++table_[static_cast<std::size_t>(cell)]);
    }
  }
  candidates_ = static_cast<std::size_t>(fullest);

  const auto last_start = static_cast<std::int32_t>(thresholds_.size()) - fullest;
  std::int32_t earlier = 0;
  for (std::int32_t& entry : table_) {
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
void Search<Key>::bucketize(Values in, std::int32_t* buckets) const {
  for_each_chunk<Key>(in, buckets, [this](std::span<const Key> keys, std::int32_t* ranks) {
    if (method_ == Method::kScan) {
      scan(thresholds_, keys, ranks);
      return;
    }
    if (method_ == Method::kBisect) {
      std::fill_n(ranks, keys.size(), 0);
    } else {
      locate(keys, ranks);
      const std::int32_t* table = table_.data();
      for (std::size_t at = 0; at < keys.size(); at += 4) {
        simd::store(ranks + at, simd::gather(table, ranks + at));
      }
    }
    bisect(thresholds_.data(), candidates_, keys, ranks);
  });
}

template <class Key>
void bucketize_by_position(Values in, std::span<const Key> thresholds,
                           std::span<const std::int32_t> reachable, std::int32_t* buckets) {
  const std::size_t length = thresholds.size() / reachable.size();
  std::array<std::int32_t, kChunk> starts;
  std::array<std::int32_t, kChunk> highest;
  std::size_t list = 0;
  for_each_chunk<Key>(in, buckets, [&](std::span<const Key> keys, std::int32_t* ranks) {
    for (std::size_t at = 0; at < keys.size(); ++at) {
      ranks[at] = starts[at] = static_cast<std::int32_t>(list * length);
      highest[at] = reachable[list];
      if (++list == reachable.size()) list = 0;
    }
    bisect(thresholds.data(), length, keys, ranks);
    for (std::size_t at = 0; at < keys.size(); at += 4) {
      const Int4 passed = simd::load(ranks + at) - simd::load(&starts[at]);
      simd::store(ranks + at, simd::min(passed, simd::load(&highest[at])));
    }
  });
}

template void to_thresholds<std::int32_t>(MutableValues, bool);
template void to_thresholds<std::int64_t>(MutableValues, bool);
template class Search<std::int32_t>;
template class Search<std::int64_t>;
template void bucketize_by_position(Values, std::span<const std::int32_t>,
                                    std::span<const std::int32_t>, std::int32_t*);
template void bucketize_by_position(Values, std::span<const std::int64_t>,
                                    std::span<const std::int32_t>, std::int32_t*);

}  // namespace tensorcut
