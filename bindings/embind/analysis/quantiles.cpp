#include "quantiles.h"
#include "binding.h"
#include "keys.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(quantiles) {
  function(
      "toPresentKeys", +[](Code dtype, Address in, Size count, Address out) {
        return with_key(dtype, [=]<class Key>(Key) {
          return to_present_keys(values_at(dtype, in, count), at<Key>(out));
        });
      });
  function(
      "fromKeys", +[](Code dtype, Address keys, Size count, Address out) {
        with_key(dtype, [=]<class Key>(Key) {
          from_keys(at<Key>(keys, count), dtype_of(dtype), at<double>(out));
        });
      });
  function(
      "extendRange", +[](Code dtype, Address keys, Size count, Address range) {
        with_key(dtype, [=]<class Key>(Key) {
          extend_range<Key>(*at<KeyRange<Key>>(range), at<Key>(keys, count));
        });
      });
  function(
      "countCells",
      +[](Code dtype, Address keys, Size count, Address range, Address counts, Size cells) {
        with_key(dtype, [=]<class Key>(Key) {
          count_cells<Key>(at<Key>(keys, count), *at<KeyRange<Key>>(range),
                           at<uint32_t>(counts, cells));
        });
      });
  function(
      "keepGrouped", +[](Code dtype, Address keys, Size count, Address range, Address group_of_cell,
                         Size cells, Address groups) {
        return with_key(dtype, [=]<class Key>(Key) {
          return keep_grouped(at<Key>(keys, count), *at<KeyRange<Key>>(range),
                              at<int32_t>(group_of_cell, cells), at<int32_t>(groups));
        });
      });
  function(
      "sortKeys", +[](Code dtype, Address keys, Size count, Address scratch) {
        with_key(dtype, [=]<class Key>(Key) { sort_keys(at<Key>(keys, count), at<Key>(scratch)); });
      });
  function(
      "mergeSorted", +[](Address first, Size first_count, Address second, Size second_count,
                         Address out, Size count) {
        return merge_sorted(at<double>(first, first_count), at<double>(second, second_count),
                            at<double>(out, count));
      });
}

}  // namespace tensorcut::binding
