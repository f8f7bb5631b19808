#include "statistics.h"
#include "binding.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(statistics) {
  SHARE_STRUCT(Moments, double);
  SHARE_FIELD(Moments, double, count);
  SHARE_FIELD(Moments, double, missing);
  SHARE_FIELD(Moments, double, min);
  SHARE_FIELD(Moments, double, max);
  SHARE_FIELD(Moments, double, sum);
  SHARE_FIELD(Moments, double, sum_low);
  SHARE_FIELD(Moments, double, mean);
  SHARE_FIELD(Moments, double, mean_low);
  SHARE_FIELD(Moments, double, variance);
  function(
      "addRuns",
      +[](Address moments, Size runs, Code dtype, Address values, Size count, Address lengths) {
        add_runs(at<Moments>(moments, runs), values_at(dtype, values, count), at<int32_t>(lengths));
      });
  function(
      "mergeMoments", +[](Address into, Address other, Size count) {
        for (Size i = 0; i < count; ++i) merge(at<Moments>(into)[i], at<Moments>(other)[i]);
      });
  function(
      "finishMoments", +[](Address moments, Size count) {
        for (Moments& position : at<Moments>(moments, count)) finish(position);
      });
}

}  // namespace tensorcut::binding
