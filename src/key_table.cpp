#include "key_table.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

#include "fingerprint.h"

namespace tensorcut {
namespace {

constexpr std::int32_t kEmpty = -1;

// A key that is not in its first slot costs a mispredicted branch, so the table is kept sparse.
constexpr std::size_t kSlotsPerKey = 8;
constexpr std::size_t kFewestSlots = 4096;

// Open addressing over as much of the slots as the keys need, so that few keys stay in cache.
class Probe {
 public:
  explicit Probe(KeyTable table) : table_(table) {
    assert(std::has_single_bit(table.slots.size()) && table.slots.size() > table.keys.size());
    last_ = table.count == 0 ? rebuild(table) : last_slot(table);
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
  static std::uint32_t hash(std::uint64_t key) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const std::uint64_t product = key * kGoldenRatio;
    return ((product ^ (product >> 32U)) * kGoldenRatio) >> 40U;
  }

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

template <class Bits>
std::size_t encode(KeyTable table, std::span<const Bits> in, std::int32_t* codes) {
  Probe probe(table);
  for (const Bits bits : in) *codes++ = probe.code_of(bits, [](std::int32_t) { return true; });
  return probe.count();
}

}  // namespace

std::size_t encode_bits(KeyTable table, Values in, std::int32_t* codes) {
  assert(width_of(in.dtype) >= 4);
  return width_of(in.dtype) == 4 ? encode(table, in.as<std::uint32_t>(), codes)
                                 : encode(table, in.as<std::uint64_t>(), codes);
}

std::size_t encode_strings(KeyTable table, std::uint8_t* text, std::int32_t* starts,
                           std::span<const std::int32_t> offsets, std::int32_t* codes) {
  Probe probe(table);
  const std::uint8_t* row = text + starts[table.count];
  for (std::size_t at = 1; at < offsets.size(); ++at) {
    const std::int32_t size = offsets[at] - offsets[at - 1];
    assert(size >= 0);
    const std::size_t count = probe.count();
    *codes++ = probe.code_of(fingerprint({row, row + size}), [=](std::int32_t code) {
      return starts[code + 1] - starts[code] == size &&
             std::memcmp(text + starts[code], row, size) == 0;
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
