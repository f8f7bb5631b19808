// Loads that widen four elements, and stores that narrow them.
#pragma once

#include <wasm_simd128.h>

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "simd/four.h"

namespace tensorcut::simd {

enum class Float16 : std::uint16_t {};
enum class Bfloat16 : std::uint16_t {};

// Four integers of at most 32 bits, extended by their own signedness.
template <class T>
Int4 load_words(const T* source) {
  if constexpr (sizeof(T) == 4) {
    return wasm_v128_load(source);
  } else if constexpr (sizeof(T) == 2) {
    return std::is_signed_v<T> ? wasm_i32x4_load16x4(source) : wasm_u32x4_load16x4(source);
  } else if constexpr (std::is_signed_v<T>) {
    return wasm_i32x4_extend_low_i16x8(wasm_i16x8_extend_low_i8x16(wasm_v128_load32_zero(source)));
  } else {
    return wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(source)));
  }
}

// Stores the low bits of each lane.
template <class T>
void store_words(T* target, Int4 words) {
  if constexpr (sizeof(T) == 4) {
    wasm_v128_store(target, words);
  } else if constexpr (sizeof(T) == 2) {
    wasm_v128_store64_lane(target, wasm_i16x8_shuffle(words, words, 0, 2, 4, 6, 0, 2, 4, 6), 0);
  } else {
    const v128_t bytes =
        wasm_i8x16_shuffle(words, words, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
    wasm_v128_store32_lane(target, bytes, 0);
  }
}

inline Float4 float16_to_float(Int4 bits) {
  const Int4 magnitude = bits & 0x7fff;
  // Multiplying moves the exponent's bias from 15 to 127, and normalises subnormal numbers.
  const auto finite = std::bit_cast<Int4>(std::bit_cast<Float4>(magnitude << 13) * 0x1p112F);
  const Int4 not_finite = (magnitude >= 0x7c00) & 0x7f800000;
  return std::bit_cast<Float4>(finite | not_finite | wasm_i32x4_shl(bits & 0x8000, 16));
}

inline Float4 to_floats(Double4 lanes) {
  const auto [low, high] = halves(lanes);
  return std::bit_cast<Float4>(wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low),
                                                  wasm_f32x4_demote_f64x2_zero(high), 0, 2));
}

// Rounds once, to nearest.
template <class T>
Float4 load_floats(const T* source) {
  if constexpr (std::is_same_v<T, Float16>) {
    return float16_to_float(load_words(source));
  } else if constexpr (std::is_same_v<T, Bfloat16>) {
    return std::bit_cast<Float4>(wasm_i32x4_shl(load_words(source), 16));
  } else if constexpr (std::is_same_v<T, double>) {
    return to_floats(load(source));
  } else if constexpr (sizeof(T) < 4) {
    return std::bit_cast<Float4>(wasm_f32x4_convert_i32x4(load_words(source)));
  } else {
    return __builtin_convertvector(load(source), Float4);
  }
}

inline v128_t upper_half(v128_t lanes) { return wasm_i64x2_shuffle(lanes, lanes, 1, 1); }

template <class T>
Double4 load_doubles(const T* source) {
  if constexpr (sizeof(T) == 8) {
    return __builtin_convertvector(load(source), Double4);
  } else if constexpr (std::is_same_v<T, std::uint32_t>) {
    const Int4 words = load_words(source);
    return join<double>(wasm_f64x2_convert_low_u32x4(words),
                        wasm_f64x2_convert_low_u32x4(upper_half(words)));
  } else if constexpr (std::is_integral_v<T>) {
    const Int4 words = load_words(source);
    return join<double>(wasm_f64x2_convert_low_i32x4(words),
                        wasm_f64x2_convert_low_i32x4(upper_half(words)));
  } else {
    const auto floats = std::bit_cast<v128_t>(load_floats(source));
    return join<double>(wasm_f64x2_promote_low_f32x4(floats),
                        wasm_f64x2_promote_low_f32x4(upper_half(floats)));
  }
}

// Rounds to the nearest integer, ties to even, for magnitudes below 2^22 (float) or 2^32 (double).
// Adding a large power of two leaves the integer in the low bits; that is several times as fast as
// the saturating conversion instructions.
inline Int4 round_to_words(Float4 lanes) {
  constexpr float kShift = 0x1.8p23F;
  return std::bit_cast<Int4>(lanes + kShift) - std::bit_cast<std::int32_t>(kShift);
}

inline Int4 round_to_words(Double4 lanes) { return low_words(lanes + 0x1.8p52); }

// Rounds to nearest, ties to even. Integers, of at most 32 bits, saturate and take NaN as 0.
template <class T>
void store_rounded(T* target, Double4 lanes) {
  if constexpr (std::is_same_v<T, double>) {
    store(target, lanes);
  } else if constexpr (std::is_same_v<T, float>) {
    store(target, to_floats(lanes));
  } else {
    if constexpr (std::is_signed_v<T>) lanes = lanes == lanes ? lanes : Double4{};
    const auto clamp = [](v128_t two) {
      const v128_t lowest = wasm_f64x2_splat(std::numeric_limits<T>::min());
      const v128_t highest = wasm_f64x2_splat(std::numeric_limits<T>::max());
      return wasm_f64x2_pmin(highest, wasm_f64x2_pmax(lowest, two));
    };
    const auto [low, high] = halves(lanes);
    store_words(target, round_to_words(join<double>(clamp(low), clamp(high))));
  }
}

}  // namespace tensorcut::simd
