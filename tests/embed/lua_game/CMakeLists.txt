cmake_minimum_required(VERSION 3.21)
project(lua_game C)

find_package(gambeson 1.0 REQUIRED COMPONENTS lua)
add_executable(lua_game main.c)
target_link_libraries(lua_game PRIVATE gambeson::lua)
