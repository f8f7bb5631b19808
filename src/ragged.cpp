#include "ragged.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "row_copy.h"
#include "simd/four.h"

namespace tensorcut {
namespace {

std::size_t step(std::int32_t from, std::int32_t to) {
  return static_cast<std::size_t>(to) - static_cast<std::size_t>(from);
}

// Most short rows take one step, which saves them a mispredicted branch.
void copy_and_overrun(std::byte* target, const std::byte* source, std::size_t bytes) {
  std::size_t at = 0;
  do {
    ShortRow<simd::kVectorBytes>{kRowOverrun}(target + at, source + at);
    at += kRowOverrun;
  } while (at < bytes);
}

void set_ones(std::uint8_t* mask, std::size_t count) {
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  if (count < sizeof kOnes) {
    AnyRow{count}(reinterpret_cast<std::byte*>(mask), reinterpret_cast<const std::byte*>(&kOnes));
    return;
  }
  const std::size_t last = count - sizeof kOnes;
  for (std::size_t at = 0; at < last; at += sizeof kOnes)
    std::memcpy(mask + at, &kOnes, sizeof kOnes);
  std::memcpy(mask + last, &kOnes, sizeof kOnes);
}

}  // namespace

void join_rows(std::span<const std::int32_t> starts, const std::int32_t* splits,
               std::span<const std::byte> values, std::size_t cell_bytes,
               std::span<std::byte> out) {
  assert(cell_bytes > 0);
  for (std::size_t row = 0; row < starts.size(); ++row) {
    const std::size_t start = static_cast<std::size_t>(starts[row]) * cell_bytes;
    const std::span source = values.subspan(std::min(start, values.size()));
    const std::size_t room = std::min(source.size(), out.size());
    const std::size_t bytes = std::min(step(splits[row], splits[row + 1]) * cell_bytes, room);
    if (bytes + kRowOverrun <= room) {
      copy_and_overrun(out.data(), source.data(), bytes);
    } else {
      AnyRow{bytes}(out.data(), source.data());
    }
    out = out.subspan(bytes);
  }
}

void count_cells(std::span<const std::int32_t> ids, const std::int32_t* splits, std::size_t total,
                 std::uint32_t* rows, std::span<std::uint32_t> cells) {
  for (std::size_t row = 0; row < ids.size(); ++row) {
    assert(ids[row] >= -1 && ids[row] < std::ssize(cells));
    const std::size_t length = std::min(step(splits[row], splits[row + 1]), total);
    total -= length;
    if (ids[row] < 0) continue;
    const auto id = static_cast<std::size_t>(ids[row]);
    ++rows[id];
    cells[id] += length;
  }
}

void partition_ragged(std::span<const std::int32_t> ids, const std::int32_t* splits,
                      std::span<const std::byte> values, std::size_t cell_bytes,
                      RaggedCursors cursors) {
  assert(cell_bytes > 0);
  const std::byte* source = values.data();
  std::size_t left = values.size() / cell_bytes;
  for (std::size_t row = 0; row < ids.size(); ++row) {
    const std::size_t length = std::min(step(splits[row], splits[row + 1]), left);
    const std::size_t bytes = length * cell_bytes;
    if (const std::int32_t id = ids[row]; id >= 0) {
      std::byte* const target = std::exchange(cursors.cells[id], cursors.cells[id] + bytes);
      const std::int32_t end = cursors.ends[id] += static_cast<std::int32_t>(length);
      *cursors.splits[id]++ = end;
      copy_and_overrun(target, source, bytes);
    }
    source += bytes;
    left -= length;
  }
}

void pad_rows(std::span<const std::int32_t> splits, std::span<const std::byte> values,
              std::size_t cell_bytes, Padding padding, std::byte* out, std::uint8_t* mask) {
  assert(!splits.empty() && cell_bytes > 0);
  const std::size_t cells = values.size() / cell_bytes;
  for (std::size_t row = 0, start = 0; row + 1 < splits.size(); ++row) {
    const std::size_t length = std::min(step(splits[row], splits[row + 1]), cells - start);
    const std::size_t kept = std::min(length, padding.length);
    const std::size_t from = start + (padding.cuts_start ? length - kept : 0);
    const std::size_t to = (row * padding.length) + (padding.on_left ? padding.length - kept : 0);
    AnyRow{kept * cell_bytes}(out + (to * cell_bytes), values.data() + (from * cell_bytes));
    set_ones(mask + to, kept);
    start += length;
  }
}

}  // namespace tensorcut
