#include <algorithm>
#include <cmath>
#include <limits>

#include "blend.h"
#include "convert.h"
#include "pixels.h"
#include "statistics.h"
#include "support.h"

namespace tensorcut::test {
namespace {

// Every dtype holds these exactly.
std::size_t small() { return below(128); }

void check_halves(std::size_t length, DType half) {
  // With the top bit of the exponent clear, no pattern is NaN.
  const Exact<std::uint16_t> bits(length, [] { return any_bits() & 0xbfffU; });
  const Exact<float> floats(length);
  const Exact<std::uint16_t> again(length);
  convert(bits.as(half), floats.into(DType::kFloat32));
  convert(floats.as(DType::kFloat32), again.into(half));
  expect(again.copy() == bits.copy());
}

template <class T>
void check_saturation(std::size_t length, DType dtype) {
  constexpr std::array kWild = {1e300, -1e300, std::numeric_limits<double>::quiet_NaN(), 2.5};
  constexpr std::array<T, 4> kTame = {std::numeric_limits<T>::max(), std::numeric_limits<T>::min(),
                                      0, 2};
  std::size_t next = 0;
  const Exact<double> wild(length, [&] { return kWild[next++ % 4]; });
  const Exact<T> tame(length);
  round_to(wild.as(DType::kFloat64), tame.into(dtype));
  for (std::size_t i = 0; i < length; ++i) expect(tame[i] == kTame[i % 4]);
  expect(convert(wild.as(DType::kFloat64), tame.into(dtype)) == 0);
}

template <class Float>
void check_blend(std::size_t columns) {
  const Exact<Float> row_weights(3, small);
  const Exact<Float> column_weights(columns, small);
  const Exact<Float> values(3 * columns, small);
  const Exact<Float> sums(values.size(), small);
  std::vector expected = sums.copy();
  for (std::size_t i = 0; i < values.size(); ++i) {
    expected[i] += values[i] * row_weights[i / columns] * column_weights[i % columns];
  }
  add_weighted<Float>(sums.data(), values.data(), row_weights, column_weights);
  expect(sums.copy() == expected);
}

void check_moments(Moments moments, std::span<const float> run) {
  std::vector<double> present(run.begin(), run.end());
  const std::size_t missing =
      std::erase_if(present, [](double value) { return std::isnan(value); });
  finish(moments);
  expect(moments.count == static_cast<double>(present.size()) && moments.missing == missing);
  if (present.empty()) return;
  double sum = 0;
  double squares = 0;
  for (const double value : present) sum += value;
  for (const double value : present) squares += std::pow(value - (sum / moments.count), 2);
  expect(moments.min == std::ranges::min(present) && moments.max == std::ranges::max(present));
  expect(moments.sum == sum && std::abs(moments.variance - (squares / moments.count)) < 1e-8);
}

}  // namespace

void test_conversion(std::size_t length) {
  for_each_type([=]<class From>(From, DType from) {
    const Exact<From> source(length, small);
    for_each_type([&]<class To>(To, DType to) {
      const Exact<To> target(length);
      expect(convert(source.as(from), target.into(to)) == length);
      for (std::size_t i = 0; i < length; ++i) expect(static_cast<From>(target[i]) == source[i]);
    });
    if constexpr (std::is_integral_v<From>) check_saturation<From>(length, from);
  });
  check_halves(length, DType::kFloat16);
  check_halves(length, DType::kBfloat16);
}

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

void test_blend(std::size_t length) {
  check_blend<float>(length);
  check_blend<double>(length);
}

void test_moments(std::size_t length) {
  const Exact<float> values(length,
                            [] { return below(40) == 0 ? NAN : static_cast<float>(small()); });
  const std::size_t cut = below(length + 1);
  const Exact<std::int32_t> lengths(2);
  lengths[0] = static_cast<std::int32_t>(cut);
  lengths[1] = static_cast<std::int32_t>(length - cut);
  const Exact<Moments> moments(2);
  add_runs(moments, values.as(DType::kFloat32), lengths.data());
  check_moments(moments[0], values.first(cut));
  merge(moments[0], moments[1]);
  check_moments(moments[0], values);
}

}  // namespace tensorcut::test
