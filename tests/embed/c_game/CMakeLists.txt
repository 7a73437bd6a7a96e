cmake_minimum_required(VERSION 3.21)
project(c_game C)

find_package(gambeson 1.0 REQUIRED)
add_executable(c_game main.c)
target_link_libraries(c_game PRIVATE gambeson::core)
