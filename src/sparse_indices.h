// Checks the indices of a sparse tensor, and finds the position of each entry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

inline constexpr std::size_t kMostSparseAxes = 32;

// `indices` has a row for each entry, and a column for each of `dimensions`. Returns the position
// of the first that is not a whole number below its dimension, or the size. If there is none,
// `positions`, unless null, gets each entry's row-major place in the dimensions after the first,
// whose product is below 2^31.
std::size_t check_sparse_indices(Values indices, std::span<const double> dimensions,
                                 std::int32_t* positions);

}  // namespace tensorcut
