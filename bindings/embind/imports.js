// An Emscripten library with what the modules import.
/* global addToLibrary, HEAPU8, Module, getWasmTableEntry, readName */
addToLibrary({
  $readName: (start) => String.fromCharCode(...HEAPU8.subarray(start, HEAPU8.indexOf(0, start))),

  // For numbers_only.cpp.
  expose_constant__deps: ['$readName'],
  expose_constant: (name, value) => {
    Module[readName(name)] = value;
  },
  expose_function__deps: ['$readName', '$getWasmTableEntry'],
  expose_function: (name, kernel) => {
    Module[readName(name)] = getWasmTableEntry(kernel);
  },

  // For convert_from_core.cpp. The calls go from module to module, past JavaScript.
  core_convert: "=Module['core']['convert']",
  core_widen: "=Module['core']['widen']",
  core_narrow: "=Module['core']['narrow']",
  core_first_outside: "=Module['core']['firstOutside']",

  // scripts/recode-module.js puts the bytes in place of the base64.
  $base64Decode: (bytes) => bytes,
  $base64Decode__postset: '',
  $base64Decode__docs: '',
});
