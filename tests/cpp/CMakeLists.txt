file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(kernel_tests ${test_sources})
target_link_libraries(kernel_tests PRIVATE ${kernels})
target_link_options(kernel_tests PRIVATE
  -sENVIRONMENT=node -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
# The repository's package.json would make Node read a .js file as an ES module.
set_target_properties(kernel_tests PROPERTIES SUFFIX .cjs)
