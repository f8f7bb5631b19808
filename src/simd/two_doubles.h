// One vector of doubles, for kernels that have too much state to keep four lanes in registers.
#pragma once

#include <wasm_simd128.h>

#include <bit>

#include "simd/four.h"

namespace tensorcut::simd {

using Double2 [[gnu::vector_size(kVectorBytes)]] = double;

inline Double2 load_two(const double* source) {
  return std::bit_cast<Double2>(wasm_v128_load(source));
}

inline void store_two(double* target, Double2 lanes) {
  wasm_v128_store(target, std::bit_cast<v128_t>(lanes));
}

// One value in both lanes.
inline Double2 load_twice(const double* source) {
  return std::bit_cast<Double2>(wasm_v128_load64_splat(source));
}

inline Double2 load_twice(const float* source) {
  return std::bit_cast<Double2>(wasm_f64x2_promote_low_f32x4(wasm_v128_load32_splat(source)));
}

inline Double2 first_lanes(Double2 a, Double2 b) { return __builtin_shufflevector(a, b, 0, 2); }

}  // namespace tensorcut::simd
