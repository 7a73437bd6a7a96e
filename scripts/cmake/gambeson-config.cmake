# find_package(gambeson) gives gambeson::core, and gambeson::lua if there is a Lua 5.4 for it.
# Ask for COMPONENTS lua to insist on that.

include("${CMAKE_CURRENT_LIST_DIR}/gambeson-core.cmake")
set(gambeson_core_FOUND TRUE)

set(gambeson_lua_FOUND FALSE)
set(_gambeson_why_no_lua "this Gambeson was built with GAMBESON_LUA=OFF")
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/gambeson-lua.cmake")
  set(_gambeson_why_no_lua
    "Lua 5.4 was not found. Install it, or name your own target in GAMBESON_LUA_TARGET")
  include("${CMAKE_CURRENT_LIST_DIR}/LuaRuntime.cmake")
  if(TARGET gambeson::lua_runtime)
    include("${CMAKE_CURRENT_LIST_DIR}/gambeson-lua.cmake")
    set(gambeson_lua_FOUND TRUE)
  endif()
endif()

foreach(_gambeson_part IN LISTS gambeson_FIND_COMPONENTS)
  if(gambeson_FIND_REQUIRED_${_gambeson_part} AND NOT gambeson_${_gambeson_part}_FOUND)
    set(gambeson_FOUND FALSE)
    if(_gambeson_part STREQUAL "lua")
      set(gambeson_NOT_FOUND_MESSAGE "No gambeson::lua: ${_gambeson_why_no_lua}.")
    else()
      set(gambeson_NOT_FOUND_MESSAGE "No component '${_gambeson_part}': there are core and lua.")
    endif()
  endif()
endforeach()
unset(_gambeson_why_no_lua)
