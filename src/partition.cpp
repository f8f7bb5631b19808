#include "partition.h"

#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "row_copy.h"
#include "simd/two_way.h"

namespace tensorcut {
namespace {

template <Direction kDirection, class Copy>
void move_row(Copy copy, std::byte* in_order, std::byte* in_part) {
  if constexpr (kDirection == Direction::kPartition) {
    copy(in_part, in_order);
  } else {
    copy(in_order, in_part);
  }
}

template <Direction kDirection, class Id>
std::size_t route_many(std::span<const Id> ids, std::byte* rows, std::size_t row_bytes,
                       Region* regions) {
  return with_row_copy(row_bytes, [=]<class Copy>(Copy copy) {
    std::size_t moved = 0;
    const auto uses_up_region = [&](std::size_t id) {
      const Region before = regions[id];
      regions[id].next = before.next + copy.bytes;
      move_row<kDirection>(copy, rows + (moved++ * copy.bytes), before.next);
      return before.next + copy.bytes == before.end;
    };
    // With several ids in a register, a processor sees early which cursors are the same. Loaded
    // one by one, it guesses, and with few parts the wrong guesses cost more than the work.
    if constexpr (sizeof(Id) == 1 && !std::is_same_v<Copy, LongRow>) {
      for (std::uint32_t four = 0; moved + sizeof four <= ids.size();) {
        std::memcpy(&four, &ids[moved], sizeof four);
#pragma unroll
        for (std::size_t byte = 0; byte < sizeof four; ++byte) {
          if (uses_up_region((four >> (8 * byte)) & 0xFFU)) return moved;
        }
      }
    }
    while (moved < ids.size()) {
      if (uses_up_region(static_cast<std::size_t>(ids[moved]))) break;
    }
    return moved;
  });
}

template <Direction kDirection>
void route_two_ways(const std::uint8_t* bits, std::size_t count, std::size_t row_bytes,
                    simd::TwoWayCursors start) {
  const std::size_t whole_bytes = row_bytes == 4 || row_bytes == 8 ? count / 8 : 0;
  const std::span whole(bits, whole_bytes);
  if constexpr (kDirection == Direction::kPartition) {
    start = row_bytes == 4 ? simd::partition_two<4>(whole, start)
                           : simd::partition_two<8>(whole, start);
  } else {
    start = row_bytes == 4 ? simd::stitch_two<4>(whole, start) : simd::stitch_two<8>(whole, start);
  }
  with_row_copy(row_bytes, [=](auto copy) {
    simd::TwoWayCursors at = start;
    for (std::size_t row = 8 * whole_bytes; row < count; ++row) {
      // Arithmetic, since a branch on random bits is mispredicted every other row.
      const std::size_t one = (bits[row / 8] >> (row % 8)) & 1U;
      const std::array sides = {at.zeros, at.ones};
      move_row<kDirection>(copy, at.rows, sides[one]);
      at = {at.rows + copy.bytes, at.zeros + ((1 - one) * copy.bytes),
            at.ones + (one * copy.bytes)};
    }
  });
}

}  // namespace

template <class Id>
std::size_t route_rows(Direction direction, std::span<const Id> ids, std::byte* rows,
                       std::size_t row_bytes, Region* regions) {
  return direction == Direction::kPartition
             ? route_many<Direction::kPartition>(ids, rows, row_bytes, regions)
             : route_many<Direction::kStitch>(ids, rows, row_bytes, regions);
}

template std::size_t route_rows(Direction, std::span<const std::uint8_t>, std::byte*, std::size_t,
                                Region*);
template std::size_t route_rows(Direction, std::span<const std::int32_t>, std::byte*, std::size_t,
                                Region*);

void pack_bits(std::span<const std::int32_t> ids, std::uint8_t* bits) {
  for (std::size_t at = simd::pack_bits(ids, bits); at < ids.size(); ++at) {
    const int earlier = at % 8 == 0 ? 0 : bits[at / 8];
    bits[at / 8] = static_cast<std::uint8_t>(earlier | (ids[at] << (at % 8)));
  }
}

std::size_t count_bits(std::span<const std::uint8_t> bits) {
  int count = 0;
  for (; bits.size() >= 8; bits = bits.subspan(8)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bits.data(), sizeof word);
    count += std::popcount(word);
  }
  for (const std::uint8_t byte : bits) count += std::popcount(byte);
  return static_cast<std::size_t>(count);
}

void route_two(Direction direction, const std::uint8_t* bits, std::span<std::byte> rows,
               std::size_t row_bytes, std::byte* zeros, std::byte* ones) {
  const auto route = direction == Direction::kPartition ? route_two_ways<Direction::kPartition>
                                                        : route_two_ways<Direction::kStitch>;
  route(bits, rows.size() / row_bytes, row_bytes, {rows.data(), zeros, ones});
}

void scatter_rows(std::span<const std::int32_t> indices, const std::byte* rows,
                  std::size_t row_bytes, std::int32_t first, std::span<std::byte> out) {
  const std::size_t out_rows = out.size() / row_bytes;
  std::byte* const block = out.data();
  with_row_copy(row_bytes, [=](auto copy) {
    const std::byte* row = rows;
    for (const std::int32_t index : indices) {
      const std::size_t place = static_cast<std::size_t>(index) - static_cast<std::size_t>(first);
      if (place < out_rows) copy(block + (place * copy.bytes), row);
      row += copy.bytes;
    }
  });
}

}  // namespace tensorcut
