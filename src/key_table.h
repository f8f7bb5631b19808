// A hash table that gives each distinct key a code: 0 for the first that it sees, and so on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// The caller keeps all three between calls. With a `count` of 0, the rest may hold anything.
struct KeyTable {
  std::span<std::int32_t> slots;  // a power of two, more than there will be keys
  std::span<std::uint64_t> keys;  // by code
  std::size_t count;
};

// Both return the new count, and need room in the table for every row to be a new key.

// Keys are bits here, of 4 or 8 bytes. `codes` does not overlap `in`.
std::size_t encode_bits(KeyTable table, Values in, std::int32_t* codes);

inline constexpr std::size_t kSpareBytes = 8;

// The string with code c is `text` from `starts[c]` up to `starts[c + 1]`. The rows to encode lie
// in `text` after the last of those, and row i takes `offsets[i + 1] - offsets[i]` bytes. After
// them, `kSpareBytes` are read and ignored.
std::size_t encode_strings(KeyTable table, std::uint8_t* text, std::int32_t* starts,
                           std::span<const std::int32_t> offsets, std::int32_t* codes);

}  // namespace tensorcut
