# The installed tree and its packages. bin/colonnade finds ../share/colonnade from wherever it is,
# so these two names are fixed.
install(TARGETS colonnade DESTINATION bin)
install(DIRECTORY scripts levels textures sounds ui mods DESTINATION share/colonnade)
install(DIRECTORY docs DESTINATION share/doc/colonnade)
install(FILES README.md LICENSE DESTINATION share/doc/colonnade)

# install_output(PATH COMMAND...) installs what a command prints, so that it is never out of date.
function(install_output path)
  get_filename_component(folder ${path} DIRECTORY)
  list(JOIN ARGN "\" \"" command)
  install(CODE "
    file(INSTALL \"\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${folder}\" TYPE DIRECTORY)
    set(file \"\${CMAKE_INSTALL_PREFIX}/${path}\")
    execute_process(COMMAND \"${command}\" OUTPUT_FILE \"\$ENV{DESTDIR}\${file}\" RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR \"Cannot write \${file}: \${failed}\")
    endif()
    file(CHMOD \"\$ENV{DESTDIR}\${file}\" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${file}\")")
endfunction()
install_output(share/man/man1/colonnade.1
               $<TARGET_FILE:colonnade-lua> ${PROJECT_SOURCE_DIR}/tools/man_page.lua)
install_output(share/doc/colonnade/copyright $<TARGET_FILE:colonnade> --licences)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME colonnade)
set(CPACK_PACKAGE_FILE_NAME colonnade-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Colonnade contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "first-person engine for games made of text files")
set(CPACK_PACKAGE_DESCRIPTION "Write a level as a block sheet, mod it in Lua, see each save while you play,
and pack it into one file to share. It draws on the CPU, and comes with demo games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libsdl2-mixer-2.0-0) # loaded at run time, so not seen by the above
include(CPack)
