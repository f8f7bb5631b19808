#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// `mask` has a byte for each value. Leaves 1 where that was not 0, and the value is at or above the
// first threshold, below the second if there is one, and not NaN. Leaves 0 elsewhere.
// bucketize.h says what thresholds are.
template <class Key>
void keep_in_range(Values in, std::span<const Key> thresholds, std::uint8_t* mask);

// Gives each value the flag of its row. The first value is `start` values into the first row.
void repeat_flags(const std::uint8_t* flags, std::size_t row_size, std::size_t start,
                  std::span<std::uint8_t> mask);

}  // namespace tensorcut
