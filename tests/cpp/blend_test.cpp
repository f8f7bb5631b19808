#include <algorithm>
#include <cmath>
#include <limits>

#include "blend.h"
#include "support.h"

namespace tensorcut::test {
namespace {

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

void test_blend(std::size_t length) {
  check_blend<float>(length);
  check_blend<double>(length);
}

const Suite kBlend("blend", test_blend);

}  // namespace
}  // namespace tensorcut::test
