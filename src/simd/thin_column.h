// Moving a thin column, such as one channel of an image, between rows and a packed run.
#pragma once

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "simd/four.h"

namespace tensorcut::simd {

// `run` bytes at the start of each of `rows` rows that are `stride` bytes apart. One step moves as
// many rows as one packed vector holds; those rows span two to four vectors.
class ThinColumn {
 public:
  ThinColumn(std::size_t rows, std::size_t run, std::size_t stride)
      : run_(run), stride_(stride), rows_per_step_(std::bit_floor(kVectorBytes / run)) {
    // A step touches whole vectors on both sides, so the last rows are left to the caller.
    const std::size_t spare_rows = 2 * rows_per_step_;
    const bool whole_vectors = rows_per_step_ * stride % kVectorBytes == 0;
    if (rows_per_step_ >= 2 && whole_vectors && rows > spare_rows) {
      vectors_ = rows_per_step_ * stride / kVectorBytes;
      steps_ = (rows - spare_rows) / rows_per_step_;
    }
  }

  // Both return the number of rows they moved, which is 0 for a layout they do not suit.
  std::size_t pack(std::byte* packed, const std::byte* strided) const {
    return with_vector_count([=, this]<std::size_t kVectors>() {
      pack_steps(packed, strided, make_swizzles<kVectors>(true), steps_, rows_per_step_ * run_);
    });
  }

  // Rewrites the bytes between the runs with the values they had.
  std::size_t spread(std::byte* strided, const std::byte* packed) const {
    return with_vector_count([=, this]<std::size_t kVectors>() {
      spread_steps(strided, packed, make_swizzles<kVectors>(false), steps_, rows_per_step_ * run_);
    });
  }

 private:
  template <std::size_t kVectors>
  static void pack_steps(std::byte* packed, const std::byte* strided,
                         std::array<v128_t, kVectors> swizzles, std::size_t steps,
                         std::size_t packed_step) {
    for (; steps > 0; --steps, packed += packed_step) {
      v128_t bytes{};
#pragma unroll
      for (const v128_t swizzle : swizzles) {
        bytes |= wasm_i8x16_swizzle(wasm_v128_load(strided), swizzle);
        strided += kVectorBytes;
      }
      wasm_v128_store(packed, bytes);
    }
  }

  template <std::size_t kVectors>
  static void spread_steps(std::byte* strided, const std::byte* packed,
                           std::array<v128_t, kVectors> swizzles, std::size_t steps,
                           std::size_t packed_step) {
    for (; steps > 0; --steps, packed += packed_step) {
      const v128_t bytes = wasm_v128_load(packed);
#pragma unroll
      for (const v128_t swizzle : swizzles) {
        const v128_t others = wasm_v128_load(strided) & wasm_i8x16_lt(swizzle, v128_t{});
        wasm_v128_store(strided, others | wasm_i8x16_swizzle(bytes, swizzle));
        strided += kVectorBytes;
      }
    }
  }

  template <class Loop>
  [[nodiscard]] std::size_t with_vector_count(Loop loop) const {
    switch (vectors_) {
      case 1: loop.template operator()<1>(); break;
      case 2: loop.template operator()<2>(); break;
      case 3: loop.template operator()<3>(); break;
      case 4: loop.template operator()<4>(); break;
      default: return 0;
    }
    return steps_ * rows_per_step_;
  }

  // One swizzle for each strided vector of a step. A negative index selects zero.
  template <std::size_t kVectors>
  [[nodiscard]] std::array<v128_t, kVectors> make_swizzles(bool packing) const {
    std::array<std::int8_t, kVectors * kVectorBytes> indices;
    write_indices(indices, packing);
    return std::bit_cast<std::array<v128_t, kVectors>>(indices);
  }

  [[gnu::noinline]] void write_indices(std::span<std::int8_t> indices, bool packing) const {
    for (std::int8_t& index : indices) index = -1;
    for (std::size_t packed = 0; packed < rows_per_step_ * run_; ++packed) {
      const std::size_t strided = (packed / run_ * stride_) + (packed % run_);
      const std::size_t lane = strided % kVectorBytes;
      if (packing) {
        indices[strided - lane + packed] = static_cast<std::int8_t>(lane);
      } else {
        indices[strided] = static_cast<std::int8_t>(packed);
      }
    }
  }

  std::size_t run_;
  std::size_t stride_;
  std::size_t rows_per_step_;
  std::size_t vectors_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace tensorcut::simd
