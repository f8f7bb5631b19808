#include "ids.h"
#include "binding.h"
#include "keys.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(ids) {
  function(
      "toIds", +[](Code dtype, Address in, Size count, double end, Address out) {
        return to_ids(values_at(dtype, in, count), end, at<int32_t>(out));
      });
  function(
      "toIdsOrEnd", +[](Code dtype, Address in, Size count, int32_t end, Address out) {
        return to_ids_or_end(values_at(dtype, in, count), end, at<int32_t>(out));
      });
  function(
      "firstFall", +[](Address ids, Size count, int32_t least_step) {
        return first_fall(at<int32_t>(ids, count), least_step);
      });
  function(
      "largestId", +[](Address ids, Size count) {
        KeyRange<int32_t> range{-1, -1};
        extend_range<int32_t>(range, at<int32_t>(ids, count));
        return range.highest;
      });
  function(
      "narrowIds", +[](Address ids, Size count, Code to, Address out) {
        narrow_ids(at<int32_t>(ids, count), room_at(to, out, count));
      });
  function(
      "countIds", +[](Size id_bytes, Address ids, Size count, Address counts, Size end) {
        if (id_bytes == 1) {
          count_ids(at<uint8_t>(ids, count), at<uint32_t>(counts, end));
        } else if (id_bytes == 2) {
          count_ids(at<std::uint16_t>(ids, count), at<uint32_t>(counts, end));
        } else {
          count_ids(at<int32_t>(ids, count), at<uint32_t>(counts, end));
        }
      });
  function(
      "addOuterIds", +[](Address ids, Size count, Address outer, int32_t stride) {
        add_outer_ids(at<int32_t>(ids, count), at<int32_t>(outer), stride);
      });
}

}  // namespace tensorcut::binding
