#include "statistics.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>

#include "convert.h"
#include "simd/four.h"

namespace tensorcut {
namespace {

using Double2 [[gnu::vector_size(simd::kVectorBytes)]] = double;
using Chunk = std::array<double, kChunk>;

// The squares about a run's first value exceed those about its mean by at most its length.
constexpr std::size_t kLongestRun = kChunk;
// Up to this magnitude, nothing in `moments_of` overflows.
constexpr double kHuge = 0x1p500;

Double2 load_two(const double* source) {
  Double2 lanes;
  std::memcpy(&lanes, source, sizeof lanes);
  return lanes;
}

// Of one run, or of one in each lane. `squares` is about `pivot`.
template <class Number>
struct Sums {
  Number pivot;
  Number min = pivot;
  Number max = pivot;
  Number sum{};
  Number sum_low{};
  Number squares{};

  void add(Number value) {
    const auto [high, low] = two_sum(sum, value);
    const Number deviation = value - pivot;
    min = simd::min(min, value);
    max = simd::max(max, value);
    sum = high;
    sum_low += low;
    squares += deviation * deviation;
  }
};

Sums<double> lane_of(const Sums<Double2>& sums, int lane) {
  return {sums.pivot[lane], sums.min[lane],     sums.max[lane],
          sums.sum[lane],   sums.sum_low[lane], sums.squares[lane]};
}

// False for a run with NaN, an infinity or a huge value.
bool is_ordinary(const Sums<double>& sums) {
  return sums.min >= -kHuge && sums.max <= kHuge && !std::isnan(sums.squares);
}

Moments moments_of(const Sums<double>& sums, std::size_t length) {
  // The pivot is cut in two, so that its products with the length are exact.
  constexpr std::uint64_t kLowBits = (2 * kLongestRun) - 1;
  const auto pivot_high =
      std::bit_cast<double>(std::bit_cast<std::uint64_t>(sums.pivot) & ~kLowBits);
  const auto count = static_cast<double>(length);
  const double deviation =
      ((sums.sum - (count * pivot_high)) - (count * (sums.pivot - pivot_high))) + sums.sum_low;
  const double offset = deviation / count;
  const double variance = std::max(0.0, sums.squares - (deviation * offset)) / count;
  // From the pivot, the mean of close values keeps digits past those of a double. From zero, that
  // of scattered values keeps its own.
  const bool is_close = std::abs(deviation) < std::abs(sums.sum);
  const auto mean =
      is_close ? two_sum(sums.pivot, offset) : two_sum(sums.sum / count, sums.sum_low / count);
  return {count, 0, sums.min, sums.max, sums.sum, sums.sum_low, mean.high, mean.low, variance};
}

// Requires at least one value.
[[gnu::noinline]] Sums<double> sums_of(std::span<const double> values) {
  Sums<Double2> pairs{Double2{values[0], values[0]}};
  std::size_t at = 0;
#pragma unroll 2
  for (; at + 2 <= values.size(); at += 2) pairs.add(load_two(&values[at]));
  const auto [high, low] = two_sum(pairs.sum[0], pairs.sum[1]);
  Sums<double> sums{
      values[0], std::min(pairs.min[0], pairs.min[1]),      std::max(pairs.max[0], pairs.max[1]),
      high,      pairs.sum_low[0] + pairs.sum_low[1] + low, pairs.squares[0] + pairs.squares[1]};
  if (at < values.size()) sums.add(values[at]);
  return sums;
}

// Adds any run: `length` values that are `stride` apart.
[[gnu::noinline]] void add_any_run(Moments& moments, const double* values, std::size_t length,
                                   std::size_t stride) {
  Chunk present;
  std::size_t count = 0;
  for (std::size_t at = 0; at < length; ++at) {
    present[count] = values[at * stride];
    count += std::isnan(values[at * stride]) ? 0 : 1;
  }
  moments.missing += static_cast<double>(length - count);
  if (count == 0) return;
  const std::span run(present.data(), count);
  const Sums<double> sums = sums_of(run);
  if (is_ordinary(sums)) {
    merge(moments, moments_of(sums, count));
  } else {
    for (const double value : run) add_value(moments, value, 1);
  }
}

// Calls `visit(doubles, start)` on each chunk.
template <class Visit>
void for_each_chunk(Values values, Visit visit) {
  Chunk buffer;
  for (std::size_t start = 0; start < values.size; start += kChunk) {
    const Values chunk = values.slice(start, kChunk);
    const bool is_double = values.dtype == DType::kFloat64;
    if (!is_double) widen(chunk, buffer.data());
    visit(is_double ? chunk.as<double>() : std::span<const double>(buffer.data(), chunk.size),
          start);
  }
}

// The place of a cell in the range, or the size of the range.
std::size_t slot_of(std::int32_t cell, std::int32_t first, std::size_t size) {
  return std::min<std::size_t>(static_cast<std::uint32_t>(cell - first), size);
}

[[gnu::noinline]] void close_run(const CellRange& range, std::size_t slot) {
  const OpenRun& run = range.runs[slot];
  if (run.is_open == 0 || slot == range.moments.size()) return;
  const Sums<double> sums{run.pivot, run.min, -run.negated_max, run.sum, run.sum_low, run.squares};
  merge(range.moments[slot], moments_of(sums, kLongestRun - static_cast<std::size_t>(run.room)));
}

// Adds values for as long as their runs can take them, and returns where it stopped. With no call
// in it, the loop keeps all its state in registers.
[[gnu::noinline]] std::size_t extend_runs(const CellRange& range, std::span<const double> values,
                                          const std::int32_t* cells, std::size_t at) {
  const auto [moments, runs, first] = range;
  for (; at < values.size(); ++at) {
    OpenRun& run = runs[slot_of(cells[at], first, moments.size())];
    const double value = values[at];
    if (run.room == 0 || !(std::abs(value) <= kHuge)) break;
    --run.room;
    const Double2 extremes = simd::min(load_two(&run.min), Double2{value, -value});
    std::memcpy(&run.min, &extremes, sizeof extremes);
    const auto [high, low] = two_sum(run.sum, value);
    const double deviation = value - run.pivot;
    run.sum = high;
    run.sum_low += low;
    run.squares += deviation * deviation;
  }
  return at;
}

}  // namespace

void add_all(Moments& moments, Values values) {
  // Where one chunk has NaN, the next is likely to.
  bool expects_nan = false;
  for_each_chunk(values, [&](std::span<const double> run, std::size_t) {
    if (!expects_nan) {
      const Sums<double> sums = sums_of(run);
      if (is_ordinary(sums)) return merge(moments, moments_of(sums, run.size()));
    }
    const double missing = moments.missing;
    add_any_run(moments, run.data(), run.size(), 1);
    expects_nan = moments.missing > missing;
  });
}

void add_columns(std::span<Moments> moments, std::span<const double> values) {
  const std::size_t width = moments.size();
  assert(width > 0 && values.size() % width == 0);
  if (values.size() == width) {
    for (std::size_t at = 0; at < width; ++at) add_value(moments[at], values[at], 1);
    return;
  }
  for (std::size_t start = 0; start < values.size(); start += kLongestRun * width) {
    const std::size_t rows = std::min(kLongestRun, (values.size() - start) / width);
    for (std::size_t column = 0; column + 2 <= width; column += 2) {
      const double* top = &values[start + column];
      Sums<Double2> pairs{load_two(top)};
      for (std::size_t row = 0; row < rows; ++row) pairs.add(load_two(top + (row * width)));
      const std::array both{lane_of(pairs, 0), lane_of(pairs, 1)};
      for (std::size_t lane = 0; lane < both.size(); ++lane) {
        if (is_ordinary(both[lane])) {
          merge(moments[column + lane], moments_of(both[lane], rows));
        } else {
          add_any_run(moments[column + lane], top + lane, rows, width);
        }
      }
    }
    if (width % 2 == 1) add_any_run(moments.back(), &values[start + width - 1], rows, width);
  }
}

void add_by_cell(const CellRange& range, Values values, const std::int32_t* cells) {
  assert(range.first >= 0);
  for_each_chunk(values, [&](std::span<const double> chunk, std::size_t start) {
    for (std::size_t at = 0; (at = extend_runs(range, chunk, cells + start, at)) < chunk.size();
         ++at) {
      const std::size_t slot = slot_of(cells[start + at], range.first, range.moments.size());
      const double value = chunk[at];
      if (std::abs(value) <= kHuge) {
        close_run(range, slot);
        range.runs[slot] = {value, -value, value + 0, 0, 0, value, kLongestRun - 1, 1, 0};
      } else if (slot < range.moments.size()) {
        add_value(range.moments[slot], value, 1);
      }
    }
  });
}

void close_runs(const CellRange& range) {
  for (std::size_t slot = 0; slot < range.moments.size(); ++slot) close_run(range, slot);
}

void add_weighted(const CellRange& range, Values values, const std::int32_t* cells,
                  const double* weights) {
  assert(range.first >= 0);
  for_each_chunk(values, [&](std::span<const double> chunk, std::size_t start) {
    for (std::size_t at = 0; at < chunk.size(); ++at) {
      const std::size_t slot = slot_of(cells[start + at], range.first, range.moments.size());
      if (slot < range.moments.size())
        add_value(range.moments[slot], chunk[at], weights[start + at]);
    }
  });
}

}  // namespace tensorcut
