# The `libraries` target. All but SDL are linked statically where the system has archives, so that a
# standalone game needs only SDL.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(MIXER REQUIRED SDL2_mixer) # for its header: the library is loaded when needed
pkg_check_modules(STATIC REQUIRED lua5.4 minizip zlib expat stb)

add_library(libraries INTERFACE)
target_include_directories(libraries SYSTEM INTERFACE ${STATIC_INCLUDE_DIRS} ${MIXER_INCLUDE_DIRS})
foreach(name lua5.4 minizip z expat)
  find_library(${name}_ARCHIVE NAMES lib${name}.a ${name} HINTS ${STATIC_LIBRARY_DIRS} REQUIRED)
  target_link_libraries(libraries INTERFACE ${${name}_ARCHIVE})
endforeach()
target_link_libraries(libraries INTERFACE PkgConfig::SDL Threads::Threads m ${CMAKE_DL_LIBS})
