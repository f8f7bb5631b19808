// Partitioning rows of up to 8 bytes into two parts, and stitching them back, a vector at a time.
// Each id is one bit, the first in the lowest bit of a byte.
#pragma once

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "simd/four.h"

namespace tensorcut::simd {

// The next row in first order, and the next row of each part.
struct TwoWayCursors {
  std::byte* rows;
  std::byte* zeros;
  std::byte* ones;
};

// For one pattern of ids in a vector: each part's swizzle, and how far its cursor then moves.
struct alignas(4 * kVectorBytes) TwoWayStep {
  std::array<std::array<std::uint8_t, kVectorBytes>, 2> swizzles;
  std::array<std::size_t, 2> bytes;
};

// The swizzles pack each part's rows to the front of a vector, or `spread` them out again.
[[gnu::noinline]] inline void fill_steps(std::span<TwoWayStep> steps, std::size_t row_bytes,
                                         bool spread) {
  constexpr std::uint8_t kZero = 0x80;  // any index past 15 selects zero
  const auto rows = static_cast<std::size_t>(std::countr_zero(steps.size()));
  for (std::size_t pattern = 0; pattern < steps.size(); ++pattern) {
    TwoWayStep& step = steps[pattern];
    for (auto& swizzle : step.swizzles) wasm_v128_store(swizzle.data(), wasm_u8x16_splat(kZero));
    step.bytes = {};
    for (std::size_t row = 0, mixed = 0; row < rows; ++row) {
      const std::size_t part = (pattern >> row) & 1U;
      for (const std::size_t end = mixed + row_bytes; mixed < end; ++mixed) {
        const std::size_t packed = step.bytes[part]++;
        step.swizzles[part][spread ? mixed : packed] =
            static_cast<std::uint8_t>(spread ? packed : mixed);
      }
    }
  }
}

// Moves eight rows for each byte of `bits`, `kRows` to a vector: into the parts, or with `kSpread`
// out of them. It loads and stores whole vectors, so it reaches up to a vector past each cursor.
template <bool kSpread, std::size_t kRows>
TwoWayCursors route_two(std::span<const std::uint8_t> bits, std::size_t row_bytes,
                        TwoWayCursors at) {
  std::array<TwoWayStep, 1U << kRows> steps;
  fill_steps(steps, row_bytes, kSpread);
  for (const std::uint32_t eight : bits) {
#pragma unroll
    for (std::size_t row = 0; row < 8; row += kRows) {
      const TwoWayStep& step = steps[(eight >> row) % steps.size()];
      const v128_t for_zeros = wasm_v128_load(step.swizzles[0].data());
      const v128_t for_ones = wasm_v128_load(step.swizzles[1].data());
      const TwoWayCursors next = {at.rows + (kRows * row_bytes), at.zeros + step.bytes[0],
                                  at.ones + step.bytes[1]};
      if constexpr (kSpread) {
        wasm_v128_store(at.rows, wasm_i8x16_swizzle(wasm_v128_load(at.zeros), for_zeros) |
                                     wasm_i8x16_swizzle(wasm_v128_load(at.ones), for_ones));
      } else {
        const v128_t mixed = wasm_v128_load(at.rows);
        wasm_v128_store(at.zeros, wasm_i8x16_swizzle(mixed, for_zeros));
        wasm_v128_store(at.ones, wasm_i8x16_swizzle(mixed, for_ones));
      }
      at = next;
    }
  }
  return at;
}

}  // namespace tensorcut::simd
