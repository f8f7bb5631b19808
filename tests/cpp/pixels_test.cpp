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

Line any_line() {
  const auto fraction = [] { return static_cast<double>(below(2001)) / 1000; };
  return {(fraction() + 0.001) / 255, fraction() - 1};
}

void check_planes(std::size_t count, std::size_t depth, std::size_t channels) {
  const Exact<Line> lines(channels, any_line);
  const Exact<std::uint8_t> pixels((count * depth) + 4, any_bits);
  const Exact<float> planes(count * channels);
  pixels_to_planes(pixels.data(), depth, count, lines, planes.data());
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const Line line = lines[i / count];
    const std::uint8_t byte = pixels[(i % count * depth) + (i / count)];
    expect(planes[i] == static_cast<float>((byte * line.gain) + line.bias));
  }
}

void check_rgba(std::size_t count, std::size_t channels) {
  const Exact<Line> lines(channels, any_line);
  const Exact<float> planes(count * channels, [] { return below(70000); });
  const Exact<std::int32_t> pixels(count);
  planes_to_rgba(planes.data(), count, lines, pixels.data());
  for (std::size_t i = 0; i < 4 * count; ++i) {
    const std::size_t channel = channels == 1 && i % 4 < 3 ? 0 : i % 4;
    double level = 255;
    if (channel < channels) {
      level = (planes[(channel * count) + (i / 4)] * lines[channel].gain) + lines[channel].bias;
    }
    const auto byte = (pixels[i / 4] >> (8 * (i % 4))) & 0xFF;
    expect(byte == std::nearbyint(std::clamp(level, 0.0, 255.0)));
  }
}

void test_planes(std::size_t length) {
  const std::size_t count = length / 4 * 4;
  check_planes(count, 3, 1 + below(3));
  check_planes(count, 4, 1 + below(4));
  for (const std::size_t channels : {1U, 3U, 4U}) check_rgba(count, channels);
}

const Suite kPlanes("pixel planes", test_planes);
const Suite kRescale("rescale", test_rescale);

}  // namespace
}  // namespace tensorcut::test
