add_library(test_space STATIC brute.c)
raypick_defaults(test_space)
target_link_libraries(test_space PUBLIC test_support)

foreach(name volumes touching between slides ball)
  raypick_test(space_${name} SOURCES ${name}.c LIBRARIES test_space test_oracle raypick_pool)
endforeach()
raypick_test(space_drags SOURCES drags.c LIBRARIES test_space raypick_interact)
