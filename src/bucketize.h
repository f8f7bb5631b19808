// A value's bucket is the number of thresholds at or below its key. The caller chooses thresholds
// so that this one rule gives either closed side, either NaN policy and either precision.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cells.h"
#include "values.h"

namespace tensorcut {

// How many values there are before the first that falls or is NaN. The very first is a number.
template <class Float>
std::size_t rising_length(std::span<const Float> values);

// Turns values as wide as `Key` into thresholds, in place. With `just_above`, which is for floats,
// each threshold is the key after its value's.
template <class Key>
void to_thresholds(MutableValues values, bool just_above);

// How to search one rising list of thresholds. It holds no address, so it may be copied out of the
// window and back, with its thresholds and its table.
template <class Key>
class Search {
 public:
  // `table` is room of any size. A larger one costs more here and less per value.
  Search(std::span<const Key> thresholds, bool floats, std::span<std::int32_t> table);

  // How much of the start of the table is in use.
  [[nodiscard]] std::size_t table_size() const { return table_size_; }

  // `thresholds` and `table` hold what they did after the constructor.
  void bucketize(const Key* thresholds, const std::int32_t* table, Values in,
                 std::int32_t* buckets) const;

 private:
  enum class Method : std::uint8_t { kScan, kBisect, kKeyCells, kEvenCells };

  void choose_cells(std::span<const Key> thresholds, bool floats, std::span<std::int32_t> table);
  void fill_table(std::span<const Key> thresholds, std::int32_t* table);
  void locate(std::span<const Key> keys, std::int32_t* cells) const;

  // The table gives, for each cell, the first of the `candidates_` thresholds that can decide a key
  // in it.
  std::size_t table_size_ = 0;
  std::size_t candidates_;
  Method method_ = Method::kBisect;
  KeyCells<Key> key_cells_;
  EvenCells<Key> even_cells_;
};

// Lists of `length` thresholds, one after another. Only the first `reachable[i]` of list i count,
// and where that is -1, so is the bucket.
template <class Key>
struct ThresholdLists {
  const Key* thresholds;
  std::size_t length;
  std::span<const std::int32_t> reachable;
};

// Which list each value takes. Values come in rows, and the first is `start` values into its row.
// Value j of a row in group g takes list `g * positions + j % positions`, or none when g is -1.
struct ListChoice {
  const std::int32_t* group_of_row;  // null when all rows are in group 0
  std::size_t row_size;              // a multiple of `positions`
  std::size_t positions;
  std::size_t start;
};

// There is at least one list. A value that takes none gets -1.
template <class Key>
void bucketize_by_list(Values in, ThresholdLists<Key> lists, ListChoice choice,
                       std::int32_t* buckets);

// Moves the values that equal `no_data`, one element of their dtype, to `bucket`. -1 stays.
template <class Key>
void move_no_data(Values in, const void* no_data, std::int32_t bucket, std::int32_t* buckets);

}  // namespace tensorcut
