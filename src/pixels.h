// The change of scale between pixels and a model's numbers.
#pragma once

#include <span>

#include "values.h"

namespace tensorcut {

// Writes `value * gain + bias`, computed in float64 and rounded once as `narrow` does. The gains
// and as many biases repeat along the values. `in` and `out` are equally long and do not overlap.
void rescale(Values in, std::span<const double> gains, const double* biases, MutableValues out);

}  // namespace tensorcut
