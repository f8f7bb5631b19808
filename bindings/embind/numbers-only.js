// An Emscripten library with the part of Embind's runtime that the modules use. Only numbers cross
// the binding, and WebAssembly converts those itself. So a registered function is called directly,
// and no module carries converters for other types, which would add 8 kB to each.
/* global addToLibrary, HEAPU8, Module, getWasmTableEntry, readName */
addToLibrary({
  $readName: (start) => String.fromCharCode(...HEAPU8.subarray(start, HEAPU8.indexOf(0, start))),

  // It would keep the bindings to register them again in other threads.
  _embind_register_bindings: () => {},

  _embind_register_constant__deps: ['$readName'],
  _embind_register_constant: (name, type, value) => {
    Module[readName(name)] = value;
  },

  _embind_register_function__deps: ['$readName', '$getWasmTableEntry'],
  _embind_register_function: (name, count, types, signature, invoker, kernel) => {
    Module[readName(name)] = getWasmTableEntry(kernel);
  },

  // What convert_from_core.cpp imports. The calls go from module to module, past JavaScript.
  core_convert: "=Module['core']['convert']",
  core_widen: "=Module['core']['widen']",
  core_narrow: "=Module['core']['narrow']",
  core_first_outside: "=Module['core']['firstOutside']",

  // scripts/recode-module.js puts the bytes in place of the base64.
  $base64Decode: (bytes) => bytes,
  $base64Decode__postset: '',
  $base64Decode__docs: '',
});
