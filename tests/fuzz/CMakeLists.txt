# A target for each reader, where the library was compiled for libFuzzer: see ./run.
if(NOT CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  return()
endif()

add_custom_target(fuzzers)
foreach(suffix obj off ply stl txt gltf 3mf dxf xyz pcd las laz splat)
  string(REGEX REPLACE "^stl" text_stl reader ${suffix})
  string(REPLACE laz las reader ${reader})
  add_executable(fuzz_${suffix} target.c ../io/zip_writer.c)
  raypick_defaults(fuzz_${suffix})
  target_include_directories(fuzz_${suffix} PRIVATE ..)
  target_compile_definitions(fuzz_${suffix} PRIVATE
    FUZZ_READER=rpio_read_${reader} FUZZ_SUFFIX="${suffix}")
  target_link_libraries(fuzz_${suffix} PRIVATE io_test_support ${CMOCKA_LIBRARY})
  target_link_options(fuzz_${suffix} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${suffix})
endforeach()
