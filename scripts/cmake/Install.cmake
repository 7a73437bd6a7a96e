# What `cmake --install` and CPack deliver. Nothing installed names the prefix, so the tree can move.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(GAMBESON_NOTICES "" CACHE FILEPATH "A file with the licence of the Lua inside the command")

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gambeson)
set(pkg_config_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Installs gambeson::<part> with the headers in ARGN. Each part has its own export file, so that a
# game that wants only the core does not have to find Lua.
function(gambeson_install_part part)
  install(TARGETS gambeson_${part} EXPORT gambeson-${part}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT gambeson-${part} NAMESPACE gambeson:: DESTINATION ${package_dir})
  install(FILES ${ARGN} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gambeson)
endfunction()

function(gambeson_install_pkg_config name description requires cflags libs)
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${here}
             OUTPUT_VARIABLE to_includedir)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/gambeson.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${pkg_config_dir})
endfunction()

file(GLOB core_headers CONFIGURE_DEPENDS include/gambeson/*.h)
list(FILTER core_headers EXCLUDE REGEX "/gambeson_lua\\.h$")
gambeson_install_part(core ${core_headers})
set(shared_flag "")
if(BUILD_SHARED_LIBS)
  set(shared_flag -DGMB_SHARED)
endif()
gambeson_install_pkg_config(gambeson "${PROJECT_DESCRIPTION}" "" "${shared_flag}" "-lgambeson -lm")

if(GAMBESON_LUA)
  gambeson_install_part(lua include/gambeson/gambeson_lua.h)
  set_target_properties(gambeson_lua PROPERTIES
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

  set(lua_cflags "")
  set(lua_libs "")
  if(has_host_lua AND NOT GAMBESON_LUA_TARGET)
    set(lua_cflags -I${LUA_INCLUDE_DIR})
    set(lua_libs ${LUA_LIBRARY})
  endif()
  gambeson_install_pkg_config(gambeson-lua "Lua bindings and mods for Gambeson"
    "gambeson = ${PROJECT_VERSION}" "${lua_cflags}" "-lgambeson_lua ${lua_libs}")

  install(DIRECTORY lua/gambeson/types DESTINATION ${CMAKE_INSTALL_DATADIR}/gambeson)
endif()

if(GAMBESON_MODULE)
  string(REPLACE luajit 5.1 module_folder ${GAMBESON_HOST_LUA})
  install(TARGETS gambeson_module LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/lua/${module_folder})
endif()

if(GAMBESON_COMMAND)
  install(TARGETS gambeson_command)
  install(FILES docs/gambeson.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES README.md ${GAMBESON_NOTICES} TYPE DOC)
  install(DIRECTORY docs TYPE DOC PATTERN gambeson.1 EXCLUDE)
endif()

write_basic_package_version_file(gambeson-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(scripts/cmake/gambeson-config.cmake.in gambeson-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gambeson-config.cmake
              ${PROJECT_BINARY_DIR}/gambeson-config-version.cmake
              scripts/cmake/LuaRuntime.cmake scripts/cmake/LuaProbe.c
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(DPKG_SHLIBDEPS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  string(TOLOWER "gambeson-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
         CPACK_PACKAGE_FILE_NAME)
  set(CPACK_PACKAGE_CONTACT "Gambeson maintainers")
  set(CPACK_PACKAGE_DESCRIPTION
    "A damage module for games: a C library, a Lua 5.4 module and the gambeson command.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "liblua5.4-dev, lua5.4")
  include(CPack)
endif()
