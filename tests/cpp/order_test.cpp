#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "bucketize.h"
#include "in_range.h"
#include "keys.h"
#include "quantiles.h"
#include "sort.h"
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
  const Search<Key> search(thresholds, is_float(dtype), table);
  search.bucketize(thresholds.data(), table.data(), values.as(dtype), buckets.data());
  expect(buckets.copy() == expected);

  // The same list for two groups of two positions. Each list reaches less of it than the last.
  std::size_t next = 0;
  const Exact<Key> lists(4 * count, [&] { return thresholds[next++ % count]; });
  next = 0;
  const Exact<std::int32_t> reachable(4, [&] { return count / ++next; });
  const std::size_t row_size = 2 * (1 + below(3));
  const std::size_t start = below(row_size);
  const Exact<std::int32_t> groups(length == 0 ? 0 : (start + length + row_size - 1) / row_size,
                                   [] { return static_cast<int>(below(3)) - 1; });
  bucketize_by_list<Key>(values.as(dtype), {lists.data(), count, reachable},
                         {groups.data(), row_size, 2, start}, buckets.data());
  for (std::size_t i = 0; i < length; ++i) {
    const std::int32_t group = groups[(start + i) / row_size];
    const std::size_t list = (2 * static_cast<std::size_t>(std::max(group, 0))) + ((start + i) % 2);
    expected[i] = group < 0 ? -1 : std::min(expected[i], reachable[list]);
  }
  expect(buckets.copy() == expected);

  const Exact<T> no_data(1, [] { return below(120); });
  move_no_data<Key>(values.as(dtype), no_data.data(), 999, buckets.data());
  for (std::size_t i = 0; i < length; ++i) {
    expect(buckets[i] == (values[i] == no_data[0] && expected[i] >= 0 ? 999 : expected[i]));
  }
}

template <class T>
void check_range(DType dtype, std::size_t length) {
  using Key = KeyOf<T>;
  const bool even = below(2) == 0;
  const std::vector bounds = sorted_draws<T>(1 + below(2), even);
  const Exact<Key> thresholds(bounds.size());
  to_keys({dtype, bounds.data(), bounds.size()}, thresholds.data());
  const Exact<T> values(length, [=] { return draw<T>(even); });
  const Exact<std::uint8_t> mask(length, [] { return 100 * below(3); });
  const std::vector where = mask.copy();
  keep_in_range<Key>(values.as(dtype), thresholds, mask.data());
  for (std::size_t i = 0; i < length; ++i) {
    const bool inside = values[i] >= bounds[0] && (bounds.size() == 1 || values[i] < bounds[1]);
    expect(mask[i] == (inside && where[i] != 0 ? 1 : 0));
  }
}

std::vector<double> without_nan(auto values) {
  std::vector<double> present(values.begin(), values.end());
  std::erase_if(present, [](double value) { return std::isnan(value); });
  return present;
}

template <class T>
void check_runs(DType dtype, const Exact<T>& values) {
  const std::size_t length = values.size();
  const Exact<double> out(length);
  const Exact<double> scratch(length);
  const std::span<const T> all = values;
  expect(std::ranges::equal(out.first(present_values(values.as(dtype), out.data())),
                            without_nan(all)));

  const Exact<std::int32_t> lengths(2);
  const std::size_t middle = below(length + 1);
  lengths[0] = static_cast<std::int32_t>(middle);
  lengths[1] = static_cast<std::int32_t>(length - middle);
  sort_runs(values.as(dtype), lengths, out.data(), scratch.data());
  std::size_t start = 0;
  for (std::size_t run = 0; run < 2; ++run) {
    std::vector expected = without_nan(run == 0 ? all.first(middle) : all.subspan(middle));
    std::ranges::sort(expected);
    expect(
        std::ranges::equal(out.subspan(start, static_cast<std::size_t>(lengths[run])), expected));
    start += expected.size();
  }
}

