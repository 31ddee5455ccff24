add_library(test_space STATIC brute.c)
raypick_defaults(test_space)
target_link_libraries(test_space PUBLIC test_support)

foreach(name volumes)
  raypick_test(space_${name} SOURCES ${name}.c LIBRARIES test_space test_oracle raypick_pool)
endforeach()
