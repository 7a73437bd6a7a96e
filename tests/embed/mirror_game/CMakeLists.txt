cmake_minimum_required(VERSION 3.21)
project(mirror_game C)

find_package(gambeson 1.0 REQUIRED COMPONENTS lua)
add_executable(mirror_game main.c)
target_link_libraries(mirror_game PRIVATE gambeson::lua)
