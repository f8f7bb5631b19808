// Partitioning rows of 4 or 8 bytes into two parts, and stitching them back, a vector at a time.
// Ids are 0 or 1. Each function advances the two cursors, and returns how many rows it handled.
#pragma once

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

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

// Calls `move(offset of a vector of rows, its swizzles)`, and advances the cursors after it.
template <std::size_t kRowBytes, class Byte, class Move>
std::size_t for_each_vector(std::span<const std::uint8_t> ids, Byte*& zeros, Byte*& ones,
                            Move move) {
  constexpr std::size_t kRows = kVectorBytes / kRowBytes;
  std::size_t at = 0;
  for (; at + kVectorBytes <= ids.size(); at += kVectorBytes) {
    const std::uint32_t bits = wasm_i8x16_bitmask(wasm_i16x8_shl(wasm_v128_load(&ids[at]), 7));
#pragma unroll
    for (std::size_t row = 0; row < kVectorBytes; row += kRows) {
      const std::uint32_t pattern = (bits >> row) & ((1U << kRows) - 1);
      move((at + row) * kRowBytes, kTwoWaySwizzles<kRowBytes>[pattern]);
      const std::size_t one_bytes = static_cast<std::size_t>(std::popcount(pattern)) * kRowBytes;
      zeros += kVectorBytes - one_bytes;
      ones += one_bytes;
    }
  }
  return at;
}

inline v128_t swizzle(v128_t bytes, const TwoWaySwizzles::Swizzle& indices) {
  return wasm_i8x16_swizzle(bytes, wasm_v128_load(indices.data()));
}

// Stores whole vectors, so it writes past the cursors, but never past the room for all rows.
template <std::size_t kRowBytes>
std::size_t partition_two(std::span<const std::uint8_t> ids, const std::byte* rows,
                          std::byte*& zeros, std::byte*& ones) {
  return for_each_vector<kRowBytes>(ids, zeros, ones,
                                    [&](std::size_t offset, const TwoWaySwizzles& swizzles) {
                                      const v128_t mixed = wasm_v128_load(rows + offset);
                                      wasm_v128_store(zeros, swizzle(mixed, swizzles.pack[0]));
                                      wasm_v128_store(ones, swizzle(mixed, swizzles.pack[1]));
                                    });
}

// Loads whole vectors, so it reads past the cursors, but never past the room for all rows.
template <std::size_t kRowBytes>
std::size_t stitch_two(std::span<const std::uint8_t> ids, std::byte* rows, std::byte*& zeros,
                       std::byte*& ones) {
  return for_each_vector<kRowBytes>(
      ids, zeros, ones, [&](std::size_t offset, const TwoWaySwizzles& swizzles) {
        wasm_v128_store(rows + offset, swizzle(wasm_v128_load(zeros), swizzles.spread[0]) |
                                           swizzle(wasm_v128_load(ones), swizzles.spread[1]));
      });
}

}  // namespace tensorcut::simd
