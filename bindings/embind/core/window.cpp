#include "binding.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(window) {
  // The build places the window after the data and the stacks of all modules.
  constant("WINDOW_START", TENSORCUT_WINDOW_START);
  constant("WINDOW_END", TENSORCUT_MEMORY_BYTES);
}

}  // namespace tensorcut::binding
