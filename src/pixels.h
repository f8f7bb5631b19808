// The change of scale between pixels and a model's numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// Writes `value * gain + bias`, computed in float64 and rounded once as `narrow` does. The gains
// and as many biases repeat along the values. `in` and `out` are equally long and do not overlap.
void rescale(Values in, std::span<const double> gains, const double* biases, MutableValues out);

// A channel's values become `value * gain + bias`.
struct Line {
  double gain;
  double bias;
};

// The two that follow round as `rescale` does, and change the layout in the same pass. They work
// on whole fours of pixels. `planes` has `count` floats for each line, one plane after another.

// `pixels` has `depth` bytes each, 3 or 4, and four more bytes may be read after them.
void pixels_to_planes(const std::uint8_t* pixels, std::size_t depth, std::size_t count,
                      std::span<const Line> lines, float* planes);

// There are 1 (grey), 3 or 4 lines. Without a fourth, pixels are opaque.
void planes_to_rgba(const float* planes, std::size_t count, std::span<const Line> lines,
                    std::int32_t* pixels);

}  // namespace tensorcut
