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
  SHARE_STRUCT(OpenRun, double);
  function(
      "addAll", +[](Address moments, Code dtype, Address values, Size count) {
        add_all(*at<Moments>(moments), values_at(dtype, values, count));
      });
  function(
      "addColumns", +[](Address moments, Size columns, Address values, Size count) {
        add_columns(at<Moments>(moments, columns), at<double>(values, count));
      });
  function(
      "addByCell", +[](Address moments, Size size, Address runs, int32_t first, Code dtype,
                       Address values, Size count, Address cells, Address weights) {
        const CellRange range{at<Moments>(moments, size), at<OpenRun>(runs), first};
        if (weights == 0) {
          add_by_cell(range, values_at(dtype, values, count), at<int32_t>(cells));
        } else {
          add_weighted(range, values_at(dtype, values, count), at<int32_t>(cells),
                       at<double>(weights));
        }
      });
  function(
      "closeRuns", +[](Address moments, Size size, Address runs) {
        close_runs({at<Moments>(moments, size), at<OpenRun>(runs), 0});
      });
  function(
      "mergeMoments", +[](Address into, Address other, Size count) {
        for (Size i = 0; i < count; ++i) merge(at<Moments>(into)[i], at<Moments>(other)[i]);
      });
  function(
      "reportMoments", +[](Address moments, Size count, Address columns) {
        report(at<Moments>(moments, count), at<double>(columns));
      });
}

}  // namespace tensorcut::binding
