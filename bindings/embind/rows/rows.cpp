#include "binding.h"
#include "partition.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(rows) {
  constant("partition", static_cast<int>(Direction::kPartition));
  constant("stitch", static_cast<int>(Direction::kStitch));
  SHARE_STRUCT(Region, int32_t);
  SHARE_FIELD(Region, int32_t, next);
  SHARE_FIELD(Region, int32_t, end);
  function(
      "routeRows", +[](int direction, Size id_bytes, Address ids, Size count, Address rows,
                       Size row_bytes, Address regions) {
        const auto route = [=]<class Id>(Id) {
          return route_rows<Id>(static_cast<Direction>(direction), at<Id>(ids, count), at(rows),
                                row_bytes, at<Region>(regions));
        };
        return id_bytes == 1 ? route(uint8_t{}) : route(int32_t{});
      });
  function(
      "packBits", +[](Address ids, Size count, Address bits) {
        pack_bits(at<int32_t>(ids, count), at<uint8_t>(bits));
      });
  function(
      "countBits", +[](Address bits, Size bytes) { return count_bits(at<uint8_t>(bits, bytes)); });
  function(
      "routeTwo", +[](int direction, Address bits, Size count, Address rows, Size row_bytes,
                      Address zeros, Address ones) {
        route_two(static_cast<Direction>(direction), at<uint8_t>(bits),
                  at<std::byte>(rows, count * row_bytes), row_bytes, at(zeros), at(ones));
      });
  function(
      "scatterRows", +[](Address indices, Size count, Address rows, Size row_bytes, int32_t first,
                         Address out, Size out_bytes) {
        scatter_rows(at<int32_t>(indices, count), at(rows), row_bytes, first,
                     at<std::byte>(out, out_bytes));
      });
}

}  // namespace tensorcut::binding
