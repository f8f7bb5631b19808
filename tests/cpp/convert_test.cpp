#include <algorithm>
#include <cmath>
#include <limits>

#include "convert.h"
#include "support.h"

namespace tensorcut::test {
namespace {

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

const Suite kConversion("conversion", test_conversion);

}  // namespace
}  // namespace tensorcut::test
