# The private Lua 5.4 that runs mods when the host has another Lua, or none. The bindings are then
# compiled twice: the host half against the host's Lua, and the mod half against this one. Every
# external name of this Lua and of the mod half gets a prefix, so that both fit in one program.

include(${CMAKE_CURRENT_LIST_DIR}/LuaSource.cmake)

set(prefix_header ${PROJECT_BINARY_DIR}/private_names.h)
set(prefix_script ${CMAKE_CURRENT_LIST_DIR}/WritePrefixes.cmake)
file(GLOB_RECURSE binding_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/lua/*.[ch])
add_custom_command(OUTPUT ${prefix_header}.stamp BYPRODUCTS ${prefix_header}
  COMMAND ${CMAKE_COMMAND} -DLUA=${private_lua_dir} -DBINDINGS=${PROJECT_SOURCE_DIR}/src/lua
          -DOUTPUT=${prefix_header} -P ${prefix_script}
  COMMAND ${CMAKE_COMMAND} -E touch ${prefix_header}.stamp
  DEPENDS ${binding_files} ${private_lua_dir}/lua.h ${prefix_script}
  COMMENT "Listing the private Lua's names" VERBATIM)
add_custom_target(gambeson_private_names DEPENDS ${prefix_header}.stamp)

function(gambeson_use_private_lua target)
  target_include_directories(${target} BEFORE PRIVATE ${private_lua_dir})
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/FI,-include>${prefix_header})
  add_dependencies(${target} gambeson_private_names)
endfunction()

# Mods cannot reach files, the system or C modules, so those libraries are left out.
file(GLOB private_lua_sources ${private_lua_dir}/l*.c)
list(FILTER private_lua_sources EXCLUDE REGEX "/(lua|luac|ltests|linit|liolib|loslib|loadlib)\\.c$")
add_library(gambeson_private_lua OBJECT ${private_lua_sources})
gambeson_compile_part(gambeson_private_lua lua)
gambeson_use_private_lua(gambeson_private_lua)
target_compile_definitions(gambeson_private_lua PRIVATE $<$<BOOL:${UNIX}>:LUA_USE_POSIX>)
target_compile_options(gambeson_private_lua PRIVATE -w)

function(gambeson_add_mod_half target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${mod_half_sources})
  gambeson_compile_part(${target} lua)
  gambeson_use_private_lua(${target})
endfunction()
