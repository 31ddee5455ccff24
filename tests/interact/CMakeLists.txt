foreach(topic events drags surfaces gizmo cursor errors groups rays restraints editor)
  raypick_test(interact_${topic} SOURCES test_${topic}.c fixture.c listening.c
               LIBRARIES raypick_interact test_support)
endforeach()
