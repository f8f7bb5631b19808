// Maps that cut a range of keys into numbered cells. Both never fall as the key rises, and send
// keys outside the range to its end cells.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "keys.h"
#include "simd/casts.h"
#include "simd/four.h"

namespace tensorcut {

template <class Key>
simd::Four<Key> clamp_to(KeyRange<Key> range, simd::Four<Key> keys) {
  return simd::min(simd::max(keys, simd::splat(range.lowest)), simd::splat(range.highest));
}

// Cells that each hold equally many keys: even for integers, and logarithmic for floats.
template <class Key>
class KeyCells {
 public:
  KeyCells() = default;

  // `most_cells` is a power of two, at least 2.
  KeyCells(KeyRange<Key> range, std::size_t most_cells) : range_(range) {
    assert(most_cells >= 2 && std::has_single_bit(most_cells) && range.lowest <= range.highest);
    const Unsigned span =
        static_cast<Unsigned>(range.highest) - static_cast<Unsigned>(range.lowest);
    shift_ =
        static_cast<Unsigned>(std::max(0, std::bit_width(span) - std::countr_zero(most_cells)));
  }

  void locate(std::span<const Key> keys, std::int32_t* cells) const {
    simd::map(keys, cells, [*this](const Key* source, std::int32_t* target) {
      const auto clamped =
          std::bit_cast<simd::Four<Unsigned>>(clamp_to(range_, simd::load(source)));
      const auto offsets = clamped - static_cast<Unsigned>(range_.lowest);
      simd::store(target, simd::low_words(offsets >> shift_));
    });
  }

 private:
  using Unsigned = std::make_unsigned_t<Key>;
  KeyRange<Key> range_{};
  Unsigned shift_ = 0;
};

// Cells of equal width, for the keys of floats.
template <class Key>
class EvenCells {
 public:
  EvenCells() = default;

  EvenCells(KeyRange<Key> range, std::size_t most_cells)
      : range_(range), origin_(values_of(simd::splat(range.lowest))[0]) {
    const Float width = values_of(simd::splat(range.highest))[0] - origin_;
    scale_ = static_cast<Float>(most_cells - 1) / width;
  }

  // False when the range is too wide or too narrow to divide in floating point.
  [[nodiscard]] bool usable() const { return scale_ > 0 && std::isfinite(scale_); }

  void locate(std::span<const Key> keys, std::int32_t* cells) const {
    simd::map(keys, cells, [*this](const Key* source, std::int32_t* target) {
      const auto values = values_of(clamp_to(range_, simd::load(source)));
      simd::store(target, simd::round_to_words((values - origin_) * scale_));
    });
  }

 private:
  using Float = FloatOf<Key>;

  static simd::Four<Float> values_of(simd::Four<Key> keys) {
    return std::bit_cast<simd::Four<Float>>(mirror_negatives<Key>(keys));
  }

  KeyRange<Key> range_{};
  Float origin_ = 0;
  Float scale_ = 0;
};

}  // namespace tensorcut
