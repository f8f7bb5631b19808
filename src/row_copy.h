// Copying rows of a few bytes. `memcpy` of a length known only at run time is a slow call out of
// WebAssembly, so a loop over rows is compiled once for each class of width.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstring>

#include "simd/four.h"

namespace tensorcut {

template <std::size_t kBytes>
struct ExactRow {
  static constexpr std::size_t bytes = kBytes;

  void operator()(std::byte* target, const std::byte* source) const {
    std::memcpy(target, source, kBytes);
  }
};

// Two moves, from each end of a row that is one to two moves wide.
template <std::size_t kMove>
struct ShortRow {
  std::size_t bytes;

  void operator()(std::byte* target, const std::byte* source) const {
    std::memcpy(target, source, kMove);
    std::memcpy(target + bytes - kMove, source + bytes - kMove, kMove);
  }
};

struct LongRow {
  std::size_t bytes;

  void operator()(std::byte* target, const std::byte* source) const {
    const std::size_t last = bytes - simd::kVectorBytes;
    for (std::size_t at = 0; at < last; at += simd::kVectorBytes) {
      simd::copy_vector(target + at, source + at);
    }
    simd::copy_vector(target + last, source + last);
  }
};

// For rows that differ in width, or are too few to repay a loop of their own. They may be empty.
struct AnyRow {
  std::size_t bytes;

  void operator()(std::byte* target, const std::byte* source) const {
    if (bytes >= simd::kVectorBytes) {
      LongRow{bytes}(target, source);
    } else if (bytes >= 8) {
      ShortRow<8>{bytes}(target, source);
    } else if (bytes >= 4) {
      ShortRow<4>{bytes}(target, source);
    } else if (bytes > 0) {
      target[0] = source[0];
      target[bytes / 2] = source[bytes / 2];
      target[bytes - 1] = source[bytes - 1];
    }
  }
};

// Calls `loop(copy)`, where `copy(target, source)` moves exactly `bytes` bytes, at least one.
template <class Loop>
auto with_row_copy(std::size_t bytes, Loop loop) {
  assert(bytes > 0);
  if (bytes == 1) return loop(ExactRow<1>{});
  if (bytes < 4) return loop(ShortRow<2>{bytes});
  if (bytes == 4) return loop(ExactRow<4>{});
  if (bytes < 8) return loop(ShortRow<4>{bytes});
  if (bytes == 8) return loop(ExactRow<8>{});
  if (bytes <= 16) return loop(ShortRow<8>{bytes});
  return loop(LongRow{bytes});
}

}  // namespace tensorcut
