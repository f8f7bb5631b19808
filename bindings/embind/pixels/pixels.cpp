#include "pixels.h"
#include "binding.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(pixels) {
  function(
      "rescale", +[](Code from, Address in, Size count, Address gains, Address biases, Size period,
                     Code to, Address out) {
        rescale(values_at(from, in, count), at<double>(gains, period), at<double>(biases),
                room_at(to, out, count));
      });
}

}  // namespace tensorcut::binding
