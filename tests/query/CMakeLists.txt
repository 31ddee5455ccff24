foreach(name intersect picks nearest snap snap_crowds snap_rounding snap_search splat_search)
  raypick_test(${name} SOURCES ${name}.c LIBRARIES test_support)
endforeach()
