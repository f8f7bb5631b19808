#include "in_range.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <limits>
#include <type_traits>

#include "keys.h"
#include "simd/four.h"
#include "simd/mask_bytes.h"

namespace tensorcut {
namespace {

using simd::Four;

constexpr std::size_t kStep = simd::kVectorBytes;

// Tests the bits of values as wide as their keys, with one comparison: adding `shift`, with
// wrap-around, moves the range to the lowest keys there are.
template <class Key>
struct RangeTest {
  using Unsigned = std::make_unsigned_t<Key>;

  RangeTest(DType dtype, KeyRange<Key> range) : mirrored(is_float(dtype) ? kLargestKey<Key> : 0) {
    constexpr auto kTopBit = static_cast<Unsigned>(std::numeric_limits<Key>::min());
    const Unsigned shift_of_keys = kTopBit - static_cast<Unsigned>(range.lowest);
    shift = shift_of_keys + (is_full_width_unsigned(dtype) ? kTopBit : 0);
    highest = static_cast<Key>(static_cast<Unsigned>(range.highest) + shift_of_keys);
  }

  [[nodiscard]] simd::Int4 holds(Four<Key> bits) const {
    const auto keys = std::bit_cast<Four<Unsigned>>(bits ^ ((bits < 0) & mirrored));
    return simd::low_words(std::bit_cast<Four<Key>>(keys + shift) <= highest);
  }

  Key mirrored;
  Unsigned shift;
  Key highest;
};

// `count` is a multiple of the step. Not inlined, so that its callers share one copy of the loop.
template <class Key>
[[gnu::noinline]] void keep_steps(RangeTest<Key> test, const Key* bits, std::size_t count,
                                  std::uint8_t* mask) {
  for (const Key* end = bits + count; bits != end; bits += kStep, mask += kStep) {
    std::array<simd::Int4, 4> inside;
#pragma unroll
    for (std::size_t i = 0; i < inside.size(); ++i)
      inside[i] = test.holds(simd::load(bits + (4 * i)));
    simd::keep_mask_bytes(mask, inside);
  }
}

template <class Key>
void keep_bits(RangeTest<Key> test, std::span<const Key> bits, std::uint8_t* mask) {
  const std::size_t tail = bits.size() % kStep;
  const std::size_t whole = bits.size() - tail;
  keep_steps(test, bits.data(), whole, mask);
  if (tail == 0) return;
  std::array<Key, kStep> padded{};
  std::array<std::uint8_t, kStep> padded_mask{};
  std::copy_n(bits.data() + whole, tail, padded.begin());
  std::copy_n(mask + whole, tail, padded_mask.begin());
  keep_steps(test, padded.data(), kStep, padded_mask.data());
  std::copy_n(padded_mask.begin(), tail, mask + whole);
}

}  // namespace

template <class Key>
void keep_in_range(Values in, std::span<const Key> thresholds, std::uint8_t* mask) {
  assert(has_keys_of<Key>(in.dtype) && (thresholds.size() == 1 || thresholds.size() == 2));
  // The bits of NaN lie beyond those of the infinities, at either end.
  constexpr auto kInfinity = std::bit_cast<Key>(std::numeric_limits<FloatOf<Key>>::infinity());
  KeyRange<Key> range{thresholds[0], is_float(in.dtype) ? kInfinity : kLargestKey<Key>};
  const bool bounded = thresholds.size() == 2;
  if (range.lowest > range.highest || (bounded && thresholds[1] <= range.lowest)) {
    std::fill_n(mask, in.size, 0);
    return;
  }
  if (bounded) range.highest = std::min<Key>(range.highest, thresholds[1] - 1);

  if (width_of(in.dtype) == sizeof(Key)) {
    keep_bits<Key>({in.dtype, range}, in.as<Key>(), mask);
  } else if constexpr (sizeof(Key) == 4) {
    std::array<Key, kChunk> keys;
    for (std::size_t start = 0; start < in.size; start += kChunk) {
      const Values chunk = in.slice(start, kChunk);
      to_keys(chunk, keys.data());
      keep_bits<Key>({DType::kInt32, range}, {keys.data(), chunk.size}, mask + start);
    }
  }
}

void repeat_flags(const std::uint8_t* flags, std::size_t row_size, std::size_t start,
                  std::span<std::uint8_t> mask) {
  assert(start < row_size);
  for (std::size_t at = 0, end = row_size - start; at < mask.size(); end += row_size, ++flags) {
    const std::size_t stop = std::min(end, mask.size());
    // A store may pass the end of its row, as the rows after it are written later.
    for (; at < stop && at + kStep <= mask.size(); at += kStep)
      simd::fill_vector(&mask[at], *flags);
    for (; at < stop; ++at) mask[at] = *flags;
    at = stop;
  }
}

template void keep_in_range(Values, std::span<const std::int32_t>, std::uint8_t*);
template void keep_in_range(Values, std::span<const std::int64_t>, std::uint8_t*);

}  // namespace tensorcut
