// Partitioning rows of 4 or 8 bytes into two parts, and stitching them back, a vector at a time.
// Each id is one bit, the first in the lowest bit of a byte.
#pragma once

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "simd/bytes.h"
#include "simd/four.h"

namespace tensorcut::simd {

// For one pattern of ids in a vector: the swizzles that pack each part's rows to the front, and
// those that spread them out again.
struct alignas(kVectorBytes) TwoWaySwizzles {
  using Swizzle = std::array<std::uint8_t, kVectorBytes>;
  std::array<Swizzle, 2> pack;
  std::array<Swizzle, 2> spread;
};

template <std::size_t kRowBytes>
inline constexpr auto kTwoWaySwizzles = [] {
  constexpr std::uint8_t kZero = 0x80;  // any index past 15 selects zero
  std::array<TwoWaySwizzles, 1U << (kVectorBytes / kRowBytes)> table{};
  for (std::size_t pattern = 0; pattern < table.size(); ++pattern) {
    std::array<std::uint8_t, 2> filled{};
    for (std::uint8_t byte = 0; byte < kVectorBytes; ++byte) {
      const std::size_t part = (pattern >> (byte / kRowBytes)) & 1U;
      table[pattern].pack[part][filled[part]] = byte;
      table[pattern].spread[part][byte] = filled[part]++;
      table[pattern].spread[1 - part][byte] = kZero;
    }
  }
  return table;
}();

// Sets bit i of `bits` to id i. Returns how many ids it handled, a multiple of 8.
inline std::size_t pack_bits(std::span<const std::int32_t> ids, std::uint8_t* bits) {
  std::size_t at = 0;
  for (; at + kVectorBytes <= ids.size(); at += kVectorBytes) {
    const v128_t top_bits = wasm_i16x8_shl(narrow_to_bytes(&ids[at]), 7);
    const auto sixteen = static_cast<std::uint16_t>(wasm_i8x16_bitmask(top_bits));
    std::memcpy(bits + (at / 8), &sixteen, sizeof sixteen);
  }
  return at;
}

// The next row in first order, and the next row of each part.
struct TwoWayCursors {
  std::byte* rows;
  std::byte* zeros;
  std::byte* ones;
};

// Calls `move(cursors, swizzles)` for each vector of rows, eight rows for each byte of `bits`.
template <std::size_t kRowBytes, class Move>
TwoWayCursors for_each_vector(std::span<const std::uint8_t> bits, TwoWayCursors at, Move move) {
  constexpr std::size_t kRows = kVectorBytes / kRowBytes;
  for (const std::uint32_t eight : bits) {
#pragma unroll
    for (std::size_t row = 0; row < 8; row += kRows) {
      const std::uint32_t pattern = (eight >> row) & ((1U << kRows) - 1);
      move(at, kTwoWaySwizzles<kRowBytes>[pattern]);
      const std::size_t one_bytes = static_cast<std::size_t>(std::popcount(pattern)) * kRowBytes;
      at = {at.rows + kVectorBytes, at.zeros + kVectorBytes - one_bytes, at.ones + one_bytes};
    }
  }
  return at;
}

inline v128_t swizzle(v128_t bytes, const TwoWaySwizzles::Swizzle& indices) {
  return wasm_i8x16_swizzle(bytes, wasm_v128_load(indices.data()));
}

// Stores whole vectors, so it writes past the cursors, but never past the room for all rows.
template <std::size_t kRowBytes>
TwoWayCursors partition_two(std::span<const std::uint8_t> bits, TwoWayCursors start) {
  return for_each_vector<kRowBytes>(bits, start, [](TwoWayCursors at, const auto& swizzles) {
    const v128_t mixed = wasm_v128_load(at.rows);
    const v128_t zeros = swizzle(mixed, swizzles.pack[0]);
    const v128_t ones = swizzle(mixed, swizzles.pack[1]);
    wasm_v128_store(at.zeros, zeros);
    wasm_v128_store(at.ones, ones);
  });
}

// Loads whole vectors, so it reads past the cursors, but never past the room for all rows.
template <std::size_t kRowBytes>
TwoWayCursors stitch_two(std::span<const std::uint8_t> bits, TwoWayCursors start) {
  return for_each_vector<kRowBytes>(bits, start, [](TwoWayCursors at, const auto& swizzles) {
    wasm_v128_store(at.rows, swizzle(wasm_v128_load(at.zeros), swizzles.spread[0]) |
                                 swizzle(wasm_v128_load(at.ones), swizzles.spread[1]));
  });
}

}  // namespace tensorcut::simd
