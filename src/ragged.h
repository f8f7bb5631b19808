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

// Adds each row to `rows[id]` and its length to `cells[id]`, unless its id is -1. All rows together
// have `total` cells.
void count_cells(std::span<const std::int32_t> ids, const std::int32_t* splits, std::size_t total,
                 std::uint32_t* rows, std::span<std::uint32_t> cells);

// A row is copied in steps of this size, so this much is read and written past its end.
inline constexpr std::size_t kRowOverrun = 32;

// Where each part's next cells go, where its next row split goes, and its last row split.
struct RaggedCursors {
  std::byte** cells;
  std::int32_t** splits;
  std::int32_t* ends;
};

// Appends each row to its part, unless its id is -1. The parts were laid out from `count_cells`.
// `values` starts with the first row. It, and each part, is followed by `kRowOverrun` spare bytes.
void partition_ragged(std::span<const std::int32_t> ids, const std::int32_t* splits,
                      std::span<const std::byte> values, std::size_t cell_bytes,
                      RaggedCursors cursors);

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
