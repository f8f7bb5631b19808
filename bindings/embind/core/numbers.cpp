#include "binding.h"
#include "convert.h"

namespace tensorcut::binding {

EMSCRIPTEN_BINDINGS(numbers) {
  const auto name = [](const char* dtype, DType value) {
    constant(dtype, static_cast<Code>(value));
  };
  name("bool", DType::kBool);
  name("int8", DType::kInt8);
  name("uint8", DType::kUint8);
  name("int16", DType::kInt16);
  name("uint16", DType::kUint16);
  name("float16", DType::kFloat16);
  name("bfloat16", DType::kBfloat16);
  name("int32", DType::kInt32);
  name("uint32", DType::kUint32);
  name("float32", DType::kFloat32);
  name("int64", DType::kInt64);
  name("uint64", DType::kUint64);
  name("float64", DType::kFloat64);

  function(
      "convert", +[](Code from, Address in, Size count, Code to, Address out) {
        return convert(values_at(from, in, count), room_at(to, out, count));
      });
  function(
      "roundTo", +[](Code from, Address in, Size count, Code to, Address out) {
        round_to(values_at(from, in, count), room_at(to, out, count));
      });

  // For the other modules: see convert_from_core.cpp.
  function(
      "widen", +[](Code from, Address in, Size count, Code to, Address out) {
        const Values values = values_at(from, in, count);
        switch (dtype_of(to)) {
          case DType::kInt32: widen(values, at<int32_t>(out)); break;
          case DType::kFloat32: widen(values, at<float>(out)); break;
          default: widen(values, at<double>(out));
        }
      });
  function(
      "narrow", +[](Address in, Size count, Code to, Address out) {
        narrow(at<double>(in, count), room_at(to, out, count));
      });
  function(
      "firstOutside", +[](Address values, Size count, double lowest, double end) {
        return first_outside(at<double>(values, count), lowest, end);
      });
}

}  // namespace tensorcut::binding
