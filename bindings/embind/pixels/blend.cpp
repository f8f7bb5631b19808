#include "blend.h"
#include "binding.h"
#include "keys.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(blend) {
  function(
      "weigh", +[](Code dtype, Address values, Address row_weights, Size rows,
                   Address column_weights, Size columns) {
        with_key(dtype, [=]<class Key>(Key) {
          using Float = FloatOf<Key>;
          weigh<Float>(at<Float>(values), at<Float>(row_weights, rows),
                       at<Float>(column_weights, columns));
        });
      });
  function(
      "addRows", +[](Code dtype, Address sums, Size stride, Address terms, Size count, Size width) {
        with_key(dtype, [=]<class Key>(Key) {
          using Float = FloatOf<Key>;
          add_rows<Float>(at<Float>(sums), stride, at<Float>(terms, count), width);
        });
      });
  function(
      "divide", +[](Code dtype, Address weights, Address totals, Size count) {
        with_key(dtype, [=]<class Key>(Key) {
          using Float = FloatOf<Key>;
          divide<Float>(at<Float>(weights, count), at<Float>(totals));
        });
      });
}

}  // namespace tensorcut::binding
