// The part of Embind's runtime that the modules use. Only numbers cross the binding, and
// WebAssembly converts those itself. So a kernel is exposed as it is, and the linker drops the
// invoker and the types that were registered with it. Embind's own would add 8 kB to each module.
#include <emscripten/bind.h>

// In imports.js.
extern "C" {
void expose_function(const char* name, emscripten::internal::GenericFunction kernel);
void expose_constant(const char* name, double value);
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
namespace emscripten::internal {
extern "C" {

void _embind_register_function(const char* name, unsigned, const TYPEID*, const char*,
                               GenericFunction, GenericFunction kernel, bool, bool) {
  expose_function(name, kernel);
}

void _embind_register_constant(const char* name, TYPEID, double value) {
  expose_constant(name, value);
}

// It would keep the bindings, to register them again in other threads.
void _embind_register_bindings(InitFunc*) {}
}
}  // namespace emscripten::internal
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
