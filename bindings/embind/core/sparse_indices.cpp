#include "sparse_indices.h"
#include "binding.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(sparse_indices) {
  function(
      "checkSparseIndices",
      +[](Code dtype, Address indices, Size count, Address dimensions, Size rank, Address out) {
        return check_sparse_indices(values_at(dtype, indices, count), at<double>(dimensions, rank),
                                    at<int32_t>(out));
      });
}

}  // namespace tensorcut::binding
