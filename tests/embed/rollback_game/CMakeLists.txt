cmake_minimum_required(VERSION 3.21)
project(rollback_game C)

find_package(gambeson REQUIRED COMPONENTS lua)
add_executable(rollback_game main.c)
target_link_libraries(rollback_game PRIVATE gambeson::lua)
