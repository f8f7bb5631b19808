#include <algorithm>

#include "ids.h"
#include "support.h"

namespace tensorcut::test {
namespace {

void test_ids(std::size_t length) {
  for_each_type([=]<class T>(T, DType dtype) {
    const Exact<T> given(length, [] { return below(100); });
    const Exact<std::int32_t> ids(length);
    expect(to_ids(given.as(dtype), 100, ids.data()) == length);
    expect(std::ranges::equal(ids, given,
                              [](auto id, T value) { return static_cast<T>(id) == value; }));
    if (length == 0) return;
    const std::size_t bad = below(length);
    given[bad] = static_cast<T>(below(2) == 0 ? 100 : -1);
    expect(to_ids(given.as(dtype), 100, ids.data()) == bad);

    expect(to_ids_or_end(given.as(dtype), 50, ids.data()) == length);
    for (std::size_t i = 0; i < length; ++i) {
      expect(ids[i] == (i == bad ? 50 : std::min(static_cast<int>(given[i]), 50)));
    }
  });

  std::int32_t next = 0;
  const Exact<std::int32_t> rising(length, [&] { return next++; });
  expect(first_fall(rising, 1) == length);
  if (length < 2) return;
  const std::size_t repeat = 1 + below(length - 1);
  --rising[repeat];
  expect(first_fall(rising, 1) == repeat);
  expect(first_fall(rising, 0) == length);
}

void test_counting(std::size_t length) {
  for (const std::size_t end : {1U, 2U, 16U, 17U, 256U}) {
    const Exact<std::int32_t> ids(length, [=] { return below(end); });
    const Exact<std::uint8_t> bytes(length);
    const Exact<std::uint16_t> shorts(length);
    narrow_ids(ids, bytes.into(DType::kUint8));
    narrow_ids(ids, shorts.into(DType::kUint16));
    expect(std::ranges::equal(ids, bytes) && std::ranges::equal(ids, shorts));

    std::vector<std::uint32_t> thrice(end);
    for (const std::uint8_t id : bytes) thrice[id] += 3;
    const Exact<std::uint32_t> counts(end);
    count_ids(bytes, counts);
    count_ids(shorts, counts);
    count_ids(ids, counts);
    expect(std::ranges::equal(counts, thrice));

    const Exact<std::int32_t> outer(length, [] { return below(9); });
    add_outer_ids(ids, outer.data(), 300);
    for (std::size_t i = 0; i < length; ++i) expect(ids[i] == bytes[i] + (300 * outer[i]));
  }
}

const Suite kIds("ids", test_ids);
const Suite kCounting("counting", test_counting);

}  // namespace
}  // namespace tensorcut::test
