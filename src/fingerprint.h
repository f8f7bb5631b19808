// Hashing keys as TensorFlow does: FarmHash's Fingerprint64 of their text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "values.h"

namespace tensorcut {

std::uint64_t fingerprint(std::span<const std::uint8_t> bytes);

// `text` is strings in UTF-8, each followed by one byte that is not part of it. `lengths` are
// theirs in UTF-16 units, which is how JavaScript knows them.
void fingerprint_strings(std::span<const std::uint8_t> text, std::span<const std::uint32_t> lengths,
                         std::uint64_t* out);

// Takes each number as its decimal digits. Returns the position of the first float that is not
// whole or not below 2^53 in size, or the size.
std::size_t fingerprint_numbers(Values in, std::uint64_t* out);

// Each fingerprint modulo `buckets`, which is from 1 to 2^31 - 1.
void fingerprints_to_buckets(std::span<const std::uint64_t> fingerprints, std::uint32_t buckets,
                             std::int32_t* out);

}  // namespace tensorcut
