// Stands in for src/convert.cpp in every module but the core, by calling the core's. Each would
// otherwise carry a copy of the loops for every dtype.
#include "convert.h"

using tensorcut::DType;

// imports.js finds these in the core module.
extern "C" {
std::size_t core_convert(DType from, const void* in, std::size_t count, DType to, void* out);
void core_widen(DType from, const void* in, std::size_t count, DType to, void* out);
void core_narrow(const double* in, std::size_t count, DType to, void* out);
std::size_t core_first_outside(const double* values, std::size_t count, double lowest, double end);
}

namespace tensorcut {

void widen(Values in, std::int32_t* out) {
  core_widen(in.dtype, in.data, in.size, DType::kInt32, out);
}
void widen(Values in, float* out) { core_widen(in.dtype, in.data, in.size, DType::kFloat32, out); }
void widen(Values in, double* out) { core_widen(in.dtype, in.data, in.size, DType::kFloat64, out); }

void narrow(std::span<const double> in, MutableValues out) {
  core_narrow(in.data(), in.size(), out.dtype, out.data);
}

std::size_t first_outside(std::span<const double> values, double lowest, double end) {
  return core_first_outside(values.data(), values.size(), lowest, end);
}

std::size_t convert(Values in, MutableValues out) {
  return core_convert(in.dtype, in.data, in.size, out.dtype, out.data);
}

}  // namespace tensorcut
