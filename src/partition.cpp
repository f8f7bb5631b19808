#include "partition.h"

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
  return with_row_copy(row_bytes, [=](auto copy) {
    std::byte* row = rows;
    for (const Id* id = ids.data(); id != ids.data() + ids.size(); ++id, row += copy.bytes) {
      Region& region = regions[*id];
      std::byte* const slot = region.next;
      region.next = slot + copy.bytes;
      move_row<kDirection>(copy, row, slot);
      if (slot + copy.bytes == region.end) return static_cast<std::size_t>(id + 1 - ids.data());
    }
    return ids.size();
  });
}

template <std::size_t kRowBytes>
std::size_t route_two_vectors(Direction direction, std::span<const std::uint8_t> ids,
                              std::byte* rows, std::byte*& zeros, std::byte*& ones) {
  return direction == Direction::kPartition ? simd::partition_two<kRowBytes>(ids, rows, zeros, ones)
                                            : simd::stitch_two<kRowBytes>(ids, rows, zeros, ones);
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

void route_two(Direction direction, std::span<const std::uint8_t> ids, std::byte* rows,
               std::size_t row_bytes, std::byte* zeros, std::byte* ones) {
  std::size_t done = 0;
  if (row_bytes == 4) done = route_two_vectors<4>(direction, ids, rows, zeros, ones);
  if (row_bytes == 8) done = route_two_vectors<8>(direction, ids, rows, zeros, ones);
  std::array<Region, 2> endless = {{{zeros, nullptr}, {ones, nullptr}}};
  route_rows(direction, ids.subspan(done), rows + (done * row_bytes), row_bytes, endless.data());
}

void scatter_rows(std::span<const std::int32_t> indices, const std::byte* rows,
                  std::size_t row_bytes, std::int32_t first, std::span<std::byte> out) {
  const std::size_t out_rows = out.size() / row_bytes;
  with_row_copy(row_bytes, [=](auto copy) {
    const std::byte* row = rows;
    for (const std::int32_t index : indices) {
      const std::size_t place = static_cast<std::size_t>(index) - static_cast<std::size_t>(first);
      if (place < out_rows) copy(&out[place * copy.bytes], row);
      row += copy.bytes;
    }
  });
}

}  // namespace tensorcut
