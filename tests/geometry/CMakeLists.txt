foreach(name shapes deform cutouts)
  raypick_test(${name} SOURCES ${name}.c LIBRARIES test_support)
endforeach()
raypick_test(sculpt SOURCES sculpt.c LIBRARIES test_oracle)
