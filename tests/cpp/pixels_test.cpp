#include <algorithm>
#include <cmath>
#include <limits>

#include "pixels.h"
#include "support.h"

namespace tensorcut::test {
namespace {

void test_rescale(std::size_t length) {
  for (const std::size_t period : {1U, 3U, 8U, 515U}) {
    const Exact<double> gains(period, [] { return 1 + small(); });
    const Exact<double> biases(period, small);
    const Exact<std::uint8_t> pixels(length, any_bits);
    const Exact<float> floats(length);
    const Exact<std::uint8_t> clamped(length);
    rescale(pixels.as(DType::kUint8), gains, biases.data(), floats.into(DType::kFloat32));
    rescale(floats.as(DType::kFloat32), gains, biases.data(), clamped.into(DType::kUint8));
    for (std::size_t i = 0; i < length; ++i) {
      const auto line = [&](double value) {
        return (value * gains[i % period]) + biases[i % period];
      };
      expect(floats[i] == line(pixels[i]) && clamped[i] == std::min(255.0, line(floats[i])));
    }
  }
}

const Suite kRescale("rescale", test_rescale);

}  // namespace
}  // namespace tensorcut::test
