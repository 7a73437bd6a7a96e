cmake_minimum_required(VERSION 3.21)
project(luajit_game C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)

set(GAMBESON_LUA_TARGET PkgConfig::luajit)
find_package(gambeson 1.0 REQUIRED COMPONENTS lua)
add_executable(luajit_game main.c)
target_link_libraries(luajit_game PRIVATE gambeson::lua PkgConfig::luajit)
