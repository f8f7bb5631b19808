#include "binding.h"
#include "bucketize.h"
#include "in_range.h"

namespace tensorcut::binding {
namespace {

// A search travels as one piece of memory: this head, its thresholds, and then its table.
template <class Key>
struct SearchHead {
  Search<Key> search;
  Size length;
};

constexpr Size kHeadBytes = sizeof(SearchHead<std::int64_t>);
static_assert(std::is_trivially_copyable_v<SearchHead<std::int64_t>>);
static_assert(sizeof(SearchHead<int32_t>) <= kHeadBytes);

template <class Key>
Address table_of(Address search, Size length) {
  return search + kHeadBytes + (length * sizeof(Key));
}

}  // namespace

EMSCRIPTEN_BINDINGS(buckets) {
  constant("SEARCH_HEAD_BYTES", kHeadBytes);
  function(
      "risingLength", +[](Address values, Size count, bool are_doubles) {
        return are_doubles ? rising_length<double>(at<double>(values, count))
                           : rising_length<float>(at<float>(values, count));
      });
  function(
      "toThresholds", +[](Code dtype, Address values, Size count, bool just_above) {
        with_key(dtype, [=]<class Key>(Key) {
          to_thresholds<Key>(room_at(dtype, values, count), just_above);
        });
      });
  function(
      "planSearch", +[](Address search, Code dtype, Size length, Size cells) {
        return with_key(dtype, [=]<class Key>(Key) {
          const Address table = table_of<Key>(search, length);
          const Search<Key> planned(at<Key>(search + kHeadBytes, length), is_float(dtype_of(dtype)),
                                    at<int32_t>(table, cells));
          *at<SearchHead<Key>>(search) = {planned, length};
          return table + (planned.table_size() * sizeof(int32_t)) - search;
        });
      });
  function(
      "bucketize", +[](Address search, Code dtype, Address in, Size count, Address out) {
        with_key(dtype, [=]<class Key>(Key) {
          const auto& head = *at<SearchHead<Key>>(search);
          head.search.bucketize(at<Key>(search + kHeadBytes),
                                at<int32_t>(table_of<Key>(search, head.length)),
                                values_at(dtype, in, count), at<int32_t>(out));
        });
      });
  function(
      "bucketizeByList",
      +[](Code dtype, Address in, Size count, Address thresholds, Size length, Address reachable,
          Size lists, Address groups, Size row_size, Size positions, Size start, Address out) {
        with_key(dtype, [=]<class Key>(Key) {
          bucketize_by_list<Key>(values_at(dtype, in, count),
                                 {at<Key>(thresholds), length, at<int32_t>(reachable, lists)},
                                 {at<int32_t>(groups), row_size, positions, start},
                                 at<int32_t>(out));
        });
      });
  function(
      "moveNoData",
      +[](Code dtype, Address in, Size count, Address no_data, int32_t bucket, Address buckets) {
        with_key(dtype, [=]<class Key>(Key) {
          move_no_data<Key>(values_at(dtype, in, count), at(no_data), bucket, at<int32_t>(buckets));
        });
      });
  function(
      "keepInRange",
      +[](Code dtype, Address in, Size count, Address thresholds, Size length, Address mask) {
        with_key(dtype, [=]<class Key>(Key) {
          keep_in_range<Key>(values_at(dtype, in, count), at<Key>(thresholds, length),
                             at<uint8_t>(mask));
        });
      });
  function(
      "repeatFlags", +[](Address flags, Size row_size, Size start, Address mask, Size count) {
        repeat_flags(at<uint8_t>(flags), row_size, start, at<uint8_t>(mask, count));
      });
}

}  // namespace tensorcut::binding
