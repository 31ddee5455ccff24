# The extension raypick._native. setup.py runs this, and sets the three variables in capitals.
cmake_minimum_required(VERSION 3.21)
project(raypick_python LANGUAGES C)

if(NOT EXISTS ${PYTHON_HEADERS}/Python.h)
  message(FATAL_ERROR "Python.h is not in '${PYTHON_HEADERS}'. On Debian, install python3-dev.")
endif()

set(RAYPICK_COMPANIONS ON)
set(RAYPICK_PROGRAM OFF)
add_subdirectory(../.. raypick EXCLUDE_FROM_ALL)

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
add_library(native MODULE ${sources})
raypick_defaults(native)
set_target_properties(native PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(native SYSTEM PRIVATE ${PYTHON_HEADERS})
target_link_libraries(native PRIVATE raypick_interact raypick_io raypick_pool raypick)
if(WIN32)
  target_link_libraries(native PRIVATE ${PYTHON_PREFIX}/libs/python3.lib)
elseif(APPLE)
  target_link_options(native PRIVATE LINKER:-undefined,dynamic_lookup)
else()
  # Another raypick in the same process must not be taken for this one.
  target_link_options(native PRIVATE LINKER:--exclude-libs,ALL)
endif()

cmake_path(GET MODULE_FILE PARENT_PATH module_folder)
add_custom_target(placed ALL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${module_folder}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:native> ${MODULE_FILE})
