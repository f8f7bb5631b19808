#include "scores.h"
#include "binding.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(scores) {
  SHARE_STRUCT(Candidate, std::int64_t);
  function(
      "argmax", +[](Code dtype, Address in, Size count, Address keys, Size length, int32_t first,
                    Size inner, Address best, Address indices) {
        argmax({values_at(dtype, in, count), at(keys), length, first}, inner, at(best),
               at<int32_t>(indices));
      });
  function(
      "keepTop", +[](Code dtype, Address in, Size count, Address keys, Size length, int32_t first,
                     Size k, Address heaps) {
        keep_top({values_at(dtype, in, count), at(keys), length, first}, k, at<Candidate>(heaps));
      });
  function(
      "sortTop", +[](Address heaps, Size count, Size k, Address indices) {
        sort_top(at<Candidate>(heaps, count), k, at<int32_t>(indices));
      });
}

}  // namespace tensorcut::binding
