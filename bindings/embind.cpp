// Registers the kernels. Addresses in the window become pointers and spans, and a dtype picks a
// template's instance; the headers in src state what each kernel expects.
#include <emscripten/bind.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "blend.h"
#include "block_copy.h"
#include "bucketize.h"
#include "convert.h"
#include "ids.h"
#include "keys.h"
#include "partition.h"
#include "pixels.h"
#include "quantiles.h"
#include "statistics.h"
#include "values.h"

namespace tensorcut {
namespace {

using emscripten::constant;
using emscripten::function;
using std::int32_t;
using std::uint32_t;
using std::uint8_t;
using Address = std::uintptr_t;
using Size = std::size_t;

// Most calls touch under a megabyte. The rest is for 2^20 boundaries or parts, and costs nothing
// until it is used.
constexpr Size kWindowBytes = Size{20} << 20U;
alignas(64) std::array<std::byte, kWindowBytes> window;

template <class T = std::byte>
T* at(Address address) {
  return reinterpret_cast<T*>(address);
}

template <class T>
std::span<T> at(Address address, Size count) {
  return {at<T>(address), count};
}

// Calls `call` with a zero of the key type of `dtype`.
template <class Call>
auto with_key(DType dtype, Call call) {
  return width_of(dtype) == 8 ? call(std::int64_t{}) : call(int32_t{});
}

void register_types() {
  emscripten::enum_<DType>("DType")
      .value("bool", DType::kBool)
      .value("int8", DType::kInt8)
      .value("uint8", DType::kUint8)
      .value("int16", DType::kInt16)
      .value("uint16", DType::kUint16)
      .value("float16", DType::kFloat16)
      .value("bfloat16", DType::kBfloat16)
      .value("int32", DType::kInt32)
      .value("uint32", DType::kUint32)
      .value("float32", DType::kFloat32)
      .value("int64", DType::kInt64)
      .value("uint64", DType::kUint64)
      .value("float64", DType::kFloat64);
  emscripten::enum_<Direction>("Direction")
      .value("partition", Direction::kPartition)
      .value("stitch", Direction::kStitch);
  constant("WINDOW_START", reinterpret_cast<Address>(window.data()));
  constant("WINDOW_BYTES", kWindowBytes);
  constant("SEARCH_BYTES", sizeof(Search<std::int64_t>));
}

void register_numbers() {
  function(
      "convert", +[](DType from, Address in, Size count, DType to, Address out) {
        return convert({from, at(in), count}, {to, at(out), count});
      });
  function(
      "roundTo", +[](DType from, Address in, Size count, DType to, Address out) {
        round_to({from, at(in), count}, {to, at(out), count});
      });
  function(
      "rescale", +[](DType from, Address in, Size count, Address gains, Address biases, Size period,
                     DType to, Address out) {
        rescale({from, at(in), count}, at<double>(gains, period), at<double>(biases),
                {to, at(out), count});
      });
  function(
      "addWeighted", +[](DType dtype, Address sums, Address values, Address row_weights, Size rows,
                         Address column_weights, Size columns) {
        with_key(dtype, [=]<class Key>(Key) {
          using Float = FloatOf<Key>;
          add_weighted<Float>(at<Float>(sums), at<Float>(values), at<Float>(row_weights, rows),
                              at<Float>(column_weights, columns));
        });
      });
}

void register_ids() {
  function(
      "toIds", +[](DType dtype, Address in, Size count, double end, Address out) {
        return to_ids({dtype, at(in), count}, end, at<int32_t>(out));
      });
  function(
      "firstFall", +[](Address ids, Size count, int32_t least_step) {
        return first_fall(at<int32_t>(ids, count), least_step);
      });
  function(
      "narrowIds", +[](Address ids, Size count, DType to, Address out) {
        narrow_ids(at<int32_t>(ids, count), {to, at(out), count});
      });
  function(
      "countIds", +[](DType dtype, Address ids, Size count, Address counts, Size end) {
        if (dtype == DType::kUint8) {
          count_ids(at<uint8_t>(ids, count), at<uint32_t>(counts, end));
        } else {
          count_ids(at<int32_t>(ids, count), at<uint32_t>(counts, end));
        }
      });
  function(
      "addOuterIds", +[](Address ids, Size count, Address outer, int32_t stride) {
        add_outer_ids(at<int32_t>(ids, count), at<int32_t>(outer), stride);
      });
}

void register_moves() {
  function(
      "copyBlock", +[](Address target, Address source, Address axes, Size rank, Size run) {
        copy_block(at(target), at(source), at<Axis>(axes, rank), run);
      });
  function(
      "routeRows", +[](Direction direction, DType dtype, Address ids, Size count, Address rows,
                       Size row_bytes, Address regions) {
        const auto route = [=]<class Id>(Id) {
          return route_rows<Id>(direction, at<Id>(ids, count), at(rows), row_bytes,
                                at<Region>(regions));
        };
        return dtype == DType::kUint8 ? route(uint8_t{}) : route(int32_t{});
      });
  function(
      "packBits", +[](Address ids, Size count, Address bits) {
        pack_bits(at<int32_t>(ids, count), at<uint8_t>(bits));
      });
  function(
      "countBits", +[](Address bits, Size bytes) { return count_bits(at<uint8_t>(bits, bytes)); });
  function(
      "routeTwo", +[](Direction direction, Address bits, Size count, Address rows, Size row_bytes,
                      Address zeros, Address ones) {
        route_two(direction, at<uint8_t>(bits), at<std::byte>(rows, count * row_bytes), row_bytes,
                  at(zeros), at(ones));
      });
  function(
      "scatterRows", +[](Address indices, Size count, Address rows, Size row_bytes, int32_t first,
                         Address out, Size out_bytes) {
        scatter_rows(at<int32_t>(indices, count), at(rows), row_bytes, first,
                     at<std::byte>(out, out_bytes));
      });
}

void register_buckets() {
  function(
      "toThresholds", +[](DType dtype, Address values, Size count, bool just_above) {
        with_key(dtype, [=]<class Key>(Key) {
          to_thresholds<Key>({dtype, at(values), count}, just_above);
        });
      });
  function(
      "prepareSearch",
      +[](Address search, DType dtype, Address thresholds, Size count, Address table, Size cells) {
        with_key(dtype, [=]<class Key>(Key) {
          std::construct_at(at<Search<Key>>(search), at<Key>(thresholds, count), is_float(dtype),
                            at<int32_t>(table, cells));
        });
      });
  function(
      "bucketize", +[](Address search, DType dtype, Address in, Size count, Address out) {
        with_key(dtype, [=]<class Key>(Key) {
          at<Search<Key>>(search)->bucketize({dtype, at(in), count}, at<int32_t>(out));
        });
      });
  function(
      "bucketizeByPosition", +[](DType dtype, Address in, Size count, Address thresholds,
                                 Size length, Address reachable, Size lists, Address out) {
        with_key(dtype, [=]<class Key>(Key) {
          bucketize_by_position<Key>({dtype, at(in), count}, at<Key>(thresholds, lists * length),
                                     at<int32_t>(reachable, lists), at<int32_t>(out));
        });
      });
}

void register_statistics() {
  function(
      "addRuns",
      +[](Address moments, Size runs, DType dtype, Address values, Size count, Address lengths) {
        add_runs(at<Moments>(moments, runs), {dtype, at(values), count}, at<int32_t>(lengths));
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

void register_quantiles() {
  function(
      "toPresentKeys", +[](DType dtype, Address in, Size count, Address out) {
        return with_key(dtype, [=]<class Key>(Key) {
          return to_present_keys({dtype, at(in), count}, at<Key>(out));
        });
      });
  function(
      "fromKeys", +[](DType dtype, Address keys, Size count, Address out) {
        with_key(dtype,
                 [=]<class Key>(Key) { from_keys(at<Key>(keys, count), dtype, at<double>(out)); });
      });
  function(
      "extendRange", +[](DType dtype, Address keys, Size count, Address range) {
        with_key(dtype, [=]<class Key>(Key) {
          extend_range<Key>(*at<KeyRange<Key>>(range), at<Key>(keys, count));
        });
      });
  function(
      "countCells",
      +[](DType dtype, Address keys, Size count, Address range, Address counts, Size cells) {
        with_key(dtype, [=]<class Key>(Key) {
          count_cells<Key>(at<Key>(keys, count), *at<KeyRange<Key>>(range),
                           at<uint32_t>(counts, cells));
        });
      });
  function(
      "keepGrouped", +[](DType dtype, Address keys, Size count, Address range,
                         Address group_of_cell, Size cells, Address groups) {
        return with_key(dtype, [=]<class Key>(Key) {
          return keep_grouped(at<Key>(keys, count), *at<KeyRange<Key>>(range),
                              at<int32_t>(group_of_cell, cells), at<int32_t>(groups));
        });
      });
  function(
      "sortKeys", +[](DType dtype, Address keys, Size count, Address scratch) {
        with_key(dtype, [=]<class Key>(Key) { sort_keys(at<Key>(keys, count), at<Key>(scratch)); });
      });
  function(
      "mergeSorted", +[](Address first, Size first_count, Address second, Size second_count,
                         Address out, Size count) {
        return merge_sorted(at<double>(first, first_count), at<double>(second, second_count),
                            at<double>(out, count));
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(tensorcut) {
  register_types();
  register_numbers();
  register_ids();
  register_moves();
  register_buckets();
  register_statistics();
  register_quantiles();
}

}  // namespace tensorcut
