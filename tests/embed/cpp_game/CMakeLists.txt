cmake_minimum_required(VERSION 3.21)
project(cpp_game CXX)

find_package(gambeson 1.0 REQUIRED COMPONENTS lua)
add_executable(cpp_game main.cpp)
target_compile_features(cpp_game PRIVATE cxx_std_17)
target_link_libraries(cpp_game PRIVATE gambeson::lua)
