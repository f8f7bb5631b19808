// Moving rows between their first order and their parts. No two buffers overlap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tensorcut {

enum class Direction : std::uint8_t { kPartition, kStitch };

// Replaces each id that equals `dropped` by -1.
void mark_dropped(std::span<std::int32_t> ids, std::int32_t dropped);

// Points each cursor at its part, for parts of `counts` rows that lie in `parted` in order, with
// `gap_rows` unused rows after each. `cursors` may be the memory of `counts`.
void lay_out_parts(std::span<const std::uint32_t> counts, std::size_t gap_rows,
                   std::size_t row_bytes, std::byte* parted, std::byte** cursors);

// Moves row i of `rows` to, or from, `cursors[ids[i]]`, and advances that cursor. The parts were
// laid out from the counts of these ids, so none can run over. `Id` is uint8 or uint16.
template <class Id>
void route_rows(Direction direction, std::span<const Id> ids, std::byte* rows,
                std::size_t row_bytes, std::span<std::byte*> cursors);

// A whole counting sort in one call, for a few rows. Sets `ends` to where each part ends in
// `parted`, in rows. Every id is below `ends.size()`.
void sort_few_rows(std::span<const std::int32_t> ids, const std::byte* rows, std::size_t row_bytes,
                   std::span<std::uint32_t> ends, std::byte* parted);

// Moves each row to, or from, `zeros` or `ones` by its bit. Each is as large as `rows`.
void route_two(Direction direction, const std::uint8_t* bits, std::span<std::byte> rows,
               std::size_t row_bytes, std::byte* zeros, std::byte* ones);

}  // namespace tensorcut
