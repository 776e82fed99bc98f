# Sources that the build writes: the list of host modules, and the files held in the executable.
set(generated ${PROJECT_BINARY_DIR}/generated)

file(GLOB bindings CONFIGURE_DEPENDS host/script/api_*.c)
list(TRANSFORM bindings REPLACE "^.*/api_(.*)\\.c$" "HOST_MODULE(\\1)\n")
string(JOIN "" bindings ${bindings})
file(GENERATE OUTPUT ${generated}/host_modules.inc CONTENT "${bindings}")

set(embedded_list "")
set(embedded_files "")
macro(embed name file)
  string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
  string(APPEND embedded_list "EMBEDDED(${symbol}, \"${name}\", \"${file}\")\n")
  list(APPEND embedded_files ${file})
endmacro()
macro(embed_found name file)
  string(MAKE_C_IDENTIFIER "FILE_${name}" found)
  find_file(${found} ${file} PATHS /usr/share /usr/local/share PATH_SUFFIXES ${ARGN} REQUIRED)
  embed(${name} ${${found}})
endmacro()

embed(boot.lua ${PROJECT_SOURCE_DIR}/scripts/boot.lua)
embed(licences/colonnade.txt ${PROJECT_SOURCE_DIR}/LICENSE)
foreach(library argparse dkjson luaunit)
  embed_found(${library}.lua ${library}.lua lua/5.4)
endforeach()
set(font_folders fonts/truetype/dejavu fonts/TTF fonts/dejavu)
embed_found(sans.ttf DejaVuSans.ttf ${font_folders})
embed_found(bold.ttf DejaVuSans-Bold.ttf ${font_folders})
embed_found(mono.ttf DejaVuSansMono.ttf ${font_folders})

# The notices that must travel with a standalone game, as the system's packages give them.
foreach(package liblua5.4-dev libstb-dev libminizip-dev zlib1g-dev libexpat1-dev lua-argparse
                lua-dkjson lua-unit fonts-dejavu-core libsimde-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    embed(licences/${package}.txt /usr/share/doc/${package}/copyright)
  endif()
endforeach()

file(GENERATE OUTPUT ${generated}/embedded.inc CONTENT "${embedded_list}")
set_source_files_properties(host/files/embedded.c PROPERTIES OBJECT_DEPENDS "${embedded_files}")

# stb's implementations come from the system's headers. They are not ours to warn about, and they
# overflow and shift as they please.
set(generated_sources "")
foreach(library image image_write truetype)
  string(TOUPPER ${library} upper)
  set(source ${generated}/stb_${library}.c)
  file(GENERATE OUTPUT ${source} CONTENT
       "#include \"base/stb_options.h\"\n#define STB_${upper}_IMPLEMENTATION\n#include <stb_${library}.h>\n")
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-w;-O2;-fno-sanitize=undefined")
  list(APPEND generated_sources ${source})
endforeach()
