#include <algorithm>
#include <cmath>
#include <limits>

#include "statistics.h"
#include "support.h"

namespace tensorcut::test {
namespace {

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

const Suite kMoments("moments", test_moments);

}  // namespace
}  // namespace tensorcut::test
