// Moving rows between their first order and their parts. No two buffers overlap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tensorcut {

enum class Direction : std::uint8_t { kPartition, kStitch };

// A part's buffer: the room that is left for partitioning, or the rows that are left for stitching.
struct Region {
  std::byte* next;
  std::byte* end;
};

// Moves row i of `rows` to, or from, `regions[ids[i]]`. Stops right after a row that uses up its
// region, for the caller to renew it, and returns the number of rows moved. `Id` is uint8 or int32.
template <class Id>
std::size_t route_rows(Direction direction, std::span<const Id> ids, std::byte* rows,
                       std::size_t row_bytes, Region* regions);

// Packs ids of 0 and 1 into bits, the first in the lowest bit, and the last byte filled with zeros.
void pack_bits(std::span<const std::int32_t> ids, std::uint8_t* bits);

std::size_t count_bits(std::span<const std::uint8_t> bits);

// Moves each row to, or from, `zeros` or `ones` by its bit. Each is as large as `rows`.
void route_two(Direction direction, const std::uint8_t* bits, std::span<std::byte> rows,
               std::size_t row_bytes, std::byte* zeros, std::byte* ones);

// Copies row i to row `indices[i] - first` of `out`, in order. Skips a row that falls outside it.
void scatter_rows(std::span<const std::int32_t> indices, const std::byte* rows,
                  std::size_t row_bytes, std::int32_t first, std::span<std::byte> out);

}  // namespace tensorcut
