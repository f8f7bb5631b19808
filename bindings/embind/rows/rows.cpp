#include "binding.h"
#include "id_bits.h"
#include "indexed_rows.h"
#include "partition.h"
#include "ragged.h"

namespace tensorcut::binding {
namespace {

Direction direction_of(bool stitches) {
  return stitches ? Direction::kStitch : Direction::kPartition;
}

void register_bits() {
  function(
      "packBits", +[](Address ids, Size count, Address bits) {
        pack_bits(at<int32_t>(ids, count), at<uint8_t>(bits));
      });
  function(
      "packMask", +[](Address mask, Size count, Address bits) {
        pack_mask(at<uint8_t>(mask, count), at<uint8_t>(bits));
      });
  function(
      "unpackBits", +[](Address bits, Size first, Address ids, Size count) {
        unpack_bits(at<uint8_t>(bits), first, at<int32_t>(ids, count));
      });
  function(
      "countBits", +[](Address bits, Size bytes) { return count_bits(at<uint8_t>(bits, bytes)); });
  function(
      "findZeros", +[](Address bits, Size count, int32_t first, Address out) {
        return find_zeros(at<uint8_t>(bits), count, first, at<int32_t>(out));
      });
  function(
      "countZerosUpTo",
      +[](Address bits, Size end, Size step, int32_t earlier, Address out, Size count) {
        count_zeros_up_to(at<uint8_t>(bits), end, step, earlier, at<int32_t>(out, count));
      });
}

void register_partition() {
  function(
      "sortFewRows", +[](Address ids, Size count, Address rows, Size row_bytes, Address ends,
                         Size parts, Address parted) {
        sort_few_rows(at<int32_t>(ids, count), at(rows), row_bytes, at<uint32_t>(ends, parts),
                      at(parted));
      });
  function(
      "markDropped", +[](Address ids, Size count, int32_t dropped) {
        mark_dropped(at<int32_t>(ids, count), dropped);
      });
  function(
      "layOutParts", +[](Address counts, Size parts, Size gap_rows, Size row_bytes, Address parted,
                         Address cursors) {
        lay_out_parts(at<uint32_t>(counts, parts), gap_rows, row_bytes, at(parted),
                      at<std::byte*>(cursors));
      });
  function(
      "routeRows", +[](bool stitches, Size id_bytes, Address ids, Size count, Address rows,
                       Size row_bytes, Address cursors, Size parts) {
        const auto route = [=]<class Id>(Id) {
          route_rows<Id>(direction_of(stitches), at<Id>(ids, count), at(rows), row_bytes,
                         at<std::byte*>(cursors, parts));
        };
        id_bytes == 1 ? route(uint8_t{}) : route(std::uint16_t{});
      });
  function(
      "routeTwo", +[](bool stitches, Address bits, Size count, Address rows, Size row_bytes,
                      Address zeros, Address ones) {
        route_two(direction_of(stitches), at<uint8_t>(bits), at<std::byte>(rows, count * row_bytes),
                  row_bytes, at(zeros), at(ones));
      });
}

void register_indexed_rows() {
  function(
      "scatterRows", +[](Address indices, Size count, Address rows, Size row_bytes, int32_t first,
                         Address out, Size out_rows) {
        return scatter_rows(at<int32_t>(indices, count), at(rows), row_bytes, first,
                            at<std::byte>(out, out_rows * row_bytes));
      });
  function(
      "gatherRows", +[](Address indices, Size count, Address tables, Size table_count,
                        Size table_rows, Size row_bytes, Address out) {
        gather_rows(at<int32_t>(indices, count),
                    at<std::byte>(tables, table_count * table_rows * row_bytes), table_rows,
                    row_bytes, at(out));
      });
}

void register_ragged() {
  constant("ROW_OVERRUN", kRowOverrun);
  function(
      "countCells", +[](Address ids, Size count, Address splits, Size total, Address rows,
                        Address cells, Size parts) {
        count_cells(at<int32_t>(ids, count), at<int32_t>(splits), total, at<uint32_t>(rows),
                    at<uint32_t>(cells, parts));
      });
  function(
      "partitionRagged",
      +[](Address ids, Size count, Address splits, Address values, Size total, Size cell_bytes,
          Address cell_cursors, Address split_cursors, Address ends) {
        partition_ragged(
            at<int32_t>(ids, count), at<int32_t>(splits), at<std::byte>(values, total * cell_bytes),
            cell_bytes,
            {at<std::byte*>(cell_cursors), at<int32_t*>(split_cursors), at<int32_t>(ends)});
      });
  function(
      "joinRows", +[](Address starts, Size count, Address splits, Address values, Size value_bytes,
                      Size cell_bytes, Address out, Size cells) {
        join_rows(at<int32_t>(starts, count), at<int32_t>(splits),
                  at<std::byte>(values, value_bytes), cell_bytes,
                  at<std::byte>(out, cells * cell_bytes));
      });
  function(
      "padRows", +[](Address splits, Size count, Address values, Size value_bytes, Size cell_bytes,
                     Size length, bool on_left, bool cuts_start, Address out, Address mask) {
        pad_rows(at<int32_t>(splits, count + 1), at<std::byte>(values, value_bytes), cell_bytes,
                 {length, on_left, cuts_start}, at(out), at<uint8_t>(mask));
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(rows) {
  register_bits();
  register_partition();
  register_indexed_rows();
  register_ragged();
}

}  // namespace tensorcut::binding
