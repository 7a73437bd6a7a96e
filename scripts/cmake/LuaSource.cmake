# Sets private_lua_dir to the folder with the C files of Lua 5.4, after fetching them if need be.

include(${CMAKE_CURRENT_LIST_DIR}/LuaRuntime.cmake)

set(GAMBESON_LUA_SOURCE "$ENV{GAMBESON_LUA_SOURCE}" CACHE PATH
    "A folder or archive with the source of Lua 5.4. If empty, the official release is fetched")

if(IS_DIRECTORY "${GAMBESON_LUA_SOURCE}")
  set(private_lua_dir ${GAMBESON_LUA_SOURCE})
else()
  set(origin URL https://www.lua.org/ftp/lua-5.4.9.tar.gz
             URL_HASH SHA256=2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6)
  if(EXISTS "${GAMBESON_LUA_SOURCE}")
    set(origin URL ${GAMBESON_LUA_SOURCE})
  elseif(GAMBESON_LUA_SOURCE)
    message(FATAL_ERROR "GAMBESON_LUA_SOURCE is ${GAMBESON_LUA_SOURCE}, which does not exist.")
  else()
    message(STATUS "Fetching Lua 5.4. To build offline, name its source in GAMBESON_LUA_SOURCE")
  endif()
  include(FetchContent)
  # A SOURCE_SUBDIR that does not exist keeps out any CMakeLists.txt that the archive has.
  FetchContent_Declare(gambeson_lua_source ${origin} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(gambeson_lua_source)
  set(private_lua_dir ${gambeson_lua_source_SOURCE_DIR})
endif()
if(EXISTS ${private_lua_dir}/src/lua.h)
  string(APPEND private_lua_dir /src)
endif()

gambeson_read_lua_release(${private_lua_dir} release)
if(NOT EXISTS ${private_lua_dir}/lapi.c OR NOT release MATCHES "^5\\.4\\."
   OR release VERSION_LESS 5.4.4)
  message(FATAL_ERROR "GAMBESON_LUA_SOURCE is ${GAMBESON_LUA_SOURCE}, which is not the source of "
                      "Lua 5.4 (5.4.4 or later). Name that, or leave it empty to have it fetched.")
endif()
