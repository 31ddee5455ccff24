# Adds the readers' cases to raypick-bench, with the program that they run for each load.
if(NOT TARGET raypick_cli OR NOT ASSIMP_LIBRARY OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

add_executable(raypick-bench-load once.c)
raypick_defaults(raypick-bench-load)
set_target_properties(raypick-bench-load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(raypick-bench-load PRIVATE _POSIX_C_SOURCE=200809L
  BENCH_COMMAND="$<TARGET_FILE:raypick_cli>")
target_include_directories(raypick-bench-load SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
target_link_libraries(raypick-bench-load PRIVATE raypick_io ${ASSIMP_LIBRARY})

target_sources(raypick-bench PRIVATE duel.c meshes.c objects.c scans.c writers.c)
add_dependencies(raypick-bench raypick-bench-load raypick_cli)
target_compile_definitions(raypick-bench PRIVATE BENCH_LOAD_FOLDER="${CMAKE_CURRENT_BINARY_DIR}"
  BENCH_LOAD_PROGRAM="$<TARGET_FILE:raypick-bench-load>")

# A format is measured where the readers have its library, which also writes it.
get_property(libraries TARGET raypick_io PROPERTY RAYPICK_HAS)
foreach(name IN LISTS libraries)
  target_compile_definitions(raypick-bench PRIVATE RPIO_HAS_${name})
  if(name MATCHES "LZF|LASZIP")
    target_include_directories(raypick-bench SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
    target_link_libraries(raypick-bench PRIVATE ${${name}_LIBRARY})
  endif()
endforeach()
