# A game that builds Gambeson as part of itself. Give it -DGAMBESON_URL=<a git URL>, and either
# -DGAMBESON_LUA=OFF or the headers and archive of its own Lua as MY_LUA_HEADERS and MY_LUA_ARCHIVE.
cmake_minimum_required(VERSION 3.21)
project(fetch_content C)
include(CTest)

# This stands for the Lua that a game builds from source.
add_library(my_lua INTERFACE)
target_include_directories(my_lua INTERFACE ${MY_LUA_HEADERS})
target_link_libraries(my_lua INTERFACE ${MY_LUA_ARCHIVE} m ${CMAKE_DL_LIBS})
set(CMAKE_DISABLE_FIND_PACKAGE_Lua ON)

set(settings_before "${CMAKE_BUILD_TYPE}|${CMAKE_C_FLAGS}|${BUILD_SHARED_LIBS}")

include(FetchContent)
set(GAMBESON_LUA_TARGET my_lua) # leave this out to use the system's Lua 5.4
FetchContent_Declare(gambeson GIT_REPOSITORY ${GAMBESON_URL} GIT_TAG main)
FetchContent_MakeAvailable(gambeson)

if(NOT settings_before STREQUAL "${CMAKE_BUILD_TYPE}|${CMAKE_C_FLAGS}|${BUILD_SHARED_LIBS}")
  message(FATAL_ERROR "Gambeson changed its host's settings")
endif()

add_executable(c_game ../c_game/main.c)
target_link_libraries(c_game PRIVATE gambeson::core)

if(GAMBESON_LUA)
  add_executable(lua_game ../lua_game/main.c)
  target_link_libraries(lua_game PRIVATE gambeson::lua)
endif()
