cmake_minimum_required(VERSION 3.20)
project(tensorcut LANGUAGES CXX)

if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "The kernels are WebAssembly SIMD. Build them with `npm run build:wasm`.")
endif()

option(TENSORCUT_SANITIZE "Build the kernel tests under sanitizers, in place of the module" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# No relaxed SIMD and no fast-math: results are the same on every engine. The kernels say where to
# vectorize and unroll; the compiler's own guesses double the module's size and gain nothing.
add_compile_options(
  -msimd128 -fno-exceptions -fno-strict-aliasing -ffp-contract=off
  -fno-vectorize -fno-slp-vectorize -fno-unroll-loops
  -Wall -Wextra -Wshadow -Werror)

if(TENSORCUT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O1 -g ${sanitizers})
  add_link_options(-O1 ${sanitizers})
else()
  add_compile_options(-O2 -DNDEBUG)
endif()

add_library(kernels OBJECT
  src/block_copy.cpp
  src/bucketize.cpp
  src/convert.cpp
  src/ids.cpp
  src/keys.cpp
  src/partition.cpp
  src/pixels.cpp
  src/quantiles.cpp
  src/statistics.cpp)
target_include_directories(kernels PUBLIC src)

if(TENSORCUT_SANITIZE)
  add_subdirectory(tests/cpp)
  return()
endif()

add_executable(module bindings/embind.cpp)
set(overrides ${PROJECT_SOURCE_DIR}/bindings/embind-unused.js)
set_target_properties(module PROPERTIES OUTPUT_NAME kernels LINK_DEPENDS ${overrides})
# A later library replaces what an earlier one defines.
target_link_libraries(module PRIVATE kernels embind --js-library=${overrides})
target_link_options(module PRIVATE
  -msimd128 --no-entry --emit-tsd=kernels.d.ts
  # The kernels are compiled for speed. What is left to the linker is to make the download small.
  -Oz --closure=1
  # One file that starts synchronously, anywhere, with nothing to fetch.
  -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=web,worker
  -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=[] -sEXPORTED_RUNTIME_METHODS=HEAPU8
  # No `eval`, so that a content security policy needs only 'wasm-unsafe-eval'.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # The memory holds the window and the stack, and never grows.
  -sINITIAL_HEAP=65536 -sSTACK_SIZE=65536 -sMALLOC=emmalloc)
