# Embree 4 from tools/need-embree or CMAKE_PREFIX_PATH, else the system's 3.
unset(embree_DIR CACHE)
find_package(embree 4 QUIET HINTS ${PROJECT_SOURCE_DIR}/build/embree)
if(NOT embree_FOUND)
  find_package(embree 3 QUIET)
endif()
if(NOT embree_FOUND OR NOT TARGET raypick_pool)
  message(STATUS "raypick-bench is left out: it needs Embree 3 or 4, and raypick_pool")
  return()
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS *.c cases/*.c)
set(support ${PROJECT_SOURCE_DIR}/tests/support)
add_executable(raypick-bench ${bench_sources}
  ${support}/allocator.c ${support}/meshes.c ${support}/random.c)
raypick_defaults(raypick-bench)
target_include_directories(raypick-bench PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(raypick-bench PRIVATE _POSIX_C_SOURCE=200809L
  BENCH_EMBREE=${embree_VERSION_MAJOR} RAYPICK_SHARED_DIR="${RAYPICK_SHARED_DIR}")
target_link_libraries(raypick-bench PRIVATE raypick raypick_pool embree)
if(TARGET raypick_io)
  target_compile_definitions(raypick-bench PRIVATE BENCH_READS_FILES)
  target_link_libraries(raypick-bench PRIVATE raypick_io)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux) # Embree may bring a newer C++ library than Draco's
    target_link_options(raypick-bench PRIVATE LINKER:--allow-shlib-undefined)
  endif()
endif()
add_subdirectory(load)
