add_library(test_bodies STATIC bodies.c)
raypick_defaults(test_bodies)
target_link_libraries(test_bodies PUBLIC test_oracle)

foreach(name closure inside caps sections)
  raypick_test(solids_${name} SOURCES ${name}.c LIBRARIES test_bodies raypick_pool)
endforeach()
