foreach(name edges grow snaps)
  raypick_test(features_${name} SOURCES ${name}.c LIBRARIES test_support)
endforeach()
