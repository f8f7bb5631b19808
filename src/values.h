// Runs of numbers whose type is known only at run time.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace tensorcut {

// The dtypes that kernels compute with. Kernels that only move data take bytes instead.
enum class DType : std::uint8_t {
  kBool,
  kInt8,
  kUint8,
  kInt16,
  kUint16,
  kFloat16,
  kBfloat16,
  kInt32,
  kUint32,
  kFloat32,
  kInt64,
  kUint64,
  kFloat64,
};

constexpr std::size_t width_of(DType dtype) {
  if (dtype >= DType::kInt64) return 8;
  if (dtype >= DType::kInt32) return 4;
  return dtype >= DType::kInt16 ? 2 : 1;
}

constexpr bool is_float(DType dtype) {
  return dtype == DType::kFloat16 || dtype == DType::kBfloat16 || dtype == DType::kFloat32 ||
         dtype == DType::kFloat64;
}

constexpr bool is_long(DType dtype) { return dtype == DType::kInt64 || dtype == DType::kUint64; }

// Whether every value of the dtype is also an int32.
constexpr bool fits_int32(DType dtype) { return !is_float(dtype) && dtype <= DType::kInt32; }

// Kernels that make several passes make them over this many elements at a time, so that what one
// pass leaves for the next stays in the first-level cache.
inline constexpr std::size_t kChunk = 512;

template <class Void>
struct BasicValues {
  DType dtype;
  Void* data;
  std::size_t size;  // in elements

  template <class T>
  [[nodiscard]] auto as() const {
    using Element = std::conditional_t<std::is_const_v<Void>, const T, T>;
    return std::span<Element>(static_cast<Element*>(data), size);
  }

  // Up to `most` elements from `start` on.
  [[nodiscard]] BasicValues slice(std::size_t start, std::size_t most) const {
    assert(start <= size);
    const std::size_t left = size - start;
    return {dtype, as<std::byte>().data() + (start * width_of(dtype)), left < most ? left : most};
  }
};

using Values = BasicValues<const void>;
using MutableValues = BasicValues<void>;

}  // namespace tensorcut
