#include "sample.h"
#include "binding.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(sample) {
  function(
      "repeatEach",
      +[](Code dtype, Address in, Size size, Size times, Size skipped, Address out, Size count) {
        repeat_each(values_at(dtype, in, size), times, skipped, room_at(dtype, out, count));
      });
  function(
      "addPositions", +[](Address cells, Size count, int32_t first, int32_t positions) {
        add_positions(at<int32_t>(cells, count), first, positions);
      });
  function(
      "raggedPositions",
      +[](Address row_starts, Size size, Size width, Size start, Address out, Size count) {
        return ragged_positions(at<int32_t>(row_starts, size), width, start,
                                at<int32_t>(out, count));
      });
  function(
      "hideMasked", +[](Address cells, Size count, Address mask) {
        hide_masked(at<int32_t>(cells, count), at<uint8_t>(mask));
      });
  function(
      "hideWeightless", +[](Address cells, Size count, Address weights) {
        hide_weightless(at<int32_t>(cells, count), at<double>(weights));
      });
  function(
      "countSeen",
      +[](Address cells, Size count) { return count_seen(at<int32_t>(cells, count)); });
  function(
      "renumberCells", +[](Address cells, Size count, Address distinct, Address slots, Size size) {
        return renumber_cells(at<int32_t>(cells, count), at<int32_t>(distinct),
                              at<int32_t>(slots, size));
      });
  function(
      "keepMasked", +[](Code dtype, Address values, Size count, Address mask) {
        return keep_masked(room_at(dtype, values, count), at<uint8_t>(mask));
      });
  function(
      "addWeights", +[](Address weights, Size count, Address total) {
        return add_weights(at<double>(weights, count), *at<double>(total));
      });
  function(
      "widenPresent", +[](Code dtype, Address in, Size count, Address no_data, Address out) {
        widen_present(values_at(dtype, in, count), at(no_data), at<double>(out));
      });
  function(
      "toCounters", +[](Address buckets, Size count, Address cells, int32_t width) {
        to_counters(at<int32_t>(buckets, count), at<int32_t>(cells), width);
      });
  function(
      "tally", +[](Address ids, Size count, Address weights, Address counts, Size size) {
        if (weights == 0) {
          tally(at<int32_t>(ids, count), at<uint32_t>(counts, size));
        } else {
          tally(at<int32_t>(ids, count), at<double>(weights), at<double>(counts, size));
        }
      });
}

}  // namespace tensorcut::binding
