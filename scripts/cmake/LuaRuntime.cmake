# Defines gambeson::lua_runtime, the Lua that the bindings use, if there is one: the target that
# GAMBESON_LUA_TARGET names, or else the system's Lua 5.4. The installed package runs this too, so a
# host always links its own Lua and never the packager's.

if(TARGET gambeson::lua_runtime)
  return()
endif()

if(GAMBESON_LUA_TARGET)
  add_library(gambeson::lua_runtime INTERFACE IMPORTED)
  target_link_libraries(gambeson::lua_runtime INTERFACE ${GAMBESON_LUA_TARGET})
  return()
endif()

find_package(Lua 5.4 EXACT QUIET)
if(LUA_FOUND)
  add_library(gambeson::lua_runtime INTERFACE IMPORTED)
  target_include_directories(gambeson::lua_runtime INTERFACE ${LUA_INCLUDE_DIR})
  target_link_libraries(gambeson::lua_runtime INTERFACE ${LUA_LIBRARIES})
endif()
