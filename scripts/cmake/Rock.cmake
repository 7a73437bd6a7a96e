# The rockspec's initial cache: builds the module for the Lua whose headers are in LUA_INCLUDE_DIR.

include(${CMAKE_CURRENT_LIST_DIR}/LuaRuntime.cmake)
gambeson_read_lua_release("${LUA_INCLUDE_DIR}" release)
string(REGEX MATCH "^(luajit|5\\.[45])" host "${release}")
if(NOT host)
  message(FATAL_ERROR "Gambeson runs on Lua 5.4, Lua 5.5 and LuaJIT 2.1, not on Lua ${release}. "
                      "Choose one of those with --lua-version or --lua-dir.")
endif()
set(GAMBESON_HOST_LUA ${host} CACHE STRING "" FORCE)
set(GAMBESON_COMMAND OFF CACHE BOOL "")
set(BUILD_TESTING OFF CACHE BOOL "")
