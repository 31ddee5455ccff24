set(core_sources)
foreach(layer base exact camera region bvh kernel geometry scene selection query)
  file(GLOB_RECURSE layer_sources CONFIGURE_DEPENDS ${layer}/*.c)
  list(APPEND core_sources ${layer_sources})
endforeach()

raypick_library(raypick ${core_sources})
# GCC clears small structs with a string instruction that takes longer to start than libc to finish.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(raypick PRIVATE -mstringop-strategy=libcall)
endif()
