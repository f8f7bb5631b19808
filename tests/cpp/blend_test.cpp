#include <algorithm>
#include <cmath>
#include <limits>

#include "blend.h"
#include "support.h"

namespace tensorcut::test {
namespace {

double weight() { return static_cast<double>(below(9)) / 8; }

template <class Float>
void check_blend(std::size_t columns) {
  const Exact<Float> row_weights(3, weight);
  const Exact<Float> column_weights(columns, weight);
  const Exact<Float> values(3 * columns, small);
  const Exact<Float> sums(values.size(), small);
  std::vector expected = sums.copy();
  for (std::size_t i = 0; i < values.size(); ++i) {
    expected[i] += values[i] * row_weights[i / columns] * column_weights[i % columns];
  }
  add_weighted<Float>(sums.data(), values.data(), row_weights, column_weights);
  expect(sums.copy() == expected);
}

template <class Float>
void check_extremes(std::size_t columns) {
  constexpr Float kLargest = std::numeric_limits<Float>::max();
  constexpr Float kInfinity = std::numeric_limits<Float>::infinity();
  const Exact<Float> ones(columns, [] { return 1; });
  const auto added = [&](Float sum, Float value) {
    const Exact<Float> sums(columns, [=] { return sum; });
    const Exact<Float> values(columns, [=] { return value; });
    add_weighted<Float>(sums.data(), values.data(), std::array{Float{1}}, ones);
    return sums.copy();
  };
  for (const Float sign : {Float{1}, Float{-1}}) {
    expect(added(sign * kLargest, sign * kLargest) == std::vector(columns, sign * kLargest));
    expect(added(sign * kInfinity, kLargest) == std::vector(columns, sign * kInfinity));
    expect(added(kLargest, sign * kInfinity) == std::vector(columns, sign * kInfinity));
  }
  for (const Float sum : added(kInfinity, -kInfinity)) expect(std::isnan(sum));
}

template <class Float>
void check_division(std::size_t length) {
  const Exact<Float> weights(length, weight);
  const Exact<Float> totals(length, [] { return 1 + below(9); });
  std::vector expected = weights.copy();
  for (std::size_t i = 0; i < length; ++i) expected[i] /= totals[i];
  divide<Float>(weights, totals.data());
  expect(weights.copy() == expected);
}

void test_blend(std::size_t length) {
  check_blend<float>(length);
  check_blend<double>(length);
  check_extremes<float>(length);
  check_extremes<double>(length);
  check_division<float>(length);
  check_division<double>(length);
}

const Suite kBlend("blend", test_blend);

}  // namespace
}  // namespace tensorcut::test
