#include <algorithm>
#include <cstring>
#include <utility>

#include "partition.h"
#include "support.h"

namespace tensorcut::test {
namespace {

using Bytes = Exact<std::byte>;

constexpr std::array<std::size_t, 11> kRowBytes = {1, 2, 3, 4, 6, 8, 12, 16, 17, 32, 40};

template <class Id>
std::vector<std::byte> rows_of_part(const Exact<Id>& ids, const Bytes& rows, std::size_t part) {
  std::vector<std::byte> chosen;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (static_cast<std::size_t>(ids[at / (rows.size() / ids.size())]) == part) {
      chosen.push_back(rows[at]);
    }
  }
  return chosen;
}

template <class Id>
void check_three_parts(std::size_t length, std::size_t row_bytes) {
  const Exact<Id> ids(length, [] { return below(3); });
  const Bytes rows(length * row_bytes, any_bits);
  const auto room = [&](std::size_t part) { return Bytes(rows_of_part(ids, rows, part).size()); };
  const std::array<Bytes, 3> parts = {room(0), room(1), room(2)};
  const auto route_all = [&](Direction direction, const Bytes& in_order) {
    const Exact<Region> regions(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) {
      regions[part] = {parts[part].data(), parts[part].data() + parts[part].size()};
    }
    for (std::size_t done = 0; done < length;) {
      done += route_rows<Id>(direction, ids.subspan(done), &in_order[done * row_bytes], row_bytes,
                             regions.data());
      const Region last = regions[static_cast<std::size_t>(ids[done - 1])];
      expect(last.next == last.end);
    }
  };

  route_all(Direction::kPartition, rows);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    expect(parts[part].copy() == rows_of_part(ids, rows, part));
  }
  const Bytes stitched(rows.size());
  route_all(Direction::kStitch, stitched);
  expect(stitched.copy() == rows.copy());
}

void check_two_parts(std::size_t length, std::size_t row_bytes, std::size_t ones_in_four) {
  const Exact<std::int32_t> ids(length, [=] { return below(4) < ones_in_four; });
  const Exact<std::uint8_t> bits((length + 7) / 8, any_bits);
  pack_bits(ids, bits.data());
  expect(std::cmp_equal(count_bits(bits), std::ranges::count(ids, 1)));
  const Bytes rows(length * row_bytes, any_bits);
  const std::array<Bytes, 2> sides = {Bytes(rows.size()), Bytes(rows.size())};
  route_two(Direction::kPartition, bits.data(), rows, row_bytes, sides[0].data(), sides[1].data());
  for (std::size_t part = 0; part < sides.size(); ++part) {
    const std::vector expected = rows_of_part(ids, rows, part);
    expect(std::ranges::equal(sides[part].first(expected.size()), expected));
  }
  const Bytes stitched(rows.size());
  route_two(Direction::kStitch, bits.data(), stitched, row_bytes, sides[0].data(), sides[1].data());
  expect(stitched.copy() == rows.copy());
}

void test_routing(std::size_t length) {
  const std::size_t row_bytes = kRowBytes[(length + current.misalignment) % kRowBytes.size()];
  check_three_parts<std::uint8_t>(length, row_bytes);
  check_three_parts<std::int32_t>(length, row_bytes);
  for (const std::size_t ones_in_four : {0U, 2U, 4U}) {
    for (const std::size_t bytes : {std::size_t{4}, std::size_t{8}, row_bytes}) {
      check_two_parts(length, bytes, ones_in_four);
    }
  }
}

void test_scatter(std::size_t length) {
  constexpr std::int32_t kFirst = 2;
  for (const std::size_t row_bytes : kRowBytes) {
    // Some indices fall before the block, and some after it.
    const Exact<std::int32_t> indices(length, [=] { return below(length + 4); });
    const Bytes rows(length * row_bytes, any_bits);
    const Bytes out(rows.size());
    std::vector<std::byte> expected((length + 4) * row_bytes);
    for (std::size_t row = 0; row < length; ++row) {
      const auto place = static_cast<std::size_t>(indices[row]);
      std::memcpy(&expected[place * row_bytes], &rows[row * row_bytes], row_bytes);
    }
    scatter_rows(indices, rows.data(), row_bytes, kFirst, out);
    expect(std::ranges::equal(out, std::span(expected).subspan(kFirst * row_bytes, out.size())));
  }
}

const Suite kRouting("routing", test_routing);
const Suite kScatter("scatter", test_scatter);

}  // namespace
}  // namespace tensorcut::test
