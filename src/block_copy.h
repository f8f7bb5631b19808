// The strided block copy behind split, concat, the grid, padding and every change of layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tensorcut {

// Strides are in bytes. A source stride may be negative, to mirror, or zero, to repeat.
struct Axis {
  std::int32_t extent;
  std::int32_t target_stride;
  std::int32_t source_stride;
};

// Copies a run of `run_bytes` bytes for each index of `axes`, outermost first. Extents and
// `run_bytes` are at least 1, and the two blocks do not overlap. A transpose is fastest when the
// source is consecutive along the last axis but one, and the target along the last.
void copy_block(std::byte* target, const std::byte* source, std::span<const Axis> axes,
                std::size_t run_bytes);

}  // namespace tensorcut