template <class T>
void check_weighted(DType dtype, const Exact<T>& values) {
  const Exact<double> weights(values.size(), [] { return below(9); });
  std::vector<Weighted> expected;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto value = static_cast<double>(values[i]);
    if (!std::isnan(value) && weights[i] > 0) expected.push_back({value, weights[i]});
  }
  std::ranges::stable_sort(expected, {}, &Weighted::value);
  const Exact<Weighted> out(values.size());
  const Exact<Weighted> scratch(values.size());
  const std::size_t count =
      sort_weighted(values.as(dtype), weights.data(), out.data(), scratch.data());
  expect(std::ranges::equal(out.first(count), expected, [](Weighted a, Weighted b) {
    return a.value == b.value && a.weight == b.weight;
  }));
}

template <class Key>
void check_cells(const Exact<Key>& sorted) {
  KeyRange<Key> range{sorted[0], sorted[0]};
  extend_range<Key>(range, sorted);
  expect(range.lowest == sorted.front() && range.highest == sorted.back());

  const Exact<std::uint32_t> counts(8);
  count_cells<Key>(sorted, range, counts);
  const Exact<std::int32_t> pile_of_cell(counts.size(),
                                         [] { return static_cast<int>(below(3)) - 1; });
  std::vector<Key> kept;
  std::vector<std::int32_t> kept_piles;
  std::size_t at = 0;
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    for (const std::size_t end = at + counts[cell]; at < end; ++at) {
      if (pile_of_cell[cell] < 0) continue;
      kept.push_back(sorted[at]);
      kept_piles.push_back(pile_of_cell[cell]);
    }
  }
  const Exact<std::int32_t> piles(sorted.size());
  const std::size_t count = keep_piled<Key>(sorted, range, pile_of_cell, piles.data());
  expect(at == sorted.size() && std::ranges::equal(sorted.first(count), kept));
  expect(std::ranges::equal(piles.first(count), kept_piles));
}

template <class Float>
void check_rising(std::size_t length) {
  std::size_t next = 0;
  const Exact<Float> values(length + 1, [&] { return next += below(2); });
  expect(rising_length<Float>(values) == values.size());
  if (length == 0) return;
  const std::size_t bad = 1 + below(length);
  values[bad] = below(2) == 0 ? values[bad - 1] - 1 : std::numeric_limits<Float>::quiet_NaN();
  expect(rising_length<Float>(values) == bad);
}

void test_bucketize(std::size_t length) {
  check_rising<float>(length);
  check_rising<double>(length);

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
  const std::size_t from_first = merge_sorted<double>(first, second, start);
  merge_sorted<double>(first.subspan(from_first), second.subspan(start.size() - from_first), rest);
  expect(std::ranges::equal(start, std::span(expected).first(start.size())));
  expect(std::ranges::equal(rest, std::span(expected).last(rest.size())));
}

void test_range(std::size_t length) {
  for_each_type([=]<class T>(T, DType dtype) { check_range<T>(dtype, length); });

  const std::size_t row_size = 1 + below(40);
  const std::size_t start = below(row_size);
  const Exact<std::uint8_t> flags((start + length + row_size - 1) / row_size, any_bits);
  const Exact<std::uint8_t> mask(length);
  repeat_flags(flags.data(), row_size, start, mask);
  for (std::size_t i = 0; i < length; ++i) expect(mask[i] == flags[(start + i) / row_size]);
}

template <class T>
void check_sorting(DType dtype, std::size_t length) {
  const bool even = below(2) == 0;
  const Exact<T> values(length, [=] { return draw<T>(even); });
  check_runs(dtype, values);
  check_weighted(dtype, values);
}

void test_sorting(std::size_t length) {
  check_sorting<std::int16_t>(DType::kInt16, length);
  check_sorting<std::uint64_t>(DType::kUint64, length);
  check_sorting<float>(DType::kFloat32, length);
  check_sorting<double>(DType::kFloat64, length);

  const Exact<double> values(length, any_bits);
  const std::vector before = values.copy();
  const std::size_t parity = below(2);
  keep_every_other(values, parity);
  for (std::size_t i = 0; i < length / 2; ++i) expect(values[i] == before[(2 * i) + parity]);
}

const Suite kRange("order: ranges", test_range);
const Suite kSorting("order: sorting", test_sorting);
const Suite kBucketize("order: bucketize", test_bucketize);
const Suite kSelection("order: selection", test_selection);
const Suite kMerge("order: merge", test_merge);

}  // namespace
}  // namespace tensorcut::test
