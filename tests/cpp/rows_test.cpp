#include <algorithm>
#include <cstring>
#include <iterator>
#include <utility>

#include "id_bits.h"
#include "indexed_rows.h"
#include "partition.h"
#include "ragged.h"
#include "support.h"

namespace tensorcut::test {
namespace {

using Bytes = Exact<std::byte>;
using Ints = Exact<std::int32_t>;

constexpr std::array<std::size_t, 13> kRowBytes = {1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 17, 32, 40};

std::size_t some_row_bytes(std::size_t length) {
  return kRowBytes[(length + current.misalignment) % kRowBytes.size()];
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
void check_three_parts(std::size_t length, std::size_t row_bytes, std::size_t gap_rows) {
  const Exact<Id> ids(length, [] { return below(3); });
  const Exact<std::uint32_t> counts(3);
  for (const Id id : ids) ++counts[id];
  const Bytes rows(length * row_bytes, any_bits);
  const Bytes parted((length + (2 * gap_rows)) * row_bytes);
  const auto route_all = [&](Direction direction, const Bytes& in_order) {
    const Exact<std::byte*> cursors(counts.size());
    lay_out_parts(counts, gap_rows, row_bytes, parted.data(), cursors.data());
    route_rows<Id>(direction, ids, in_order.data(), row_bytes, cursors);
  };

  route_all(Direction::kPartition, rows);
  std::vector<std::byte> expected;
  for (std::size_t part = 0; part < counts.size(); ++part) {
    if (part > 0) expected.resize(expected.size() + (gap_rows * row_bytes));
    std::ranges::copy(rows_of_part(ids, rows, part), std::back_inserter(expected));
  }
  expect(parted.copy() == expected);
  const Bytes stitched(rows.size());
  route_all(Direction::kStitch, stitched);
  expect(stitched.copy() == rows.copy());
}

void check_two_parts(std::size_t length, std::size_t row_bytes, std::size_t ones_in_four) {
  const Ints ids(length, [=] { return below(4) < ones_in_four; });
  const Exact<std::uint8_t> bits((length + 7) / 8, any_bits);
  pack_bits(ids, bits.data());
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

std::size_t size_at(const Ints& numbers, std::size_t index) {
  return static_cast<std::size_t>(numbers[index]);
}

// Row splits from `first` on, with steps below `end`.
void fill_splits(const Ints& splits, std::size_t first, std::size_t end) {
  for (std::int32_t& split : splits) {
    split = static_cast<std::int32_t>(std::exchange(first, first + below(end)));
  }
}

void check_padding(std::size_t rows, std::size_t cell_bytes, Padding padding) {
  const Ints splits(rows + 1);
  fill_splits(splits, 5, 24);
  const Bytes values((size_at(splits, rows) - 5) * cell_bytes, any_bits);
  const Bytes out(rows * padding.length * cell_bytes);
  const Exact<std::uint8_t> mask(rows * padding.length);
  pad_rows(splits, values, cell_bytes, padding, out.data(), mask.data());
  for (std::size_t at = 0; at < out.size(); ++at) {
    const std::size_t cell = at / cell_bytes;
    const std::size_t row = cell / padding.length;
    const std::size_t length = size_at(splits, row + 1) - size_at(splits, row);
    const std::size_t kept = std::min(length, padding.length);
    // This wraps around in the padding on the left.
    const std::size_t place =
        (cell % padding.length) - (padding.on_left ? padding.length - kept : 0);
    const std::size_t from =
        size_at(splits, row) - 5 + place + (padding.cuts_start ? length - kept : 0);
    expect(mask[cell] == (place < kept ? 1 : 0));
    expect(out[at] ==
           (place < kept ? values[(from * cell_bytes) + (at % cell_bytes)] : std::byte{}));
  }
  const Ints wild(rows + 1, any_bits);
  pad_rows(wild, values, cell_bytes, padding, out.data(), mask.data());
}

void test_routing(std::size_t length) {
  const std::size_t row_bytes = some_row_bytes(length);
  check_three_parts<std::uint8_t>(length, row_bytes, below(3));
  check_three_parts<std::uint16_t>(length, row_bytes, below(3));
  check_two_parts(length, row_bytes, 2);
  // Enough rows for the swizzles.
  for (const std::size_t ones_in_four : {0U, 2U, 4U}) {
    check_two_parts(length + 128, row_bytes, ones_in_four);
  }

  const Ints ids(length, [] { return below(3); });
  const Bytes rows(length * row_bytes, any_bits);
  const Bytes parted(rows.size());
  const Exact<std::uint32_t> ends(3, any_bits);
  sort_few_rows(ids, rows.data(), row_bytes, ends, parted.data());
  for (std::size_t part = 0, start = 0; part < ends.size(); start = ends[part++]) {
    const std::span sorted = parted.subspan(start * row_bytes, (ends[part] - start) * row_bytes);
    expect(std::ranges::equal(sorted, rows_of_part(ids, rows, part)));
  }

  std::vector expected = ids.copy();
  std::ranges::replace(expected, 2, -1);
  mark_dropped(ids, 2);
  expect(ids.copy() == expected);
}

void test_id_bits(std::size_t length) {
  const std::size_t count = length * (1 + (current.misalignment % 3));
  const Exact<std::uint8_t> mask(count, [] { return below(3) * 64; });
  const Exact<std::uint8_t> bits((count + 7) / 8, any_bits);
  pack_mask(mask, bits.data());
  const std::size_t dropped = count_bits(bits);
  expect(std::cmp_equal(dropped, std::ranges::count(mask, 0)));

  const std::size_t first = below(count + 1);
  const Ints ids(count - first);
  unpack_bits(bits.data(), first, ids);
  expect(std::ranges::equal(ids, mask.subspan(first),
                            [](int id, int flag) { return id == (flag == 0 ? 1 : 0); }));

  const Ints kept(count - dropped);
  expect(find_zeros(bits.data(), count, 100, kept.data()) == kept.size());
  for (std::size_t at = 0, next = 0; at < count; ++at) {
    if (mask[at] != 0) expect(size_at(kept, next++) == 100 + at);
  }

  const std::size_t step = 1 + below(20);
  const Ints zeros(1 + ((count - first) / step));
  count_zeros_up_to(bits.data(), first, step, 100, zeros);
  for (std::size_t at = 0; at < zeros.size(); ++at) {
    const std::span cells = mask.first(first + (at * step));
    expect(zeros[at] == 100 + std::ssize(cells) - std::ranges::count(cells, 0));
  }
}

void test_scatter_rows(std::size_t length) {
  constexpr std::size_t kFirst = 2;
  const std::size_t row_bytes = some_row_bytes(length);
  const Ints indices(length, [=] { return kFirst + below(length); });
  const Bytes rows(length * row_bytes, any_bits);
  const Bytes out(rows.size());
  std::vector expected = out.copy();
  for (std::size_t row = 0; row < length; ++row) {
    std::memcpy(&expected[(size_at(indices, row) - kFirst) * row_bytes], &rows[row * row_bytes],
                row_bytes);
  }
  expect(scatter_rows(indices, rows.data(), row_bytes, kFirst, out) == length);
  expect(out.copy() == expected);
  if (length == 0) return;
  const std::size_t stray = below(length);
  for (const std::size_t index : {kFirst - 1, kFirst + length, ~std::size_t{0}}) {
    indices[stray] = static_cast<std::int32_t>(index);
    expect(scatter_rows(indices, rows.data(), row_bytes, kFirst, out) == stray);
  }
}

void test_gather_rows(std::size_t length) {
  constexpr std::size_t kTableRows = 5;
  const std::size_t row_bytes = some_row_bytes(length);
  const Ints indices(length, [] { return below(kTableRows); });
  const Bytes tables(2 * kTableRows * row_bytes, any_bits);
  const Bytes out(2 * length * row_bytes);
  gather_rows(indices, tables, kTableRows, row_bytes, out.data());
  for (std::size_t at = 0; at < out.size(); ++at) {
    const std::size_t row = at / row_bytes;
    const std::size_t from = (row / length * kTableRows) + size_at(indices, row % length);
    expect(out[at] == tables[(from * row_bytes) + (at % row_bytes)]);
  }
}

void test_join_rows(std::size_t length) {
  const std::size_t cell_bytes = 1 + below(5);
  const Bytes values(40 * cell_bytes, any_bits);
  const Ints splits(length + 1);
  fill_splits(splits, 5, 21);
  const Ints starts(length, [] { return below(21); });
  std::vector<std::byte> expected;
  for (std::size_t row = 0; row < length; ++row) {
    const std::size_t cells = size_at(splits, row + 1) - size_at(splits, row);
    std::ranges::copy(values.subspan(size_at(starts, row) * cell_bytes, cells * cell_bytes),
                      std::back_inserter(expected));
  }
  const Bytes out(expected.size());
  join_rows(starts, splits.data(), values, cell_bytes, out);
  expect(out.copy() == expected);

  const Ints wild(length + 1, any_bits);
  join_rows(wild.first(length), wild.data(), values, cell_bytes, out);
}

void test_partition_ragged(std::size_t length) {
  const std::size_t cell_bytes = 1 + below(5);
  const Ints ids(length, [] { return below(3) - 1; });
  const Ints splits(length + 1);
  fill_splits(splits, 0, 21);
  const std::size_t total = size_at(splits, length);
  const Bytes values((total * cell_bytes) + kRowOverrun, any_bits);
  const Exact<std::uint32_t> rows(2);
  const Exact<std::uint32_t> cells(2);
  count_cells(ids, splits.data(), total, rows.data(), cells);

  const std::array<Bytes, 2> parts = {Bytes((cells[0] * cell_bytes) + kRowOverrun),
                                      Bytes((cells[1] * cell_bytes) + kRowOverrun)};
  const std::array<Ints, 2> part_splits = {Ints(rows[0]), Ints(rows[1])};
  std::array cell_cursors = {parts[0].data(), parts[1].data()};
  std::array split_cursors = {part_splits[0].data(), part_splits[1].data()};
  std::array<std::int32_t, 2> ends{};
  partition_ragged(ids, splits.data(), values.first(total * cell_bytes), cell_bytes,
                   {cell_cursors.data(), split_cursors.data(), ends.data()});

  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::vector<std::byte> expected;
    std::vector<std::int32_t> expected_splits;
    for (std::size_t row = 0; row < length; ++row) {
      if (size_at(ids, row) != part) continue;
      expected.insert(expected.end(), &values[size_at(splits, row) * cell_bytes],
                      &values[size_at(splits, row + 1) * cell_bytes]);
      expected_splits.push_back(static_cast<std::int32_t>(expected.size() / cell_bytes));
    }
    expect(std::ranges::equal(parts[part].first(cells[part] * cell_bytes), expected));
    expect(part_splits[part].copy() == expected_splits);
  }
}

void test_pad_rows(std::size_t length) {
  check_padding(length % 8, 1 + below(5), {below(24), below(2) == 0, below(2) == 0});
}

const Suite kRouting("rows: routing", test_routing);
const Suite kIdBits("rows: id bits", test_id_bits);
const Suite kScatterRows("rows: scatter rows", test_scatter_rows);
const Suite kGatherRows("rows: gather rows", test_gather_rows);
const Suite kJoinRows("rows: join rows", test_join_rows);
const Suite kPartitionRagged("rows: partition ragged", test_partition_ragged);
const Suite kPadRows("rows: pad rows", test_pad_rows);

}  // namespace
}  // namespace tensorcut::test
