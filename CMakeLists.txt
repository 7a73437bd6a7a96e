cmake_minimum_required(VERSION 3.21...3.31)

# The header is the one place that states the version.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/gambeson/gambeson.h)
file(STRINGS include/gambeson/gambeson.h version_line REGEX "^#define GMB_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")

project(gambeson VERSION ${version} DESCRIPTION "Combat rules for games" LANGUAGES C)

include(CMakeDependentOption)
option(GAMBESON_LUA "Build the Lua bindings; the core alone needs no Lua" ON)
option(GAMBESON_TOOLS "Embed the prompt and the reports, which a shipped game can do without" ON)
set(GAMBESON_HOST_LUA 5.4 CACHE STRING
    "The game's own Lua: 5.4, 5.5, luajit or none. With the last three, mods get a private Lua 5.4")
if(NOT GAMBESON_HOST_LUA MATCHES "^(5\\.4|5\\.5|luajit|none)$")
  message(FATAL_ERROR "GAMBESON_HOST_LUA is '${GAMBESON_HOST_LUA}'. Choose 5.4, 5.5, luajit or none.")
endif()
string(COMPARE NOTEQUAL ${GAMBESON_HOST_LUA} 5.4 has_private_lua)
string(COMPARE NOTEQUAL ${GAMBESON_HOST_LUA} none has_host_lua)

cmake_dependent_option(GAMBESON_COMMAND "Build the gambeson command"
  ${PROJECT_IS_TOP_LEVEL} "GAMBESON_LUA;GAMBESON_TOOLS;NOT has_private_lua" OFF)
cmake_dependent_option(GAMBESON_MODULE "Build the module that the host's Lua can require"
  ${PROJECT_IS_TOP_LEVEL} "GAMBESON_LUA;has_host_lua" OFF)
option(GAMBESON_LTO "Optimise the command and the module at link time" ${PROJECT_IS_TOP_LEVEL})
option(GAMBESON_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/Developer.cmake)
endif()
include(scripts/cmake/Targets.cmake)

# ---- The core ----

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/core/*.c)
gambeson_add_library(core gambeson ${core_sources})
target_link_libraries(gambeson_core PRIVATE ${math_library})

# ---- The Lua bindings ----

if(GAMBESON_LUA)
  include(scripts/cmake/Lua.cmake)
  file(GLOB_RECURSE lua_sources CONFIGURE_DEPENDS src/lua/*.c)
  if(has_private_lua)
    include(scripts/cmake/PrivateLua.cmake)
    set(mod_half_sources ${lua_sources})
    list(FILTER mod_half_sources EXCLUDE REGEX "/src/lua/(host|module)\\.c$")
    # What remains in lua_sources is the host half.
    list(FILTER lua_sources INCLUDE REGEX "/src/lua/(host|module|(api|base|bridge)/[^/]*)\\.c$")
    if(NOT has_host_lua)
      set(lua_sources "")
    endif()
  endif()
  gambeson_embed_lua(embedded_source)
  list(APPEND lua_sources ${embedded_source})

  gambeson_add_library(lua gambeson_lua ${lua_sources})
  target_link_libraries(gambeson_lua PUBLIC gambeson_core gambeson::lua_runtime
                                     PRIVATE ${math_library})
  add_dependencies(gambeson_lua gambeson_embedded)
  if(has_private_lua)
    target_compile_definitions(gambeson_lua PRIVATE GMBL_HOST_HALF)
    gambeson_add_mod_half(gambeson_mod_half)
    target_compile_definitions(gambeson_mod_half PRIVATE
      "$<$<BOOL:${BUILD_SHARED_LIBS}>:GMB_SHARED;GMB_BUILDING_LUA>")
    target_sources(gambeson_lua PRIVATE $<TARGET_OBJECTS:gambeson_mod_half>
                                        $<TARGET_OBJECTS:gambeson_private_lua>)
  endif()

  gambeson_add_bundle("${core_sources}" "${lua_sources}")
endif()

if(GAMBESON_MODULE)
  add_library(gambeson_module MODULE src/lua/embedded.h)
  gambeson_link_bundle(gambeson_module)
  gambeson_use_interpreters_lua(gambeson_module)
  # The generator expression keeps the module out of a folder per configuration.
  set_target_properties(gambeson_module PROPERTIES OUTPUT_NAME gambeson PREFIX ""
    ARCHIVE_OUTPUT_NAME gambeson_module LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lua>)
endif()

# ---- The command ----

if(GAMBESON_COMMAND)
  file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.c)
  add_executable(gambeson_command ${command_sources})
  gambeson_link_bundle(gambeson_command)
  gambeson_carry_lua(gambeson_command)
  target_include_directories(gambeson_command PRIVATE src/cli)
  set_target_properties(gambeson_command PROPERTIES OUTPUT_NAME gambeson
                                                    ARCHIVE_OUTPUT_NAME gambeson_command)
endif()

if(GAMBESON_COMMAND AND WIN32)
  set(stack_size 8388608) # as on Linux, for mods that recurse inside each other's hooks
  if(MSVC)
    target_sources(gambeson_command PRIVATE src/cli/gambeson.manifest)
    target_link_options(gambeson_command PRIVATE /STACK:${stack_size})
  else()
    enable_language(RC)
    target_sources(gambeson_command PRIVATE src/cli/gambeson.rc)
    target_link_options(gambeson_command PRIVATE LINKER:--stack,${stack_size})
  endif()
elseif(GAMBESON_COMMAND)
  target_compile_definitions(gambeson_command PRIVATE
    _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE)
  find_path(GAMBESON_LIBEDIT_INCLUDE_DIR histedit.h)
  find_library(GAMBESON_LIBEDIT_LIBRARY edit)
  if(GAMBESON_LIBEDIT_INCLUDE_DIR AND GAMBESON_LIBEDIT_LIBRARY)
    target_compile_definitions(gambeson_command PRIVATE GAMBESON_HAVE_LIBEDIT)
    target_include_directories(gambeson_command SYSTEM PRIVATE ${GAMBESON_LIBEDIT_INCLUDE_DIR})
    target_link_libraries(gambeson_command PRIVATE ${GAMBESON_LIBEDIT_LIBRARY})
  else()
    message(STATUS "No libedit: the prompt will have no history or completion")
  endif()
endif()

if(GAMBESON_INSTALL)
  include(scripts/cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
