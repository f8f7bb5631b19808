// Gives each value of a batch the cell of a result that it counts towards, and counts by cell.
// The cell of a value that is not seen is -1.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// Fills `out`, of the width of `in`, with `times` copies of each element in turn, leaving out the
// first `skipped`, which is below `times`. `in` has enough elements.
void repeat_each(Values in, std::size_t times, std::size_t skipped, MutableValues out);

// Turns groups into cells. Positions count up from `first`, and start again at `positions`.
void add_positions(std::span<std::int32_t> cells, std::int32_t first, std::int32_t positions);

// Writes the place in its row of each value from `start` on, while rows and `out` last. Row i has
// the values from `width * row_starts[i]`, and `start` is not before the first. Returns how many.
std::size_t ragged_positions(std::span<const std::int32_t> row_starts, std::size_t width,
                             std::size_t start, std::span<std::int32_t> out);

// Both hide the values whose entry is 0.
void hide_masked(std::span<std::int32_t> cells, const std::uint8_t* mask);
void hide_weightless(std::span<std::int32_t> cells, const double* weights);

std::size_t count_seen(std::span<const std::int32_t> cells);

// Numbers the distinct cells from 0 as they come, lists them in `distinct`, and returns how many
// they are. `slots` is scratch, whose size is a power of two above that of `cells`, and 2 or more.
std::size_t renumber_cells(std::span<std::int32_t> cells, std::int32_t* distinct,
                           std::span<std::int32_t> slots);

// Moves the values whose entry is not 0 to the front, and returns how many they are.
std::size_t keep_masked(MutableValues values, const std::uint8_t* mask);

// Adds the weights to `total`. Returns the position of the first that is negative or not finite,
// or the size.
std::size_t add_weights(std::span<const double> weights, double& total);

// Widens values, with NaN for those that equal `no_data`, an element of their dtype, or null.
void widen_present(Values in, const void* no_data, double* out);

// Turns each bucket into the number of its counter, where each cell has `width`, or into -1.
void to_counters(std::span<std::int32_t> buckets, const std::int32_t* cells, std::int32_t width);

// Both add to `counts[id + 1]` for each id, which may be -1.
void tally(std::span<const std::int32_t> ids, std::span<std::uint32_t> counts);
void tally(std::span<const std::int32_t> ids, const double* weights, std::span<double> counts);

}  // namespace tensorcut
