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

  SHARE_STRUCT(Line, double);
  SHARE_FIELD(Line, double, gain);
  SHARE_FIELD(Line, double, bias);
  function(
      "pixelsToPlanes",
      +[](Address pixels, Size depth, Size count, Address lines, Size channels, Address planes) {
        pixels_to_planes(at<uint8_t>(pixels), depth, count, at<Line>(lines, channels),
                         at<float>(planes));
      });
  function(
      "planesToRgba",
      +[](Address planes, Size count, Address lines, Size channels, Address pixels) {
        planes_to_rgba(at<float>(planes), count, at<Line>(lines, channels), at<int32_t>(pixels));
      });
}

}  // namespace tensorcut::binding
