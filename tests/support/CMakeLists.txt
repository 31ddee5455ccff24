# Link `test_support`, and include "support/NAME.h". `test_oracle` adds oracle.h, and needs GMP.
add_library(test_support STATIC
  allocator.c awkward.c cameras.c check.c guard.c meshes.c picture.c random.c scenes.c solids.c
  yard.c)
raypick_defaults(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC raypick ${CMOCKA_LIBRARY})

if(GMP_LIBRARY)
  add_library(test_oracle STATIC oracle.c oracle_check.c rational.c)
  raypick_defaults(test_oracle)
  target_link_libraries(test_oracle PUBLIC test_support ${GMP_LIBRARY})
endif()
