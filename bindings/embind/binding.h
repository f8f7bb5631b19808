// What the registration files share. Only numbers cross the binding (see numbers_only.cpp):
// addresses in the window become pointers and spans here, and a dtype picks a template's instance.
// A `bool` may be an argument, but comes back as 0 or 1. The headers in src state what each kernel
// expects.
#pragma once

#include <emscripten/bind.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "values.h"

namespace tensorcut::binding {

using emscripten::constant;
using emscripten::function;
using std::int32_t;
using std::uint32_t;
using std::uint8_t;
using Address = std::uintptr_t;
using Size = std::size_t;
// The number of a `DType`.
using Code = int;

template <class T = std::byte>
T* at(Address address) {
  return reinterpret_cast<T*>(address);
}

template <class T>
std::span<T> at(Address address, Size count) {
  return {at<T>(address), count};
}

inline DType dtype_of(Code code) { return static_cast<DType>(code); }

inline Values values_at(Code dtype, Address address, Size count) {
  return {dtype_of(dtype), at(address), count};
}

inline MutableValues room_at(Code dtype, Address address, Size count) {
  return {dtype_of(dtype), at(address), count};
}

// Calls `call` with a zero of the key type of `dtype`.
template <class Call>
auto with_key(Code dtype, Call call) {
  return width_of(dtype_of(dtype)) == 8 ? call(std::int64_t{}) : call(int32_t{});
}

// TypeScript reads and writes a shared struct as consecutive slots of one typed array.
template <class Struct, class Slot>
constexpr Size slots_in() {
  static_assert(std::is_standard_layout_v<Struct> && std::is_trivially_copyable_v<Struct>);
  static_assert(sizeof(Struct) % sizeof(Slot) == 0 && alignof(Struct) == alignof(Slot));
  return sizeof(Struct) / sizeof(Slot);
}

template <class Field, class Slot, Size kOffset>
constexpr Size slot_at() {
  static_assert(std::is_same_v<Field, Slot> ||
                (std::is_pointer_v<Field> && sizeof(Address) == sizeof(Slot)));
  static_assert(kOffset % sizeof(Slot) == 0);
  return kOffset / sizeof(Slot);
}

}  // namespace tensorcut::binding

// A struct's declaration is the one statement of its layout. These register `Struct_SLOTS`, and
// `Struct_field` as the field's slot, for its wrapper to read.
#define SHARE_STRUCT(Struct, Slot) constant(#Struct "_SLOTS", slots_in<Struct, Slot>())
#define SHARE_FIELD(Struct, Slot, field) \
  constant(#Struct "_" #field, slot_at<decltype(Struct::field), Slot, offsetof(Struct, field)>())
