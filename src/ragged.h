// Rows of different lengths, counted in cells of `cell_bytes`. No two buffers overlap.
//
// Row splits may come from memory that another thread changes. So each kernel cuts a row to its
// buffers, and does not trust the splits for that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tensorcut {

// Fills `out` with rows of `values`: row i starts at cell `starts[i]`, and is as long as the step
// from `splits[i]` to `splits[i + 1]`.
void join_rows(std::span<const std::int32_t> starts, const std::int32_t* splits,
               std::span<const std::byte> values, std::size_t cell_bytes, std::span<std::byte> out);

struct Padding {
  std::size_t length;  // of a padded row, in cells
  bool on_left;
  bool cuts_start;  // of a longer row, and not its end
};

// Copies each row into its padded row of `out`, and sets the same cells of `mask` to 1. Other cells
// stay as they are. `values` starts with the first row.
void pad_rows(std::span<const std::int32_t> splits, std::span<const std::byte> values,
              std::size_t cell_bytes, Padding padding, std::byte* out, std::uint8_t* mask);

}  // namespace tensorcut
