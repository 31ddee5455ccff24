# A toolchain file for cross builds: the build machine's libraries are of no use to the target.
# Its own are those that tools/need-cross puts in the build folder.
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/libraries)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_FIND_ROOT_PATH})
set(ENV{PKG_CONFIG_PATH} "")
