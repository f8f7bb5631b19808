#include "pixels.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "convert.h"
#include "simd/four.h"

namespace tensorcut {
namespace {

void multiply_add(std::span<double> values, const double* gains, const double* biases) {
  std::size_t at = 0;
  for (; at + 4 <= values.size(); at += 4) {
    const auto scaled = simd::load(&values[at]) * simd::load(gains + at);
    simd::store(&values[at], scaled + simd::load(biases + at));
  }
  for (; at < values.size(); ++at) values[at] = (values[at] * gains[at]) + biases[at];
}

}  // namespace

void rescale(Values in, std::span<const double> gains, const double* biases, MutableValues out) {
  std::array<double, kChunk> buffer;
  for (std::size_t start = 0; start < in.size;) {
    const std::size_t phase = start % gains.size();
    const Values chunk = in.slice(start, std::min(kChunk, gains.size() - phase));
    const std::span doubles(buffer.data(), chunk.size);
    widen(chunk, doubles.data());
    multiply_add(doubles, &gains[phase], biases + phase);
    narrow(doubles, out.slice(start, chunk.size));
    start += chunk.size;
  }
}

}  // namespace tensorcut
