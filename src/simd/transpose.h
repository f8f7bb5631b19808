// Transposes in registers: square tiles, and a few interleaved channels to planes and back.
#pragma once

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "simd/four.h"

namespace tensorcut::simd {

// The vectors of a square tile whose elements are `kWidth` bytes wide.
template <std::size_t kWidth>
using Tile = std::array<v128_t, kVectorBytes / kWidth>;

// Takes elements from `a` and `b` in turn.
template <std::size_t kWidth>
Halves zip(v128_t a, v128_t b) {
  if constexpr (kWidth == 1) {
    return {wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
            wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)};
  } else if constexpr (kWidth == 2) {
    return {wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
            wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15)};
  } else {
    return {wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)};
  }
}

// Zipping the upper rows with the lower ones moves one bit of each element's row into its column.
template <std::size_t kWidth>
[[gnu::always_inline]] inline Tile<kWidth> zip_halves(const Tile<kWidth>& rows) {
  constexpr std::size_t kHalf = kVectorBytes / kWidth / 2;
  Tile<kWidth> zipped;
#pragma unroll
  for (std::size_t row = 0; row < kHalf; ++row) {
    const auto [low, high] = zip<kWidth>(rows[row], rows[row + kHalf]);
    zipped[2 * row] = low;
    zipped[(2 * row) + 1] = high;
  }
  return zipped;
}

template <std::size_t kWidth>
[[gnu::always_inline]] inline Tile<kWidth> transposed(Tile<kWidth> rows) {
  if constexpr (kWidth == 4) return zip_halves<4>(zip_halves<4>(rows));
  for (std::size_t side = rows.size(); side > 1; side /= 2) rows = zip_halves<kWidth>(rows);
  return rows;
}

// Strides are the bytes from one row of the tile to the next.
template <std::size_t kWidth>
void transpose_tile(std::byte* target, std::ptrdiff_t target_stride, const std::byte* source,
                    std::ptrdiff_t source_stride) {
  Tile<kWidth> rows;
#pragma unroll
  for (v128_t& row : rows) {
    row = wasm_v128_load(source);
    source += source_stride;
  }
#pragma unroll
  for (const v128_t row : transposed<kWidth>(rows)) {
    wasm_v128_store(target, row);
    target += target_stride;
  }
}

// Pixels of two to four channels, each 1, 2 or 4 bytes wide. A swizzle sorts a few pixels into a
// word for each channel, and a transpose of four such vectors gives a vector of each plane.
class Channels {
 public:
  static constexpr std::size_t kMost = 4;

  // `plane_stride` is the bytes from one plane to the next.
  Channels(std::size_t pixels, std::size_t count, std::size_t width, std::ptrdiff_t plane_stride)
      : count_(count),
        width_(width),
        plane_stride_(plane_stride),
        steps_(steps_for(pixels * width, count)) {}

  // Both return the number of pixels that they moved. The caller moves the rest, afterwards.
  std::size_t to_planes(std::byte* planes, const std::byte* pixels) const {
    const v128_t swizzle = make_swizzle(true);
    const auto [count, stride] = std::pair(count_, plane_stride_);
    for (const std::byte* end = planes + (steps_ * kVectorBytes); planes != end;
         planes += kVectorBytes) {
      Tile<4> words;
#pragma unroll
      for (v128_t& vector : words) {
        vector = wasm_i8x16_swizzle(wasm_v128_load(pixels), swizzle);
        pixels += 4 * count;
      }
      words = transposed<4>(words);
      wasm_v128_store(planes, words[0]);
      wasm_v128_store(planes + stride, words[1]);
      if (count > 2) wasm_v128_store(planes + (2 * stride), words[2]);
      if (count > 3) wasm_v128_store(planes + (3 * stride), words[3]);
    }
    return steps_ * kVectorBytes / width_;
  }

  std::size_t from_planes(std::byte* pixels, const std::byte* planes) const {
    const v128_t swizzle = make_swizzle(false);
    const auto [count, stride] = std::pair(count_, plane_stride_);
    // A channel that is not there reads the first plane, and the swizzle drops it.
    const std::ptrdiff_t third = count > 2 ? 2 * stride : 0;
    const std::ptrdiff_t fourth = count > 3 ? 3 * stride : 0;
    for (const std::byte* end = planes + (steps_ * kVectorBytes); planes != end;
         planes += kVectorBytes) {
      const Tile<4> words = {wasm_v128_load(planes), wasm_v128_load(planes + stride),
                             wasm_v128_load(planes + third), wasm_v128_load(planes + fourth)};
#pragma unroll
      for (const v128_t vector : transposed<4>(words)) {
        wasm_v128_store(pixels, wasm_i8x16_swizzle(vector, swizzle));
        pixels += 4 * count;
      }
    }
    return steps_ * kVectorBytes / width_;
  }

 private:
  // With fewer than four channels, a step's last vector reaches into the pixels of the next.
  static std::size_t steps_for(std::size_t plane_bytes, std::size_t count) {
    const std::size_t whole = plane_bytes / kVectorBytes;
    return count < kMost && whole > 0 ? whole - 1 : whole;
  }

  [[nodiscard, gnu::noinline]] v128_t make_swizzle(bool to_words) const {
    std::array<std::uint8_t, kVectorBytes> indices{};
    for (std::size_t in_words = 0; in_words < 4 * count_; ++in_words) {
      const std::size_t channel = in_words / 4;
      const std::size_t byte = in_words & (width_ - 1);
      const std::size_t in_pixels = (((in_words % 4) - byte) * count_) + (channel * width_) + byte;
      indices[to_words ? in_words : in_pixels] =
          static_cast<std::uint8_t>(to_words ? in_pixels : in_words);
    }
    return std::bit_cast<v128_t>(indices);
  }

  std::size_t count_;
  std::size_t width_;
  std::ptrdiff_t plane_stride_;
  std::size_t steps_;
};

}  // namespace tensorcut::simd
