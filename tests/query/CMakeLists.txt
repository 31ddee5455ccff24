foreach(name drawn intersect picks nearest same_objects snap snap_crowds snap_rounding snap_search splat_search world_sizes)
  raypick_test(${name} SOURCES ${name}.c LIBRARIES test_support)
endforeach()
