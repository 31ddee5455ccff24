# Each of these reports a skip where the build or the machine cannot draw.

if(NOT TARGET raypick_viewer)
  return()
endif()

get_target_property(has_render raypick_viewer HAS_RENDER)
if(has_render)
  raypick_test(viewer_id_buffer SOURCES test_id_buffer.c LIBRARIES raypick_viewer test_support)
  # Mesa leaks a few bytes on some CPUs, from a driver that is unloaded before it can be named.
  set_tests_properties(viewer_id_buffer PROPERTIES
    SKIP_RETURN_CODE 77 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

find_package(Python3 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR CMAKE_CROSSCOMPILING OR NOT UNIX)
  return()
endif()

set(environment RAYPICK=$<TARGET_FILE:raypick_cli> PYTHONDONTWRITEBYTECODE=1
                RAYPICK_SHARED_DIR=${RAYPICK_SHARED_DIR})
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(XLIB QUIET IMPORTED_TARGET x11)
endif()
if(XLIB_FOUND)
  add_executable(drop_file drop_file.c)
  raypick_defaults(drop_file)
  set_target_properties(drop_file PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(drop_file PRIVATE PkgConfig::XLIB)
  list(APPEND environment DROP_FILE=$<TARGET_FILE:drop_file>)
endif()

foreach(name render window tools inspect section space)
  add_test(NAME viewer_${name}
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py -v)
  set_tests_properties(viewer_${name} PROPERTIES
    ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 1500)
endforeach()
set_tests_properties(viewer_render PROPERTIES LABELS slow)
set_tests_properties(viewer_window viewer_tools viewer_inspect viewer_section viewer_space PROPERTIES LABELS display)
