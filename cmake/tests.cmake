# One test for each file: tests/c/NAME_test.c is c/NAME, tests/lua/AREA/NAME_test.lua is AREA/NAME.
# A file that says "Uses threads." in a comment is labelled `threads`. Exit status 77 is a skip.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

function(add_test_file name file)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  file(STRINGS ${file} threaded REGEX "Uses threads\\.")
  if(threaded)
    set_tests_properties(${name} PROPERTIES LABELS threads)
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

file(GLOB c_tests CONFIGURE_DEPENDS tests/c/*_test.c)
foreach(file ${c_tests})
  get_filename_component(program ${file} NAME_WE)
  add_executable(${program} ${file})
  target_link_libraries(${program} PRIVATE host PkgConfig::CMOCKA)
  string(REGEX REPLACE "_test$" "" name ${program})
  add_test_file(c/${name} ${file} ${program})
endforeach()

file(GLOB_RECURSE lua_tests CONFIGURE_DEPENDS tests/lua/*_test.lua)
foreach(file ${lua_tests})
  string(REGEX REPLACE "^.*/tests/lua/(.*)_test\\.lua$" "\\1" name ${file})
  add_test_file(${name} ${file} colonnade-lua ${file})
endforeach()

# Preloaded into the peer by tests/bench/race.lua.
add_library(dsda_timer MODULE EXCLUDE_FROM_ALL tests/bench/race/timer.c)
