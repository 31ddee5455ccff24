# Each example is built as build/examples/bin/NAME, if the libraries that it needs are there.
function(raypick_example name)
  cmake_parse_arguments(EXAMPLE "" "" "SOURCES;LIBRARIES" ${ARGN})
  foreach(library ${EXAMPLE_LIBRARIES})
    if(NOT TARGET ${library})
      message(STATUS "No ${name} example: it needs ${library}")
      return()
    endif()
  endforeach()
  add_executable(example_${name} ${EXAMPLE_SOURCES})
  raypick_defaults(example_${name})
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples/bin)
  target_link_libraries(example_${name} PRIVATE raypick ${EXAMPLE_LIBRARIES})
endfunction()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  foreach(module sdl2 glfw3 gl epoxy stb)
    pkg_check_modules(example_${module} QUIET IMPORTED_TARGET ${module})
  endforeach()
endif()

raypick_example(first_pick SOURCES first_pick.c)
raypick_example(move_object SOURCES move_object.c LIBRARIES raypick_interact)
raypick_example(sdl2_pick SOURCES sdl2_pick.c
  LIBRARIES PkgConfig::example_sdl2 PkgConfig::example_gl)
raypick_example(editor SOURCES editor.c
  LIBRARIES raypick_interact PkgConfig::example_sdl2 PkgConfig::example_gl)
raypick_example(glfw_pick SOURCES glfw_pick.c
  LIBRARIES PkgConfig::example_glfw3 PkgConfig::example_gl)
raypick_example(rts SOURCES rts/controls.c rts/draw.c rts/game.c rts/main.c rts/models.c
  LIBRARIES raypick_interact PkgConfig::example_sdl2 PkgConfig::example_epoxy
            PkgConfig::example_stb)
