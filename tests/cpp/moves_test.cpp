#include <algorithm>
#include <cstring>
#include <utility>

#include "block_copy.h"
#include "partition.h"
#include "support.h"

namespace tensorcut::test {
namespace {

using Bytes = Exact<std::byte>;

constexpr std::array<std::size_t, 11> kRowBytes = {1, 2, 3, 4, 6, 8, 12, 16, 17, 32, 40};

// Both blocks end with their last run, so a vector that reaches past a row's run is caught.
void check_rows(std::size_t rows, std::size_t run, std::size_t target_stride,
                std::size_t source_stride) {
  const Bytes source(((rows - 1) * source_stride) + run, any_bits);
  const Bytes target(((rows - 1) * target_stride) + run, any_bits);
  std::vector expected = target.copy();
  for (std::size_t row = 0; row < rows; ++row) {
    std::memcpy(&expected[row * target_stride], &source[row * source_stride], run);
  }
  const std::array axes = {Axis{static_cast<std::int32_t>(rows),
                                static_cast<std::int32_t>(target_stride),
                                static_cast<std::int32_t>(source_stride)}};
  copy_block(target.data(), source.data(), axes, run);
  expect(target.copy() == expected);
}

void check_mirrored_transpose(std::int32_t rows) {
  const Bytes source(static_cast<std::size_t>(rows) * 12, any_bits);
  const Bytes target(source.size());
  const std::array axes = {Axis{3, rows * 4, 4}, Axis{rows, 4, -12}};
  copy_block(target.data(), &source[source.size() - 12], axes, 4);
  for (std::size_t at = 0; at < target.size(); ++at) {
    const std::size_t column = at / 4 / static_cast<std::size_t>(rows);
    const std::size_t row = at / 4 % static_cast<std::size_t>(rows);
    expect(target[at] == source[source.size() - (12 * (row + 1)) + (4 * column) + (at % 4)]);
  }
}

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

}  // namespace

void test_block_copy(std::size_t length) {
  if (length == 0) return;
  for (const std::size_t run : kRowBytes) {
    for (const std::size_t stride : {run + 1, 2 * run, 3 * run, 4 * run, 5 * run}) {
      check_rows(length, run, run, stride);
      check_rows(length, run, stride, run);
    }
    check_rows(length, run, run, 0);
  }
  check_mirrored_transpose(static_cast<std::int32_t>(length));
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

}  // namespace tensorcut::test
