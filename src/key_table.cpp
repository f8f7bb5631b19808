#include "key_table.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

#include "simd/signs.h"

namespace tensorcut {
namespace {

constexpr std::int32_t kEmpty = -1;

// A key that is not in its first slot costs several times as much, so the table is kept sparse.
constexpr std::size_t kSlotsPerKey = 8;
constexpr std::size_t kFewestSlots = 4096;

constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

std::uint64_t stir(std::uint64_t key) {
  const std::uint64_t product = key * kGoldenRatio;
  return product ^ (product >> 32U);
}

// Open addressing over as much of the slots as the keys need, so that few keys stay in cache.
class Probe {
 public:
  explicit Probe(KeyTable table) : table_(table) {
    assert(std::has_single_bit(table.slots.size()) && table.slots.size() > table.keys.size());
    last_ = table.count == 0 ? rebuild(table) : last_slot(table);
  }

  // Gives `kEmpty` to a key that is not in its first slot. With no branch, many loads overlap.
  template <class Bits>
  void try_first_slots(std::span<const Bits> in, std::int32_t* codes) const {
    for (const std::uint64_t key : in) {
      const std::int32_t code = table_.slots[hash(key) & last_];
      *codes++ = code | -static_cast<int>(table_.keys[std::max(code, 0)] != key);
    }
  }

  // `is_same(code)` decides between keys that are equal as 64 bits.
  template <class IsSame>
  std::int32_t code_of(std::uint64_t key, IsSame is_same) {
    std::uint32_t slot = hash(key) & last_;
    for (std::int32_t code; (code = table_.slots[slot]) != kEmpty; slot = (slot + 1) & last_) {
      if (table_.keys[code] == key && is_same(code)) [[likely]] {
        return code;
      }
    }
    assert(table_.count < table_.keys.size());
    const auto code = static_cast<std::int32_t>(table_.count++);
    table_.keys[code] = key;
    table_.slots[slot] = code;
    if (last_slot(table_) != last_) last_ = rebuild(table_);
    return code;
  }

  [[nodiscard]] std::size_t count() const { return table_.count; }

 private:
  // Two rounds, since one product alone sends some evenly spaced keys to a few slots.
  static std::uint32_t hash(std::uint64_t key) { return (stir(key) * kGoldenRatio) >> 40U; }

  static std::uint32_t last_slot(const KeyTable& table) {
    const std::size_t wanted = std::max(table.count * kSlotsPerKey, kFewestSlots);
    return std::min(std::bit_ceil(wanted), table.slots.size()) - 1;
  }

  [[gnu::noinline]] static std::uint32_t rebuild(KeyTable table) {
    const std::uint32_t last = last_slot(table);
    std::memset(table.slots.data(), kEmpty, (last + 1) * sizeof(std::int32_t));
    for (std::size_t code = 0; code < table.count; ++code) {
      std::uint32_t slot = hash(table.keys[code]) & last;
      while (table.slots[slot] != kEmpty) slot = (slot + 1) & last;
      table.slots[slot] = static_cast<std::int32_t>(code);
    }
    return last;
  }

  KeyTable table_;
  std::uint32_t last_;
};

// Strings are read a word at a time, of which the last may pass their end.
std::uint64_t word_at(const std::uint8_t* text, std::size_t at, std::size_t size) {
  std::uint64_t word = 0;
  std::memcpy(&word, text + at, sizeof word);
  return size - at < sizeof word ? word & ((std::uint64_t{1} << (8 * (size - at))) - 1) : word;
}

std::uint64_t digest(const std::uint8_t* text, std::size_t size) {
  std::uint64_t key = size;
  for (std::size_t at = 0; at < size; at += kSpareBytes) key = stir(key) ^ word_at(text, at, size);
  return key;
}

bool are_equal(const std::uint8_t* first, const std::uint8_t* second, std::size_t size) {
  std::uint64_t difference = 0;
  for (std::size_t at = 0; at < size; at += kSpareBytes) {
    difference |= word_at(first, at, size) ^ word_at(second, at, size);
  }
  return difference == 0;
}

}  // namespace

std::size_t encode_bits(KeyTable table, Values in, std::int32_t* codes) {
  assert(width_of(in.dtype) >= 4);
  Probe probe(table);
  const bool is_wide = width_of(in.dtype) == 8;
  for (std::size_t start = 0; start < in.size; start += kChunk, codes += kChunk) {
    const Values chunk = in.slice(start, kChunk);
    const std::span narrow = chunk.as<std::uint32_t>();
    const std::span wide = chunk.as<std::uint64_t>();
    if (is_wide) {
      probe.try_first_slots(wide, codes);
    } else {
      probe.try_first_slots(narrow, codes);
    }
    for (std::size_t at = 0; at < chunk.size; at += simd::kVectorBytes) {
      const std::size_t left = chunk.size - at;
      std::uint32_t misses =
          left < simd::kVectorBytes ? (1U << left) - 1 : simd::negative_bits(codes + at);
      for (; misses != 0; misses &= misses - 1) {
        const std::size_t row = at + std::countr_zero(misses);
        codes[row] =
            probe.code_of(is_wide ? wide[row] : narrow[row], [](std::int32_t) { return true; });
      }
    }
  }
  return probe.count();
}

std::size_t encode_strings(KeyTable table, std::uint8_t* text, std::int32_t* starts,
                           std::span<const std::int32_t> offsets, std::int32_t* codes) {
  Probe probe(table);
  const std::uint8_t* row = text + starts[table.count];
  for (std::size_t at = 1; at < offsets.size(); ++at) {
    const std::int32_t size = offsets[at] - offsets[at - 1];
    assert(size >= 0);
    const std::size_t count = probe.count();
    *codes++ = probe.code_of(digest(row, size), [=](std::int32_t code) {
      return starts[code + 1] - starts[code] == size && are_equal(text + starts[code], row, size);
    });
    if (probe.count() > count) {
      std::memmove(text + starts[count], row, size);
      starts[count + 1] = starts[count] + size;
    }
    row += size;
  }
  return probe.count();
}

}  // namespace tensorcut
