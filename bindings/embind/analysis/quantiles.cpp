#include "quantiles.h"

#include "binding.h"
#include "keys.h"
#include "sort.h"

namespace tensorcut::binding {
namespace {

void register_selection() {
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
      "keepPiled", +[](Code dtype, Address keys, Size count, Address range, Address pile_of_cell,
                       Size cells, Address piles) {
        return with_key(dtype, [=]<class Key>(Key) {
          return keep_piled(at<Key>(keys, count), *at<KeyRange<Key>>(range),
                            at<int32_t>(pile_of_cell, cells), at<int32_t>(piles));
        });
      });
  function(
      "sortKeys", +[](Code dtype, Address keys, Size count, Address scratch) {
        with_key(dtype, [=]<class Key>(Key) { sort_keys(at<Key>(keys, count), at<Key>(scratch)); });
      });
}

void register_sorting() {
  SHARE_STRUCT(Weighted, double);
  SHARE_FIELD(Weighted, double, value);
  SHARE_FIELD(Weighted, double, weight);
  function(
      "presentValues", +[](Code dtype, Address in, Size count, Address out) {
        return present_values(values_at(dtype, in, count), at<double>(out));
      });
  function(
      "sortValues", +[](Code dtype, Address in, Size count, Address out, Address scratch) {
        return sort_values(values_at(dtype, in, count), at<double>(out), at<double>(scratch));
      });
  function(
      "sortRuns", +[](Code dtype, Address in, Size count, Address lengths, Size runs, Address out,
                      Address scratch) {
        sort_runs(values_at(dtype, in, count), at<int32_t>(lengths, runs), at<double>(out),
                  at<double>(scratch));
      });
  function(
      "sortWeighted",
      +[](Code dtype, Address in, Size count, Address weights, Address out, Address scratch) {
        return sort_weighted(values_at(dtype, in, count), at<double>(weights), at<Weighted>(out),
                             at<Weighted>(scratch));
      });
  function(
      "mergeSorted", +[](bool weighted, Address first, Size first_count, Address second,
                         Size second_count, Address out, Size count) {
        const auto merge = [=]<class Item>(Item) {
          return merge_sorted<Item>(at<Item>(first, first_count), at<Item>(second, second_count),
                                    at<Item>(out, count));
        };
        return weighted ? merge(Weighted{}) : merge(double{});
      });
  function(
      "keepEveryOther", +[](Address values, Size count, Size parity) {
        keep_every_other(at<double>(values, count), parity);
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(quantiles) {
  register_selection();
  register_sorting();
}

}  // namespace tensorcut::binding
