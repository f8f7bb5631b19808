#include "scores.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <type_traits>

#include "convert.h"
#include "keys.h"
#include "simd/four.h"

namespace tensorcut {
namespace {

using simd::Four;
using simd::Int4;

// Four vectors at a time, so that no step waits for the one before it.
constexpr std::size_t kVectors = 4;
constexpr std::size_t kStep = 4 * kVectors;

const std::int64_t* keys_of(Values values, std::int64_t* keys) {
  if (width_of(values.dtype) == 4) {
    widen(values, reinterpret_cast<double*>(keys));
    values = {DType::kFloat64, keys, values.size};
  }
  to_keys(values, keys);
  if (is_float(values.dtype)) {
    // The key of -0 is -1.
    simd::map<std::int64_t>({keys, values.size}, keys, [](const auto* source, auto* target) {
      const auto lanes = simd::load(source);
      simd::store(target, lanes & (lanes != -1));
    });
  }
  return keys;
}

// Calls `visit` with the scores in a type that compares as they do. Most scores are float32, which
// is spared the pass that makes keys, and so is the only type here in which NaN needs care.
template <class Visit>
void with_comparable(Scores scores, Visit visit) {
  const Values values = scores.values;
  if (width_of(values.dtype) >= 4 && values.dtype != DType::kFloat32) {
    visit(keys_of(values, static_cast<std::int64_t*>(scores.keys)));
    return;
  }
  const bool is_float32 = values.dtype == DType::kFloat32;
  if (!is_float32) widen(values, static_cast<float*>(scores.keys));
  visit(static_cast<const float*>(is_float32 ? values.data : scores.keys));
}

template <class T>
bool beats(T value, T best) {
  return !(value <= best) && best == best;
}

// Finds NaN for one addition a vector. Infinities of both signs raise a false alarm.
template <class T>
class NanAlarm {
 public:
  void watch(const std::array<Four<T>, kVectors>& lanes) {
    if constexpr (std::is_floating_point_v<T>)
      sum_ += (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
  }

  [[nodiscard]] bool is_raised() const { return simd::any(sum_ != sum_); }

 private:
  Four<T> sum_{};
};

template <class T>
std::array<Four<T>, kVectors> load_step(const T* values) {
  return {simd::load(values), simd::load(values + 4), simd::load(values + 8),
          simd::load(values + 12)};
}

// Cells whose scores are `stride` apart, with their state.
template <class T>
struct Cells {
  const T* scores;
  std::size_t length;
  std::size_t stride;
  std::int32_t first;
  T* best;
  std::int32_t* indices;

