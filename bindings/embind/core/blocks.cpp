#include "binding.h"
#include "block_copy.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(blocks) {
  SHARE_STRUCT(Axis, int32_t);
  SHARE_FIELD(Axis, int32_t, extent);
  SHARE_FIELD(Axis, int32_t, target_stride);
  SHARE_FIELD(Axis, int32_t, source_stride);
  function(
      "copyBlock", +[](Address target, Address source, Address axes, Size rank, Size run) {
        copy_block(at(target), at(source), at<Axis>(axes, rank), run);
      });
}

}  // namespace tensorcut::binding
