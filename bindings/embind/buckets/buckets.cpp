#include <memory>

#include "binding.h"
#include "bucketize.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(buckets) {
  constant("SEARCH_BYTES", sizeof(Search<std::int64_t>));
  function(
      "toThresholds", +[](Code dtype, Address values, Size count, bool just_above) {
        with_key(dtype, [=]<class Key>(Key) {
          to_thresholds<Key>(room_at(dtype, values, count), just_above);
        });
      });
  function(
      "prepareSearch",
      +[](Address search, Code dtype, Address thresholds, Size count, Address table, Size cells) {
        with_key(dtype, [=]<class Key>(Key) {
          std::construct_at(at<Search<Key>>(search), at<Key>(thresholds, count),
                            is_float(dtype_of(dtype)), at<int32_t>(table, cells));
        });
      });
  function(
      "bucketize", +[](Address search, Code dtype, Address in, Size count, Address out) {
        with_key(dtype, [=]<class Key>(Key) {
          at<Search<Key>>(search)->bucketize(values_at(dtype, in, count), at<int32_t>(out));
        });
      });
  function(
      "bucketizeByPosition", +[](Code dtype, Address in, Size count, Address thresholds,
                                 Size length, Address reachable, Size lists, Address out) {
        with_key(dtype, [=]<class Key>(Key) {
          bucketize_by_position<Key>(values_at(dtype, in, count),
                                     at<Key>(thresholds, lists * length),
                                     at<int32_t>(reachable, lists), at<int32_t>(out));
        });
      });
}

}  // namespace tensorcut::binding
