cmake_minimum_required(VERSION 3.20)
project(tensorcut LANGUAGES CXX)

if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "The kernels are WebAssembly SIMD. Build them with `npm run build:wasm`.")
endif()

option(TENSORCUT_SANITIZE "Build the kernel tests under sanitizers, in place of the modules" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# No relaxed SIMD and no fast-math: results are the same on every engine. The kernels say where to
# vectorize and unroll; the compiler's own guesses double the module's size and gain nothing.
add_compile_options(
  -msimd128 -fno-exceptions -fno-rtti -fno-strict-aliasing -ffp-contract=off
  -fno-vectorize -fno-slp-vectorize -fno-unroll-loops
  -Wall -Wextra -Wshadow -Werror)

if(TENSORCUT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O1 -g ${sanitizers})
  add_link_options(-O1 ${sanitizers})
else()
  add_compile_options(-O2 -DNDEBUG)
endif()

include_directories(src bindings/embind)
add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

file(GLOB kernel_sources CONFIGURE_DEPENDS src/*.cpp)
foreach(source IN LISTS kernel_sources)
  get_filename_component(name ${source} NAME_WE)
  add_library(kernel_${name} OBJECT ${source})
  list(APPEND kernels kernel_${name})
endforeach()

if(TENSORCUT_SANITIZE)
  add_subdirectory(tests/cpp)
  return()
endif()

# These run as fast with less inlining, and are much smaller.
foreach(name block_copy convert fingerprint id_bits ids key_ranks sample)
  target_compile_options(kernel_${name} PRIVATE -Os)
endforeach()

# The modules share one memory, which never grows: a slot for the data and the stack of each, then
# the window. Most calls touch under a megabyte of it, and the rest costs nothing until it is used.
set(modules core buckets rows analysis pixels)
list(LENGTH modules module_count)
math(EXPR slot_bytes "256 * 1024")
math(EXPR window_start "${module_count} * ${slot_bytes}")
math(EXPR memory_bytes "${window_start} + 20 * 1024 * 1024")

# Sets `result` to the kernels whose headers the files reach, so that a change relinks few modules.
function(kernels_reached_by result)
  set(unread ${ARGN})
  while(unread)
    list(POP_FRONT unread file)
    file(STRINGS ${file} lines REGEX "^#include \"[a-z0-9_]+\\.h\"")
    list(TRANSFORM lines REPLACE "^#include \"([a-z0-9_]+).*" "\\1")
    foreach(name IN LISTS lines)
      if(NOT name IN_LIST seen)
        list(APPEND seen ${name})
        file(GLOB files src/${name}.h src/${name}.cpp)
        list(APPEND unread ${files})
        if(TARGET kernel_${name})
          list(APPEND found kernel_${name})
        endif()
      endif()
    endforeach()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

add_library(convert_from_core OBJECT bindings/embind/convert_from_core.cpp)
add_library(numbers_only OBJECT bindings/embind/numbers_only.cpp)
target_compile_options(numbers_only PRIVATE -flto)

set(glue ${PROJECT_SOURCE_DIR}/bindings/embind/imports.js)
foreach(module IN LISTS modules)
  file(GLOB registrations CONFIGURE_DEPENDS bindings/embind/${module}/*.cpp)
  kernels_reached_by(linked ${registrations})
  add_library(${module}_bindings OBJECT ${registrations})
  target_compile_options(${module}_bindings PRIVATE -flto)
  target_compile_definitions(${module}_bindings PRIVATE
    TENSORCUT_WINDOW_START=${window_start} TENSORCUT_MEMORY_BYTES=${memory_bytes})

  if(module STREQUAL core)
    set(memory -sINCOMING_MODULE_JS_API=[]
      -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore,wasmMemory)
  else()
    list(TRANSFORM linked REPLACE ^kernel_convert$ convert_from_core)
    set(memory -sIMPORTED_MEMORY -sINCOMING_MODULE_JS_API=wasmMemory
      -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore)
  endif()
  set(common -msimd128 -fno-rtti --no-entry -sMODULARIZE -sEXPORT_ES6 -sWASM_ASYNC_COMPILATION=0
    -sFILESYSTEM=0 -Wno-version-check ${memory})

  # Embind's whole library writes the TypeScript declarations. No kernel runs for that.
  add_executable(${module}_types)
  target_link_libraries(${module}_types PRIVATE ${module}_bindings embind)
  target_link_options(${module}_types PRIVATE ${common} --emit-tsd=${module}.d.ts
    -sASSERTIONS=0 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

  list(FIND modules ${module} slot)
  math(EXPR data_start "${slot} * ${slot_bytes} + 1024")
  add_executable(${module})
  set_target_properties(${module} PROPERTIES LINK_DEPENDS ${glue})
  target_link_libraries(${module} PRIVATE ${module}_bindings numbers_only ${linked}
    --js-library=${glue})
  target_link_options(${module} PRIVATE ${common}
    # The kernels are compiled for speed. What is left to the linker is to make the download small.
    -Oz --closure=1
    # One file that starts synchronously, anywhere, with nothing to fetch and no `eval`.
    -sSINGLE_FILE -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
    -sINITIAL_MEMORY=${memory_bytes} -sGLOBAL_BASE=${data_start} -sSTACK_SIZE=128KB)
endforeach()
