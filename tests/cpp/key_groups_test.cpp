#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <string>

#include "fingerprint.h"
#include "key_ranks.h"
#include "key_table.h"
#include "support.h"

namespace tensorcut::test {
namespace {

using Word = std::uint64_t;

// Codes count distinct keys in the order in which they first come.
template <class Keys>
std::size_t expect_codes(const Keys& keys, std::span<const std::int32_t> codes) {
  std::map<typename Keys::value_type, std::size_t> known;
  for (std::size_t at = 0; at < keys.size(); ++at) {
    expect(known.emplace(keys[at], known.size()).first->second ==
           static_cast<std::size_t>(codes[at]));
  }
  return known.size();
}

Word fingerprint_of(const std::string& text) {
  const Exact<std::uint8_t> bytes(text.size());
  std::ranges::copy(text, bytes.begin());
  return fingerprint(bytes);
}

void test_key_table(std::size_t length) {
  const Exact<std::int32_t> slots(std::bit_ceil((2 * length) + 1), any_bits);
  const Exact<Word> keys(length);
  const Exact<std::int32_t> codes(length);
  const std::size_t half = length / 2;
  const auto check = [&]<class Bits>(Bits, DType dtype) {
    const Exact<Bits> in(length, [=] { return Bits{below(length)} << (8 * sizeof(Bits) - 13); });
    std::size_t count = encode_bits({slots, keys, 0}, in.as(dtype).slice(0, half), codes.data());
    count =
        encode_bits({slots, keys, count}, in.as(dtype).slice(half, length), codes.data() + half);
    expect(count == expect_codes(in.copy(), codes));
    for (std::size_t at = 0; at < length; ++at) expect(keys[codes[at]] == in[at]);
  };
  check(std::uint32_t{}, DType::kUint32);
  check(Word{}, DType::kUint64);

  std::vector<std::string> strings(length);
  const Exact<std::int32_t> offsets(length + 1);
  std::string joined;
  for (std::size_t at = 0; at < length; ++at) {
    joined += strings[at] = std::string(below(20), static_cast<char>('a' + below(3)));
    offsets[at + 1] = static_cast<std::int32_t>(joined.size());
  }
  const Exact<std::uint8_t> text(joined.size() + kSpareBytes, any_bits);
  std::ranges::copy(joined, text.begin());
  const Exact<std::int32_t> starts(length + 1);
  const std::size_t count =
      encode_strings({slots, keys, 0}, text.data(), starts.data(), offsets, codes.data());
  expect(count == expect_codes(strings, codes));
  for (std::size_t at = 0; at < length; ++at) {
    expect(std::string(text.begin() + starts[codes[at]], text.begin() + starts[codes[at] + 1]) ==
           strings[at]);
  }
}

// No two strings with one digest are at hand, so the stored string is changed instead.
void test_equal_digests(std::size_t /*length*/) {
  std::array<std::int32_t, 4> slots{};
  std::array<Word, 2> keys{};
  std::array<std::uint8_t, 2 + kSpareBytes> text{'a', 'a'};
  std::array<std::int32_t, 3> starts{};
  const std::array<std::int32_t, 2> offsets{0, 1};
  std::int32_t code = 0;
  encode_strings({slots, keys, 0}, text.data(), starts.data(), offsets, &code);
  text[0] = 'b';
  expect(encode_strings({slots, keys, 1}, text.data(), starts.data(), offsets, &code) == 2);
}

void test_key_ranks(std::size_t length) {
  for_each_type([=]<class T>(T, DType dtype) {
    const Exact<T> values(length, [] { return static_cast<T>(static_cast<T>(below(90)) - 40); });
    const Exact<Word> keys(length);
    for (std::size_t at = 0; at < length; ++at) std::memcpy(&keys[at], &values[at], sizeof(T));
    const Exact<Word> scratch(2 * length);
    const Exact<std::int32_t> ranks(length);
    bits_to_sortable(keys, dtype);
    const Exact<T> distinct(rank_by_sorting(keys, scratch, ranks.data()));
    sortable_to_values(keys.data(), distinct.into(dtype));
    expect(std::ranges::equal(distinct, std::set<T>(values.begin(), values.end())));
    for (std::size_t at = 0; at < length; ++at) expect(distinct[ranks[at]] == values[at]);
  });
}

void test_key_range(std::size_t length) {
  constexpr std::int32_t kLowest = -7;
  const Exact<std::int32_t> keys(length, [] { return kLowest + static_cast<int>(below(50)); });
  const std::vector given = keys.copy();
  const Exact<std::int32_t> table(50);
  const Exact<std::int32_t> distinct(mark_keys(keys, kLowest, table));
  rank_marks(table, kLowest, distinct.data());
  expect(std::ranges::equal(distinct, std::set(given.begin(), given.end())));
  look_up(keys, kLowest, table);
  for (std::size_t at = 0; at < length; ++at) expect(distinct[keys[at]] == given[at]);

  const Exact<std::uint8_t> is_null(length, [] { return below(2); });
  const Exact<std::int32_t> inner(length, [] { return static_cast<int>(below(4)) - 1; });
  const std::vector outer = keys.copy();
  drop_nulls(keys, is_null.data());
  const Exact<std::int32_t> narrow(length);
  const Exact<double> wide(length);
  pair_ids(keys.data(), inner.data(), 3, narrow.into(DType::kInt32));
  pair_ids(keys.data(), inner.data(), 1 << 30, wide.into(DType::kFloat64));
  for (std::size_t at = 0; at < length; ++at) {
    const bool is_dropped = is_null[at] == 1 || inner[at] < 0;
    expect(narrow[at] == (is_dropped ? kNoRank : (3 * outer[at]) + inner[at]));
    expect(wide[at] == (is_dropped ? kNoRank : (0x1p30 * outer[at]) + inner[at]));
  }

  // Keys that another thread has changed stay within the table.
  const Exact<std::int32_t> stray(length, [] { return 100 + below(1000); });
  mark_keys(stray, kLowest, table);
  look_up(stray, kLowest, table);
  expect(std::ranges::all_of(stray, [](std::int32_t entry) { return entry == 1; }));
}

void test_fingerprints(std::size_t length) {
  expect(fingerprint_of("Hello") % 3 == 0 && fingerprint_of("TensorFlow") % 3 == 2);
  const Exact<Word> out(length);
  for_each_type([&]<class T>(T, DType dtype) {
    const Exact<T> numbers(length, [] { return std::is_integral_v<T> ? any_bits() : below(9999); });
    expect(fingerprint_numbers(numbers.as(dtype), out.data()) == length);
    for (std::size_t at = 0; at < length; at += 7) {
      using Whole = std::conditional_t<std::is_integral_v<T>, T, int>;
      expect(out[at] == fingerprint_of(std::to_string(static_cast<Whole>(numbers[at]))));
    }
  });
  const Exact<std::int32_t> buckets(length);
  fingerprints_to_buckets(out, 1000, buckets.data());
  for (std::size_t at = 0; at < length; ++at)
    expect(static_cast<Word>(buckets[at]) == out[at] % 1000);

  for (const auto& [last, units] : {std::pair{"ab", 2U}, std::pair{"é€😀", 4U}}) {
    const std::string first(length, 'x');
    const std::string joined = first + ' ' + last + ' ';
    const Exact<std::uint8_t> text(joined.size());
    std::ranges::copy(joined, text.begin());
    const std::array<std::uint32_t, 2> lengths{length, units};
    std::array<Word, 2> both{};
    fingerprint_strings(text, lengths, both.data());
    expect(both[0] == fingerprint_of(first) && both[1] == fingerprint_of(last));
  }
}

const Suite kKeyTable("key groups: table", test_key_table);
const Suite kEqualDigests("key groups: equal digests", test_equal_digests);
const Suite kKeyRanks("key groups: ranks", test_key_ranks);
const Suite kKeyRange("key groups: range", test_key_range);
const Suite kFingerprints("key groups: fingerprints", test_fingerprints);

}  // namespace
}  // namespace tensorcut::test
