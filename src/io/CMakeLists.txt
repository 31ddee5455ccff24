option(RAYPICK_ASSIMP "Read glTF, FBX and more through Assimp, where it is installed" ON)

file(GLOB sources CONFIGURE_DEPENDS load/*.c mesh/*.c model/*.c readers/*.c text/*.c)

# Assimp runs in a child process, which needs fork.
if(RAYPICK_ASSIMP AND UNIX AND NOT EMSCRIPTEN)
  find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h)
  find_library(ASSIMP_LIBRARY assimp)
  find_path(JANSSON_INCLUDE_DIR jansson.h)
  find_library(JANSSON_LIBRARY jansson)
  find_path(STB_IMAGE_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
  if(ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY MATCHES "\\.(so|dylib)$" AND JANSSON_INCLUDE_DIR
      AND JANSSON_LIBRARY AND STB_IMAGE_INCLUDE_DIR)
    set(with_assimp ON)
  else()
    message(STATUS "No glTF, FBX or 3MF: they need Assimp, Jansson and stb_image")
  endif()
endif()

if(with_assimp)
  file(GLOB importer CONFIGURE_DEPENDS assimp/*.c gltf/*.c)
  list(FILTER importer EXCLUDE REGEX "absent\\.c$")
  raypick_library(raypick_io ${sources} ${importer})
  target_include_directories(raypick_io SYSTEM PRIVATE
    ${ASSIMP_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR} ${STB_IMAGE_INCLUDE_DIR})
  target_link_libraries(raypick_io PRIVATE ${JANSSON_LIBRARY} ${CMAKE_DL_LIBS})
  set_target_properties(raypick_io PROPERTIES RAYPICK_HAS_ASSIMP ON)

  # It is loaded at run time, by the name that carries its major version.
  file(REAL_PATH ${ASSIMP_LIBRARY} assimp_path)
  cmake_path(GET assimp_path PARENT_PATH assimp_folder)
  cmake_path(GET assimp_path FILENAME assimp_file)
  string(REGEX REPLACE "(\\.[0-9]+)(\\.[0-9]+)+" "\\1" assimp_file ${assimp_file})
  set_source_files_properties(assimp/api.c PROPERTIES COMPILE_DEFINITIONS
    "ASSIMP_FOLDER=\"${assimp_folder}\";ASSIMP_FILE=\"${assimp_file}\"")

  # AddressSanitizer cannot pass on a C++ exception unless the C++ library was there at the start.
  if(CMAKE_C_FLAGS MATCHES "sanitize=[a-z,-]*address")
    target_link_options(raypick_io INTERFACE LINKER:--push-state,--no-as-needed,-lstdc++,--pop-state)
  endif()
else()
  raypick_library(raypick_io ${sources} assimp/absent.c)
endif()

if(NOT WIN32)
  find_package(Iconv REQUIRED) # part of the C library, but on macOS
  target_link_libraries(raypick_io PRIVATE ${Iconv_LIBRARIES})
endif()
target_link_libraries(raypick_io PUBLIC raypick)
target_compile_definitions(raypick_io PRIVATE _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
