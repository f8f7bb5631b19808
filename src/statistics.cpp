#include "statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "convert.h"
#include "simd/four.h"

namespace tensorcut {
namespace {

using simd::Double4;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
// The squares of a chunk could overflow past this magnitude, so such a chunk is scaled down.
constexpr double kHuge = 0x1p500;
constexpr double kHugeScale = 0x1p530;

struct ExactSum {
  double high;
  double low;
};

// Knuth's two-sum: the rounded sum, and exactly what the rounding lost.
ExactSum add_exactly(double a, double b) {
  const double high = a + b;
  const double b_part = high - a;
  const double low = (a - (high - b_part)) + (b - b_part);
  return {high, std::isfinite(low) ? low : 0};
}

double total(Double4 lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }

// Calls `even` and `odd` in turn on every four values, the last of them padded with `filler`.
// Two sets of accumulators keep additions from waiting on each other.
template <class Accumulator>
void accumulate(std::span<const double> values, double filler, Accumulator& even,
                Accumulator& odd) {
  std::size_t at = 0;
  for (; at + 8 <= values.size(); at += 8) {
    even.add(simd::load(&values[at]));
    odd.add(simd::load(&values[at + 4]));
  }
  for (; at < values.size(); ++at) even.add(Double4{values[at], filler, filler, filler});
}

struct Extremes {
  Double4 min = simd::splat(kInfinity);
  Double4 max = simd::splat(-kInfinity);

  void add(Double4 lanes) {
    min = simd::min(min, lanes);
    max = simd::max(max, lanes);
  }
};

struct Deviations {
  double pivot;
  Double4 sum{};
  Double4 squares{};

  void add(Double4 lanes) {
    const Double4 deviation = lanes - pivot;
    sum += deviation;
    squares += deviation * deviation;
  }
};

// Passes over NaN.
void find_extremes(std::span<const double> values, Moments& moments) {
  Extremes even;
  Extremes odd;
  accumulate(values, kNaN, even, odd);
  const Double4 min = simd::min(even.min, odd.min);
  const Double4 max = simd::max(even.max, odd.max);
  moments.min = std::min({min[0], min[1], min[2], min[3]});
  moments.max = std::max({max[0], max[1], max[2], max[3]});
}

// Measures from the point between the extremes that is nearest zero. No deviation is then larger
// than its value, and the squares exceed those about the mean by at most the length of a chunk.
void find_spread(std::span<const double> values, double scale, Moments& moments) {
  const double pivot = std::max(moments.min, std::min(0.0, moments.max)) / scale;
  Deviations even{pivot};
  Deviations odd{pivot};
  accumulate(values, pivot, even, odd);
  const double deviation = total(even.sum + odd.sum);
  const double squares = total(even.squares + odd.squares);

  moments.count = static_cast<double>(values.size());
  const double offset = deviation / moments.count;
  const ExactSum sum = add_exactly(pivot * moments.count * scale, deviation * scale);
  const ExactSum mean = add_exactly(pivot * scale, offset * scale);
  moments.sum = sum.high;
  moments.sum_low = sum.low;
  moments.mean = mean.high;
  moments.mean_low = mean.low;
  moments.variance =
      std::max(0.0, (squares - (deviation * offset)) / moments.count) * scale * scale;
}

std::span<double> without_nan(std::span<double> values) {
  std::size_t kept = 0;
  for (const double value : values) {
    values[kept] = value;
    kept += std::isnan(value) ? 0 : 1;
  }
  return values.first(kept);
}

// Overwrites `values`.
Moments measure(std::span<double> values) {
  Moments moments{};
  find_extremes(values, moments);
  double scale = 1;
  if (moments.min < -kHuge || moments.max > kHuge) {
    scale = kHugeScale;
    for (double& value : values) value /= scale;
  }
  // NaN is rare, so it is looked for only once it has shown in the result.
  find_spread(values, scale, moments);
  if (std::isnan(moments.mean)) {
    const std::span present = without_nan(values);
    find_spread(present, scale, moments);
    moments.missing = static_cast<double>(values.size() - present.size());
  }
  return moments;
}

}  // namespace

// The pairwise update of Chan, Golub and LeVeque.
void merge(Moments& into, const Moments& other) {
  const double missing = into.missing + other.missing;
  if (into.count == 0 && other.count > 0) {
    into = other;
  } else if (other.count > 0) {
    const double count = into.count + other.count;
    const double own_share = into.count / count;
    const double other_share = other.count / count;
    const double gap = (other.mean - into.mean) + (other.mean_low - into.mean_low);
    const ExactSum sum = add_exactly(into.sum, other.sum);
    const ExactSum mean = std::isfinite(gap)
                              ? add_exactly(into.mean, into.mean_low + (gap * other_share))
                              : add_exactly(into.mean * own_share, other.mean * other_share);
    into.count = count;
    into.min = std::min(into.min, other.min);
    into.max = std::max(into.max, other.max);
    into.sum = sum.high;
    into.sum_low += other.sum_low + sum.low;
    into.mean = mean.high;
    into.mean_low = mean.low;
    into.variance = (into.variance * own_share) + (other.variance * other_share) +
                    ((gap * own_share) * (gap * other_share));
  }
  into.missing = missing;
}

void add_runs(std::span<Moments> moments, Values values, const std::int32_t* lengths) {
  std::array<double, kChunk> doubles;
  for (Moments& position : moments) {
    const Values run = values.slice(0, static_cast<std::size_t>(*lengths++));
    values = values.slice(run.size, values.size);
    for (std::size_t start = 0; start < run.size; start += kChunk) {
      const Values chunk = run.slice(start, kChunk);
      widen(chunk, doubles.data());
      merge(position, measure({doubles.data(), chunk.size}));
    }
  }
}

void finish(Moments& moments) {
  if (moments.count == 0) {
    moments.min = moments.max = moments.mean = moments.variance = kNaN;
    moments.sum = 0;
  } else if (std::isinf(moments.min) || std::isinf(moments.max)) {
    moments.sum = moments.mean = moments.min + moments.max;
    moments.variance = kNaN;
  } else if (std::isfinite(moments.sum)) {
    moments.sum += moments.sum_low;
    moments.mean = std::max(moments.min, std::min(moments.sum / moments.count, moments.max));
  } else {
    // Only a partial sum may have overflowed; the running mean cannot.
    moments.sum = moments.mean * moments.count;
  }
}

}  // namespace tensorcut
