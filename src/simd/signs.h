#pragma once

#include <wasm_simd128.h>

#include <cstdint>

#include "simd/four.h"

namespace tensorcut::simd {

// A bit for each of sixteen numbers, set where it is negative.
inline std::uint32_t negative_bits(const std::int32_t* numbers) {
  const v128_t low = wasm_i16x8_narrow_i32x4(load(numbers), load(numbers + 4));
  const v128_t high = wasm_i16x8_narrow_i32x4(load(numbers + 8), load(numbers + 12));
  return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(low, high));
}

}  // namespace tensorcut::simd
