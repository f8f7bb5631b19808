// A value's bucket is the number of thresholds at or below its key. The caller chooses thresholds
// so that this one rule gives either closed side, either NaN policy and either precision.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cells.h"
#include "values.h"

namespace tensorcut {

// Turns values as wide as `Key` into thresholds, in place. With `just_above`, which is for floats,
// each threshold is the key after its value's.
template <class Key>
void to_thresholds(MutableValues values, bool just_above);

// A search of one rising list of thresholds. It borrows the thresholds and the table.
template <class Key>
class Search {
 public:
  // `table` is scratch space of any size. A larger one costs more here and less per value.
  Search(std::span<const Key> thresholds, bool floats, std::span<std::int32_t> table);

  void bucketize(Values in, std::int32_t* buckets) const;

 private:
  enum class Method : std::uint8_t { kScan, kBisect, kKeyCells, kEvenCells };

  void choose_cells(bool floats, std::size_t most_cells);
  void fill_table();
  void locate(std::span<const Key> keys, std::int32_t* cells) const;

  std::span<const Key> thresholds_;
  // For each cell, the first of the `candidates_` thresholds that can decide a key in it.
  std::span<std::int32_t> table_;
  std::size_t candidates_;
  Method method_ = Method::kBisect;
  KeyCells<Key> key_cells_;
  EvenCells<Key> even_cells_;
};

// `in` holds rows with one value for each list. `thresholds` holds the lists, equally long, one
// after another. Only the first `reachable[i]` thresholds of list i count.
template <class Key>
void bucketize_by_position(Values in, std::span<const Key> thresholds,
                           std::span<const std::int32_t> reachable, std::int32_t* buckets);

}  // namespace tensorcut
