#include "block_copy.h"

#include <cstring>

#include "row_copy.h"
#include "simd/narrow_rows.h"

namespace tensorcut {
namespace {

// Fewer rows than this do not repay building the swizzles.
constexpr std::int32_t kFewestSwizzledRows = 128;

std::size_t swizzle_rows(std::byte* target, const std::byte* source, Axis axis,
                         std::size_t run_bytes) {
  if (axis.extent < kFewestSwizzledRows) return 0;
  const auto rows = static_cast<std::size_t>(axis.extent);
  const auto run = static_cast<std::int32_t>(run_bytes);
  if (axis.target_stride == run && axis.source_stride > run) {
    const auto stride = static_cast<std::size_t>(axis.source_stride);
    return simd::NarrowRows(rows, run_bytes, stride).pack(target, source);
  }
  if (axis.source_stride == run && axis.target_stride > run) {
    const auto stride = static_cast<std::size_t>(axis.target_stride);
    return simd::NarrowRows(rows, run_bytes, stride).spread(target, source);
  }
  return 0;
}

void copy_rows(std::byte* target, const std::byte* source, Axis axis, std::size_t run_bytes) {
  const auto done = static_cast<std::ptrdiff_t>(swizzle_rows(target, source, axis, run_bytes));
  with_row_copy(run_bytes, [=](auto copy) {
    for (std::ptrdiff_t row = done; row < axis.extent; ++row) {
      copy(target + (row * axis.target_stride), source + (row * axis.source_stride));
    }
  });
}

}  // namespace

void copy_block(std::byte* target, const std::byte* source, std::span<const Axis> axes,
                std::size_t run_bytes) {
  if (axes.empty()) {
    std::memcpy(target, source, run_bytes);
  } else if (axes.size() == 1) {
    copy_rows(target, source, axes.front(), run_bytes);
  } else {
    const Axis outer = axes.front();
    for (std::ptrdiff_t index = 0; index < outer.extent; ++index) {
      copy_block(target + (index * outer.target_stride), source + (index * outer.source_stride),
                 axes.subspan(1), run_bytes);
    }
  }
}

}  // namespace tensorcut
