// The largest values along an axis. The first wins a tie, -0 equals 0, and NaN is the largest.
// A long axis comes in pieces, in order, and each kernel carries its state from one to the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

// A piece of the axis: `values` is `[outer, length, inner]`, and starts at index `first` of it.
// `keys` is scratch for a key of each value: a float32 where that holds the whole dtype, and else
// an int64 (see keys.h).
struct Scores {
  Values values;
  void* keys;
  std::size_t length;
  std::int32_t first;
};

// Updates `indices`, which is `[outer, inner]`. `best` has room for as many keys. Both may hold
// anything when `first` is 0.
void argmax(Scores scores, std::size_t inner, void* best, std::int32_t* indices);

struct Candidate {
  std::int64_t key;
  std::int32_t index;
};

// With an `inner` of 1, updates `heaps`, which is `[outer, k]` and may hold anything when `first`
// is 0. `k` is at least 1.
void keep_top(Scores scores, std::size_t k, Candidate* heaps);

// Sorts each of the full `heaps` of `k` candidates, largest first, and writes out their indices.
void sort_top(std::span<Candidate> heaps, std::size_t k, std::int32_t* indices);

}  // namespace tensorcut
