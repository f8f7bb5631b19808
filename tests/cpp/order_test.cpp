#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "bucketize.h"
#include "keys.h"
#include "quantiles.h"
#include "support.h"

namespace tensorcut::test {
namespace {

template <class T>
using KeyOf = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;

// Evenly spread with ties, or else over the whole range of the type, NaN included. Never -0.
template <class T>
T draw(bool even) {
  if (even) return static_cast<T>(below(120));
  if constexpr (std::is_floating_point_v<T>) {
    constexpr T kInfinity = std::numeric_limits<T>::infinity();
    if (below(16) == 0) return std::array{kInfinity, -kInfinity, T{NAN}}[below(3)];
    return std::bit_cast<T>(static_cast<KeyOf<T>>(any_bits() | 1U));
  }
  return static_cast<T>(any_bits());
}

template <class T>
std::vector<T> sorted_draws(std::size_t count, bool even) {
  std::vector<T> values;
  while (values.size() < count) {
    const T value = draw<T>(even);
    if (!std::isnan(value)) values.push_back(value);
  }
  std::ranges::sort(values);
  return values;
}

template <class T>
void check_buckets(DType dtype, std::size_t length, std::size_t count, std::size_t cells) {
  using Key = KeyOf<T>;
  const bool even = below(2) == 0;
  const std::vector boundaries = sorted_draws<T>(count, even);
  const Exact<Key> thresholds(count);
  to_keys({dtype, boundaries.data(), count}, thresholds.data());
  const Exact<T> values(length, [=] { return draw<T>(even); });
  std::vector<std::int32_t> expected;
  for (const T value : values) {
    expected.push_back(std::ranges::upper_bound(boundaries, value, std::less<>{}) -
                       boundaries.begin());
  }

  const Exact<std::int32_t> table(cells);
  const Exact<std::int32_t> buckets(length);
  Search<Key>(thresholds, is_float(dtype), table).bucketize(values.as(dtype), buckets.data());
  expect(buckets.copy() == expected);

  // The same list for two positions, the second of which reaches only half of it.
  std::size_t next = 0;
  const Exact<Key> lists(2 * count, [&] { return thresholds[next++ % count]; });
  next = 0;
  const Exact<std::int32_t> reachable(2, [&] { return count / ++next; });
  bucketize_by_position<Key>(values.as(dtype), lists, reachable, buckets.data());
  for (std::size_t i = 0; i < length; ++i) {
    expect(buckets[i] == std::min(expected[i], reachable[i % 2]));
  }
}

template <class Key>
void check_cells(const Exact<Key>& sorted) {
  KeyRange<Key> range{sorted[0], sorted[0]};
  extend_range<Key>(range, sorted);
  expect(range.lowest == sorted.front() && range.highest == sorted.back());

  const Exact<std::uint32_t> counts(8);
  count_cells<Key>(sorted, range, counts);
  const Exact<std::int32_t> group_of_cell(counts.size(),
                                          [] { return static_cast<int>(below(3)) - 1; });
  std::vector<Key> kept;
  std::vector<std::int32_t> kept_groups;
  std::size_t at = 0;
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    for (const std::size_t end = at + counts[cell]; at < end; ++at) {
      if (group_of_cell[cell] < 0) continue;
      kept.push_back(sorted[at]);
      kept_groups.push_back(group_of_cell[cell]);
    }
  }
  const Exact<std::int32_t> groups(sorted.size());
  const std::size_t count = keep_grouped<Key>(sorted, range, group_of_cell, groups.data());
  expect(at == sorted.size() && std::ranges::equal(sorted.first(count), kept));
  expect(std::ranges::equal(groups.first(count), kept_groups));
}

void test_bucketize(std::size_t length) {
  constexpr std::array<std::size_t, 8> kCounts = {0, 1, 3, 8, 9, 16, 17, 100};
  constexpr std::array<std::size_t, 4> kCells = {0, 2, 100, 4096};
  for_each_type([&]<class T>(T, DType dtype) {
    check_buckets<T>(dtype, length, kCounts[below(kCounts.size())], kCells[below(kCells.size())]);
  });

  const Exact<float> boundaries(length, [] { return 1; });
  to_thresholds<std::int32_t>(boundaries.into(DType::kFloat32), true);
  for (const float key : boundaries) expect(key == std::nextafter(1.0F, 2.0F));
}

void test_selection(std::size_t length) {
  for_each_type([=]<class T>(T, DType dtype) {
    using Key = KeyOf<T>;
    const bool even = below(2) == 0;
    const Exact<T> values(length, [=] { return draw<T>(even); });
    std::vector<double> expected(values.begin(), values.end());
    std::erase_if(expected, [](double value) { return std::isnan(value); });
    std::ranges::sort(expected);

    const Exact<Key> all(length);
    expect(to_present_keys(values.as(dtype), all.data()) == expected.size());
    std::size_t next = 0;
    const Exact<Key> keys(expected.size(), [&] { return all[next++]; });
    const Exact<Key> scratch(keys.size());
    sort_keys<Key>(keys, scratch.data());
    std::ranges::copy(keys, scratch.begin());
    const Exact<double> sorted(keys.size());
    from_keys<Key>(scratch, dtype, sorted.data());
    expect(sorted.copy() == expected);
    if (!keys.empty()) check_cells(keys);
  });
}

void test_merge(std::size_t length) {
  const Exact<double> first(below(length + 1), [] { return below(50); });
  const Exact<double> second(length - first.size(), [] { return below(50); });
  std::ranges::sort(first);
  std::ranges::sort(second);
  std::vector<double> expected(length);
  std::ranges::merge(first, second, expected.begin());

  const Exact<double> start(below(length + 1));
  const Exact<double> rest(length - start.size());
  const std::size_t from_first = merge_sorted(first, second, start);
  merge_sorted(first.subspan(from_first), second.subspan(start.size() - from_first), rest);
  expect(std::ranges::equal(start, std::span(expected).first(start.size())));
  expect(std::ranges::equal(rest, std::span(expected).last(rest.size())));
}

const Suite kBucketize("bucketize", test_bucketize);
const Suite kSelection("selection", test_selection);
const Suite kMerge("merge", test_merge);

}  // namespace
}  // namespace tensorcut::test
