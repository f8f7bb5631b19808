// From distinct keys to ids: a key's rank is its place among the distinct keys, in ascending order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// The rank, and the id, of what is in no group.
inline constexpr std::int32_t kNoRank = -1;

// Turns the bits of values of `dtype` into unsigned numbers that sort as the values do. Both zeros
// become one number, and so do all NaNs, which sort last. Bits above the dtype's width are ignored.
void bits_to_sortable(std::span<std::uint64_t> keys, DType dtype);

// The inverse, into values of `out.dtype`. `out` may be the memory of `keys`.
void sortable_to_values(const std::uint64_t* keys, MutableValues out);

// Gives each key its rank, leaves the distinct keys in order at the start of `keys`, and returns
// their number. `scratch` is twice as long as `keys`.
std::size_t rank_by_sorting(std::span<std::uint64_t> keys, std::span<std::uint64_t> scratch,
                            std::int32_t* ranks);

// The next three take a table with an entry for each key from `lowest` on. Another thread may
// change keys between two passes, so a key outside the table is taken as its last entry.

// Sets the entry of each key to 1. Returns how many of those were 0.
std::size_t mark_keys(std::span<const std::int32_t> keys, std::int32_t lowest,
                      std::span<std::int32_t> table);

// Replaces each mark by its key's rank, and lists the marked keys in `distinct`. The rest stay 0.
void rank_marks(std::span<std::int32_t> table, std::int32_t lowest, std::int32_t* distinct);

// Replaces each key by its entry.
void look_up(std::span<std::int32_t> keys, std::int32_t lowest,
             std::span<const std::int32_t> table);

// Sets the ids of rows whose `is_null` is 1 to `kNoRank`.
void drop_nulls(std::span<std::int32_t> ids, const std::uint8_t* is_null);

// Numbers pairs of ids as `outer * inner_count + inner`, or `kNoRank` where either is that.
// `out` is int32 if it can hold them, or float64.
void pair_ids(const std::int32_t* outer, const std::int32_t* inner, std::int32_t inner_count,
              MutableValues out);

}  // namespace tensorcut
