function(expect_output name pattern)
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${pattern}\n$")
endfunction()

expect_output(first_pick "triangle 0 at distance 5")

# Its top is grabbed 8 away, where 100 of the window's 800 pixels are 2 units.
expect_output(move_object "the box is at 2, 0, 0\nthe box is at 2, 3, 0\nthe box is at 2, 3, 0
draw [1-9][0-9]* lines and [1-9][0-9]* triangles")

find_package(Python3 QUIET COMPONENTS Interpreter)
foreach(name sdl2_pick glfw_pick editor rts)
  if(Python3_FOUND AND TARGET example_${name})
    add_test(NAME example_${name} COMMAND Python3::Interpreter -B
      ${CMAKE_CURRENT_SOURCE_DIR}/test_windows.py ${name} $<TARGET_FILE:example_${name}>)
    set_tests_properties(example_${name} PROPERTIES LABELS display SKIP_RETURN_CODE 77
      TIMEOUT 1500 ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/viewer)
  endif()
endforeach()
