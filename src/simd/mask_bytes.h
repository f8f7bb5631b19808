// Turns the masks that comparisons give into the bytes of a bool tensor.
#pragma once

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstdint>

#include "simd/four.h"

namespace tensorcut::simd {

inline void fill_vector(std::uint8_t* target, std::uint8_t byte) {
  wasm_v128_store(target, wasm_u8x16_splat(byte));
}

// Makes each of 16 bytes 1 if it was not 0 and its lane of `masks` is set, and else 0.
inline void keep_mask_bytes(std::uint8_t* target, const std::array<Int4, 4>& masks) {
  const auto pair = [&](std::size_t first) {
    return wasm_i16x8_narrow_i32x4(std::bit_cast<v128_t>(masks[first]),
                                   std::bit_cast<v128_t>(masks[first + 1]));
  };
  const v128_t ones = wasm_u8x16_min(wasm_v128_load(target), wasm_u8x16_const_splat(1));
  wasm_v128_store(target, wasm_v128_and(wasm_i8x16_narrow_i16x8(pair(0), pair(2)), ones));
}

}  // namespace tensorcut::simd