  [[nodiscard]] Cells from(std::size_t cell) const {
    return {scores + cell, length, stride, first, best + cell, indices + cell};
  }
};

template <class T>
[[gnu::noinline]] void scan_one_by_one(Cells<T> cells, std::size_t count) {
  for (std::size_t cell = 0; cell < count; ++cell) {
    for (std::size_t at = 0; at < cells.length; ++at) {
      const T value = cells.scores[(at * cells.stride) + cell];
      const std::int32_t index = cells.first + static_cast<std::int32_t>(at);
      if (index == 0 || beats(value, cells.best[cell])) {
        cells.best[cell] = value;
        cells.indices[cell] = index;
      }
    }
  }
}

// `kStep` neighbouring cells, plane by plane. Gives up, with nothing changed, if it may have met
// NaN.
template <class T>
bool scan_planes(Cells<T> cells) {
  const bool is_start = cells.first == 0;
  auto best = load_step(is_start ? cells.scores : cells.best);
  auto indices = is_start ? std::array<Int4, kVectors>{} : load_step(cells.indices);
  NanAlarm<T> alarm;
  Int4 index = simd::splat(cells.first);
  for (std::size_t at = 0; at < cells.length; ++at, index += 1) {
    const auto lanes = load_step(cells.scores + (at * cells.stride));
    alarm.watch(lanes);
#pragma unroll
    for (std::size_t v = 0; v < kVectors; ++v) {
      // Indices only rise, so a maximum does the work of a select, which costs three times as much.
      indices[v] = simd::max(indices[v], index & simd::low_words(best[v] < lanes[v]));
      best[v] = simd::max(best[v], lanes[v]);
    }
  }
  if (alarm.is_raised()) return false;
#pragma unroll
  for (std::size_t v = 0; v < kVectors; ++v) {
    simd::store(cells.best + (4 * v), best[v]);
    simd::store(cells.indices + (4 * v), indices[v]);
  }
  return true;
}

// One cell of at least `kStep` consecutive scores: finds the largest, then where it first is. Gives
// up as `scan_planes` does.
template <class T>
bool scan_row(Cells<T> cell) {
  const std::size_t last = cell.length - kStep;
  auto best = load_step(cell.scores + last);
  NanAlarm<T> alarm;
  alarm.watch(best);
  for (std::size_t at = 0; at < last; at += kStep) {
    const auto lanes = load_step(cell.scores + at);
    alarm.watch(lanes);
#pragma unroll
    for (std::size_t v = 0; v < kVectors; ++v) best[v] = simd::max(best[v], lanes[v]);
  }
  if (alarm.is_raised()) return false;

  const Four<T> four = simd::max(simd::max(best[0], best[1]), simd::max(best[2], best[3]));
  const T largest = std::max(std::max(four[0], four[1]), std::max(four[2], four[3]));
  if (cell.first > 0 && !beats(largest, *cell.best)) return true;
  std::size_t at = 0;
  for (; at < last; at += kStep) {
    const auto [a, b, c, d] = load_step(cell.scores + at);
    if (simd::any((a == largest) | (b == largest) | (c == largest) | (d == largest))) break;
  }
  while (cell.scores[at] != largest) ++at;
  *cell.best = largest;
  *cell.indices = cell.first + static_cast<std::int32_t>(at);
  return true;
}

template <class T>
void scan(Cells<T> cells) {
  const std::size_t count = cells.stride;
  if (count < kStep) {
    if (count > 1 || cells.length < kStep || !scan_row(cells)) scan_one_by_one(cells, count);
    return;
  }
  // The last step overlaps the one before it: seeing a score twice changes nothing.
  for (std::size_t cell = 0; cell < count; cell += kStep) {
    const Cells<T> step = cells.from(std::min(cell, count - kStep));
    if (!scan_planes(step)) scan_one_by_one(step, kStep);
  }
}

// Every type shares one heap, of 64-bit keys.
template <class T>
std::int64_t key_of(T score) {
  if constexpr (std::is_floating_point_v<T>) {
    const std::int32_t magnitude = std::bit_cast<std::int32_t>(score) & kLargestKey<std::int32_t>;
    if (score != score) return kLargestKey<std::int32_t>;
    return score < 0 ? -magnitude : magnitude;
  } else {
    return score;
  }
}

template <class T>
T score_of(std::int64_t key) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto magnitude = std::bit_cast<float>(static_cast<std::int32_t>(key < 0 ? -key : key));
    return key < 0 ? -magnitude : magnitude;
  } else {
    return static_cast<T>(key);
  }
}

bool is_worse(const Candidate& a, const Candidate& b) {
  return a.key == b.key ? a.index > b.index : a.key < b.key;
}

// The root of a heap is its worst candidate. `at` is the place just past the heap.
void sift_up(Candidate* heap, std::size_t at, Candidate candidate) {
  for (; at > 0 && is_worse(candidate, heap[(at - 1) / 2]); at = (at - 1) / 2) {
    heap[at] = heap[(at - 1) / 2];
  }
  heap[at] = candidate;
}

[[gnu::noinline]] void replace_worst(Candidate* heap, std::size_t size, std::int64_t key,
                                     std::int32_t index) {
  const Candidate candidate{key, index};
  std::size_t at = 0;
  for (std::size_t child = 1; child < size; at = child, child = (2 * at) + 1) {
    if (child + 1 < size) child += is_worse(heap[child + 1], heap[child]) ? 1 : 0;
    if (!is_worse(heap[child], candidate)) break;
    heap[at] = heap[child];
  }
  heap[at] = candidate;
}

template <class T>
void keep_top_of_row(std::span<const T> row, std::size_t first, std::span<Candidate> heap) {
  const auto index_of = [=](std::size_t at) { return static_cast<std::int32_t>(first + at); };
  std::size_t at = 0;
  for (; at < row.size() && first + at < heap.size(); ++at) {
    sift_up(heap.data(), first + at, {key_of(row[at]), index_of(at)});
  }
  while (at < row.size()) {
    // Few scores beat the worst that is kept, so most steps are passed over whole.
    const T worst = score_of<T>(heap[0].key);
    for (; at + kStep <= row.size(); at += kStep) {
      const auto [a, b, c, d] = load_step(&row[at]);
      if (simd::any(~((a <= worst) & (b <= worst) & (c <= worst) & (d <= worst)))) break;
    }
    for (const std::size_t end = std::min(at + kStep, row.size()); at < end; ++at) {
      if (row[at] <= worst) continue;
      const std::int64_t key = key_of(row[at]);
      if (key > heap[0].key) replace_worst(heap.data(), heap.size(), key, index_of(at));
    }
  }
}

}  // namespace

void argmax(Scores scores, std::size_t inner, void* best, std::int32_t* indices) {
  assert(scores.length >= 1 && inner >= 1 && scores.first >= 0);
  assert(scores.values.size % (scores.length * inner) == 0);
  with_comparable(scores, [&]<class T>(const T* values) {
    for (std::size_t cell = 0; cell * scores.length < scores.values.size; cell += inner) {
      scan<T>({values + (cell * scores.length), scores.length, inner, scores.first,
               static_cast<T*>(best) + cell, indices + cell});
    }
  });
}

void keep_top(Scores scores, std::size_t k, Candidate* heaps) {
  assert(scores.length >= 1 && k >= 1 && scores.first >= 0);
  assert(scores.values.size % scores.length == 0);
  with_comparable(scores, [&]<class T>(const T* values) {
    for (std::size_t at = 0; at < scores.values.size; at += scores.length, heaps += k) {
      keep_top_of_row<T>({values + at, scores.length}, static_cast<std::size_t>(scores.first),
                         {heaps, k});
    }
  });
}

void sort_top(std::span<Candidate> heaps, std::size_t k, std::int32_t* indices) {
  assert(k >= 1 && heaps.size() % k == 0);
  for (std::size_t start = 0; start < heaps.size(); start += k) {
    Candidate* heap = &heaps[start];
    for (std::size_t size = k; size-- > 0;) {
      const Candidate worst = heap[0];
      replace_worst(heap, size, heap[size].key, heap[size].index);
      heap[size] = worst;
      indices[start + size] = worst.index;
    }
  }
}

}  // namespace tensorcut
