# How every target of the project is compiled.

# Raised only when the ABI breaks, which tools/checks/abi forbids.
set(RAYPICK_SOVERSION 0)

set(RAYPICK_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "Optional models and conformance cases")

function(raypick_defaults target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise)
  else()
    # A fused multiply-add would make results depend on the compiler and the CPU.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra
      -Wpedantic -Wshadow $<$<BOOL:${RAYPICK_WERROR}>:-Werror>)
    # gcc 12's vectoriser drops the rounding from pairs of (double)(float)x.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
    # As in clang. Otherwise no loop that chooses between two numbers is vectorised.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-trapping-math>)
    target_link_libraries(${target} PRIVATE m)
  endif()
endfunction()

function(raypick_publish target)
  raypick_defaults(${target})
  string(REGEX REPLACE "^raypick_(pool|interact|io)" "\\1" short_name ${target})
  add_library(raypick::${short_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${short_name} POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# The shared twin of a static library, with the same code and dependencies.
function(raypick_shared_twin name)
  set(twin ${name}_shared)
  if(WIN32) # where exporting is a matter of how the objects are compiled
    add_library(${twin} SHARED $<TARGET_PROPERTY:${name},SOURCES>)
    set_target_properties(${twin} PROPERTIES DEFINE_SYMBOL RP_EXPORTS)
    target_compile_definitions(${twin} PRIVATE $<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>)
    target_include_directories(${twin} PRIVATE $<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>)
  else()
    add_library(${twin} SHARED $<TARGET_OBJECTS:${name}>)
  endif()
  raypick_publish(${twin})
  set_target_properties(${twin} PROPERTIES
    OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${RAYPICK_SOVERSION})
  if(MSVC) # whose import library would take the static one's name
    set_target_properties(${twin} PROPERTIES ARCHIVE_OUTPUT_NAME ${twin})
  elseif(APPLE)
    set_target_properties(${twin} PROPERTIES INSTALL_RPATH @loader_path)
  elseif(UNIX)
    set_target_properties(${twin} PROPERTIES INSTALL_RPATH $ORIGIN)
    target_link_options(${twin} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()

  get_target_property(libraries ${name} LINK_LIBRARIES)
  foreach(library ${libraries})
    if(library STREQUAL raypick)
      target_link_libraries(${twin} PUBLIC raypick_shared)
    elseif(library)
      target_link_libraries(${twin} PRIVATE ${library})
    endif()
  endforeach()
endfunction()

# A static library `name` with the public headers and, with RAYPICK_SHARED, `name_shared` too.
function(raypick_library name)
  add_library(${name} STATIC ${ARGN})
  raypick_publish(${name})
  if(RAYPICK_SHARED)
    # Deferred, to see what the caller goes on to link.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL raypick_shared_twin ${name})")
  endif()
endfunction()

# A cmocka program under ctest: raypick_test(name SOURCES ... LIBRARIES ... LABELS ...)
# `make test` leaves those labelled `slow` or `display` to `make test-all`.
function(raypick_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
  add_executable(test_${name} ${TEST_SOURCES})
  raypick_defaults(test_${name})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${CMOCKA_INCLUDE_DIR})
  target_compile_definitions(test_${name} PRIVATE RAYPICK_SHARED_DIR="${RAYPICK_SHARED_DIR}")
  target_link_libraries(test_${name} PRIVATE raypick ${CMOCKA_LIBRARY} ${TEST_LIBRARIES})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}")
endfunction()

function(raypick_targets_under folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child ${children})
    raypick_targets_under(${child} below)
    list(APPEND targets ${below})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()
