// An Emscripten library that replaces parts of Embind. Only numbers and enums cross the binding,
// yet Embind registers converters for every type that it knows, and they add to the download.
/* global addToLibrary */
const UNUSED_TYPES = ['bigint', 'emval', 'memory_view', 'std_string', 'std_wstring'];

for (const type of UNUSED_TYPES) {
  addToLibrary({
    [`_embind_register_${type}`]: () => {},
    [`_embind_register_${type}__deps`]: [],
    [`_embind_register_${type}__docs`]: '',
  });
}
