# The library and Lua 5.4 as WebAssembly. scripts/workbench configures this through emcmake.
cmake_minimum_required(VERSION 3.21...3.31)
project(gambeson_wasm LANGUAGES C)

set(checkout ${PROJECT_SOURCE_DIR}/../../..)
include(${checkout}/scripts/cmake/LuaSource.cmake)

add_compile_options(-O2 -sSUPPORT_LONGJMP=wasm)

file(GLOB lua_sources ${private_lua_dir}/l*.c)
list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac|ltests)\\.c$")
add_library(lua STATIC ${lua_sources})
target_include_directories(lua SYSTEM PUBLIC ${private_lua_dir})
# Lua would seed its string hashes from the clock, and `pairs` would differ from one worker to the next.
target_compile_options(lua PRIVATE -w "-Dluai_makeseed(L)=0")

set(GAMBESON_LUA_TARGET lua)
add_subdirectory(${checkout} gambeson EXCLUDE_FROM_ALL)

# Each start of the compiler takes longer than a file does.
set_target_properties(lua gambeson_core gambeson_lua PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE OFF)
target_compile_definitions(gambeson_lua PRIVATE _XOPEN_SOURCE=700)

add_executable(gambeson_wasm wasm_host.c)
target_link_libraries(gambeson_wasm PRIVATE gambeson::lua)
# A stack that is too small is not noticed, and corrupts the heap.
target_link_options(gambeson_wasm PRIVATE -O2 --no-entry -sSUPPORT_LONGJMP=wasm -sMODULARIZE
  -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sTOTAL_STACK=2MB -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=1GB -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS
  -sEXPORTED_FUNCTIONS=_run_request)

# The page's notices quote the licences in these.
file(CONFIGURE OUTPUT sources.json
  CONTENT [[{ "lua": "${private_lua_dir}", "emscripten": "${EMSCRIPTEN_ROOT_PATH}" }]])
