#include "binding.h"
#include "convert.h"
#include "fingerprint.h"
#include "key_ranks.h"
#include "key_table.h"
#include "keys.h"

namespace tensorcut::binding {

using std::uint64_t;

EMSCRIPTEN_BINDINGS(key_groups) {
  constant("SPARE_TEXT_BYTES", kSpareBytes);
  function(
      "encodeBits", +[](Address slots, Size slot_count, Address keys, Size room, Size known,
                        Code dtype, Address in, Size count, Address codes) {
        return encode_bits({at<int32_t>(slots, slot_count), at<uint64_t>(keys, room), known},
                           values_at(dtype, in, count), at<int32_t>(codes));
      });
  function(
      "encodeStrings",
      +[](Address slots, Size slot_count, Address keys, Size room, Size known, Address text,
          Address starts, Address offsets, Size count, Address codes) {
        return encode_strings({at<int32_t>(slots, slot_count), at<uint64_t>(keys, room), known},
                              at<uint8_t>(text), at<int32_t>(starts),
                              at<int32_t>(offsets, count + 1), at<int32_t>(codes));
      });
  function(
      "bitsToSortable", +[](Address keys, Size count, Code dtype) {
        bits_to_sortable(at<uint64_t>(keys, count), dtype_of(dtype));
      });
  function(
      "sortableToValues", +[](Address keys, Size count, Code dtype) {
        sortable_to_values(at<uint64_t>(keys), room_at(dtype, keys, count));
      });
  function(
      "rankBySorting", +[](Address keys, Size count, Address scratch, Address ranks) {
        return rank_by_sorting(at<uint64_t>(keys, count), at<uint64_t>(scratch, 2 * count),
                               at<int32_t>(ranks));
      });
  function(
      "widenKeys", +[](Code dtype, Address in, Size count, Address out) {
        widen(values_at(dtype, in, count), at<int32_t>(out));
      });
  function(
      "extendKeyRange", +[](Address keys, Size count, Address range) {
        static_assert(slots_in<KeyRange<int32_t>, int32_t>() == 2);
        extend_range<int32_t>(*at<KeyRange<int32_t>>(range), at<int32_t>(keys, count));
      });
  function(
      "markKeys", +[](Address keys, Size count, int32_t lowest, Address table, Size size) {
        return mark_keys(at<int32_t>(keys, count), lowest, at<int32_t>(table, size));
      });
  function(
      "rankMarks", +[](Address table, Size size, int32_t lowest, Address distinct) {
        rank_marks(at<int32_t>(table, size), lowest, at<int32_t>(distinct));
      });
  function(
      "lookUp", +[](Address keys, Size count, int32_t lowest, Address table, Size size) {
        look_up(at<int32_t>(keys, count), lowest, at<int32_t>(table, size));
      });
  function(
      "dropNulls", +[](Address ids, Size count, Address is_null) {
        drop_nulls(at<int32_t>(ids, count), at<uint8_t>(is_null));
      });
  function(
      "pairIds",
      +[](Address outer, Address inner, int32_t inner_count, Code dtype, Address out, Size count) {
        pair_ids(at<int32_t>(outer), at<int32_t>(inner), inner_count, room_at(dtype, out, count));
      });
  function(
      "fingerprintStrings", +[](Address text, Size size, Address lengths, Size count, Address out) {
        fingerprint_strings(at<uint8_t>(text, size), at<uint32_t>(lengths, count),
                            at<uint64_t>(out));
      });
  function(
      "fingerprintNumbers", +[](Code dtype, Address in, Size count, Address out) {
        return fingerprint_numbers(values_at(dtype, in, count), at<uint64_t>(out));
      });
  function(
      "fingerprintsToBuckets", +[](Address in, Size count, uint32_t buckets, Address out) {
        fingerprints_to_buckets(at<uint64_t>(in, count), buckets, at<int32_t>(out));
      });
}

}  // namespace tensorcut::binding
