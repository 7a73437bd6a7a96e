# Tests are found by their file names. Each is named folder/name and labelled with its kind: cmocka,
# busted or example.

find_package(Threads REQUIRED)
set(source_dir_macro GAMBESON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set(internal_headers ${PROJECT_SOURCE_DIR}/src/core ${PROJECT_SOURCE_DIR}/src/lua)

function(add_labelled_test name label)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900)
endfunction()

# A missing tool must not stop the build, nor let its tests seem to pass.
function(report_missing tool)
  message(STATUS "No ${tool}: its tests will fail until scripts/test has installed it")
  add_test(NAME missing/${tool} COMMAND ${CMAKE_COMMAND} -E false)
endfunction()

# ---- cmocka ----

# Makes a program of each test_*.c in a folder, linked with the folder's other files and with ARGN.
function(add_cmocka_tests folder)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(REMOVE_ITEM helpers ${programs})

  set(settings ${folder}_test_settings)
  add_library(${settings} INTERFACE)
  target_compile_definitions(${settings} INTERFACE ${source_dir_macro})
  target_include_directories(${settings} INTERFACE ${PROJECT_SOURCE_DIR}/src/${folder})
  target_include_directories(${settings} SYSTEM INTERFACE ${CMOCKA_INCLUDE_DIR})
  if(MINGW)
    # cmocka declares its messages with Microsoft's formats, which lack %zu. They do print it.
    target_compile_options(${settings} INTERFACE -Wno-format)
  endif()
  target_link_libraries(${settings} INTERFACE ${ARGN} ${CMOCKA_LIBRARY} Threads::Threads
                                              ${math_library})

  set(helper_objects "")
  if(helpers)
    set(helper_objects ${folder}_test_helpers)
    add_library(${helper_objects} OBJECT ${helpers})
    gambeson_set_defaults(${helper_objects})
    target_link_libraries(${helper_objects} PRIVATE ${settings})
  endif()

  foreach(program IN LISTS programs)
    cmake_path(GET program STEM stem)
    string(REGEX REPLACE "^test_" "" name ${stem})
    add_executable(${folder}_${stem} ${program})
    gambeson_set_defaults(${folder}_${stem})
    target_link_libraries(${folder}_${stem} PRIVATE ${helper_objects} ${settings})
    add_labelled_test(${folder}/${name} cmocka ${folder}_${stem})
  endforeach()
endfunction()

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY)
  # Tests may call internal functions, which a shared library hides.
  set(shared $<BOOL:${BUILD_SHARED_LIBS}>)
  set(core gambeson::core $<${shared}:$<TARGET_OBJECTS:gambeson_core>>)
  add_cmocka_tests(core ${core})
  if(GAMBESON_LUA AND NOT has_private_lua)
    add_cmocka_tests(lua gambeson::lua $<${shared}:$<TARGET_OBJECTS:gambeson_lua>> ${core})
  endif()
  if(GAMBESON_COMMAND AND UNIX)
    find_library(PTY_LIBRARY util)
    add_cmocka_tests(cli $<$<BOOL:${PTY_LIBRARY}>:util>)
    target_compile_definitions(cli_test_settings INTERFACE
      GAMBESON_COMMAND="$<TARGET_FILE:gambeson_command>"
      $<TARGET_PROPERTY:gambeson_command,COMPILE_DEFINITIONS>)
  endif()
else()
  report_missing(cmocka)
endif()

# ---- busted ----

function(add_specs interpreter)
  set(patterns tests/scenarios tests/source scripts/mods/*/spec)
  set(environment "LUA_CPATH_5_4=$<TARGET_FILE_DIR:gambeson_module>/?.so\\;\\;")
  if(GAMBESON_COMMAND)
    list(APPEND patterns tests/cli tests/docs)
    string(APPEND environment ";GAMBESON=$<TARGET_FILE:gambeson_command>")
  endif()
  list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*_spec.lua")
  file(GLOB specs CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})

  foreach(spec IN LISTS specs)
    string(REGEX REPLACE "^tests/|^scripts/|/spec|_spec\\.lua$" "" name ${spec})
    add_labelled_test(${name}_spec busted ${interpreter} tests/run_busted.lua ${spec})
    set_tests_properties(${name}_spec PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
endfunction()

# .ci/hosts runs the scenarios on the other Luas.
if(GAMBESON_MODULE AND NOT has_private_lua AND NOT CMAKE_CROSSCOMPILING)
  find_program(LUA_INTERPRETER NAMES lua5.4 lua54 lua-5.4 lua)
  execute_process(COMMAND ${LUA_INTERPRETER} -e "assert(_VERSION == 'Lua 5.4') require 'busted.core'"
                  RESULT_VARIABLE busted_is_missing OUTPUT_QUIET ERROR_QUIET)
  if(busted_is_missing)
    unset(LUA_INTERPRETER CACHE)
    report_missing(busted)
  elseif(GAMBESON_SANITIZE AND GAMBESON_COMMAND)
    # Stock Lua cannot load a sanitized module, and the command is a Lua interpreter too.
    add_specs($<TARGET_FILE:gambeson_command>)
  else()
    add_specs(${LUA_INTERPRETER})
  endif()
endif()

# ---- Examples ----

if(GAMBESON_COMMAND AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${PROJECT_SOURCE_DIR}/scripts/examples/*.lua)
  foreach(example IN LISTS examples)
    cmake_path(GET example STEM name)
    add_labelled_test(examples/${name} example ${CMAKE_COMMAND} -DEXAMPLE=${example}
      -DCOMMAND=$<TARGET_FILE:gambeson_command> -P scripts/cmake/CheckExample.cmake)
  endforeach()
endif()

# ---- The benchmark and the fuzzers, which scripts/bench and scripts/fuzz ask for by name ----

if(GAMBESON_LUA AND NOT has_private_lua)
  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
  add_executable(gambeson_bench EXCLUDE_FROM_ALL ${bench_sources})
  gambeson_link_bundle(gambeson_bench)
  gambeson_carry_lua(gambeson_bench)
  target_link_libraries(gambeson_bench PRIVATE Threads::Threads)
  target_compile_definitions(gambeson_bench PRIVATE ${source_dir_macro})

  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/fuzz_*.c)
  file(GLOB fuzz_helpers CONFIGURE_DEPENDS fuzz/*.c)
  list(REMOVE_ITEM fuzz_helpers ${fuzzers})
  foreach(fuzzer IN LISTS fuzzers)
    cmake_path(GET fuzzer STEM name)
    add_executable(${name} EXCLUDE_FROM_ALL ${fuzzer} ${fuzz_helpers})
    gambeson_set_defaults(${name})
    target_include_directories(${name} PRIVATE ${internal_headers})
    target_compile_definitions(${name} PRIVATE ${source_dir_macro})
    target_link_libraries(${name} PRIVATE gambeson::lua ${math_library})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
