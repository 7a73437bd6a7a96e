# Finds the host's Lua. The installed package uses this file too, so that a game always links its
# own Lua and never the packager's.

cmake_policy(VERSION 3.21)

# Sets `result` to the Lua whose headers are in `folder`: "luajit", a release such as "5.4.6", or "".
function(gambeson_read_lua_release folder result)
  set(release "")
  if(EXISTS "${folder}/luajit.h")
    set(release luajit)
  elseif(EXISTS "${folder}/lua.h")
    file(STRINGS "${folder}/lua.h" numbers
         REGEX "^#define LUA_(VERSION_(MAJOR|MINOR|RELEASE)(_N)?[ \t]+\"?|RELEASE[ \t]+\"Lua )[0-9]")
    string(REGEX MATCHALL "[0-9]+" numbers "${numbers}")
    list(JOIN numbers . release)
  endif()
  set(${result} "${release}" PARENT_SCOPE)
endfunction()

# Sets `result` to why the headers in LUA_INCLUDE_DIR do not suit `host`, or to "".
function(gambeson_check_lua_headers host result)
  gambeson_read_lua_release("${LUA_INCLUDE_DIR}" release)
  set(problem "")
  if(NOT release)
    set(problem "LUA_INCLUDE_DIR is ${LUA_INCLUDE_DIR}, which has no lua.h. Set it to the folder \
of Lua's headers.")
  elseif(NOT release MATCHES "^${host}")
    set(problem "The headers in ${LUA_INCLUDE_DIR} are those of Lua ${release}, and Gambeson is \
built for ${host}. Set LUA_INCLUDE_DIR and LUA_LIBRARY to Lua ${host}. If your game has another Lua, \
build Gambeson with GAMBESON_HOST_LUA set to luajit, 5.5 or none.")
  elseif(host STREQUAL "luajit")
    file(STRINGS "${LUA_INCLUDE_DIR}/luajit.h" is_too_old REGEX "\"LuaJIT 2\\.0")
    if(is_too_old)
      set(problem "The headers in ${LUA_INCLUDE_DIR} are those of LuaJIT 2.0. Gambeson needs LuaJIT \
2.1: upgrade it, or set LUA_INCLUDE_DIR to the headers of 2.1.")
    endif()
  elseif(host STREQUAL "5.4" AND release VERSION_LESS 5.4.4)
    set(problem "The headers in ${LUA_INCLUDE_DIR} are those of Lua ${release}. Gambeson needs 5.4.4 \
or later: upgrade Lua, or set LUA_INCLUDE_DIR and LUA_LIBRARY to a newer one.")
  endif()
  set(${result} "${problem}" PARENT_SCOPE)
endfunction()

# Builds LuaProbe.c against Lua 5.4, and runs it unless cross-compiling. Sets `result` to "narrow"
# for 32-bit numbers, "mixed" for a library that does not match the headers, or "".
function(gambeson_probe_lua result)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/gambeson_lua_probe)
  set(source ${folder}/probe.cpp)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if("C" IN_LIST languages)
    set(source ${folder}/probe.c)
  elseif(NOT "CXX" IN_LIST languages)
    set(${result} "" PARENT_SCOPE)
    return()
  endif()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LuaProbe.c ${source} COPYONLY)

  set(build ${folder} ${source} CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${LUA_INCLUDE_DIR}"
            LINK_LIBRARIES ${LUA_LIBRARIES})
  set(printed "")
  if(CMAKE_CROSSCOMPILING)
    try_compile(gambeson_probe_built ${build} OUTPUT_VARIABLE log)
  else()
    try_run(gambeson_probe_status gambeson_probe_built ${build}
            COMPILE_OUTPUT_VARIABLE log RUN_OUTPUT_VARIABLE printed)
  endif()

  if(log MATCHES "NUMBERS_ARE_NARROW" OR printed MATCHES "numeric types")
    set(${result} narrow PARENT_SCOPE)
  elseif(NOT gambeson_probe_built OR printed MATCHES "version mismatch")
    set(${result} mixed PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to why LUA_LIBRARY cannot serve as Lua 5.4, or to "". FindLua checks only the headers.
function(gambeson_check_lua_library result)
  # A Lua library names its release in a string. An import library has none, and only gets the probe.
  set(release "")
  if(EXISTS "${LUA_LIBRARY}")
    file(STRINGS "${LUA_LIBRARY}" release LIMIT_COUNT 1 REGEX "[$]Lua(Version)?: Lua [0-9]")
    string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" release "${release}")
  endif()

  set(problem "")
  if(release AND (release VERSION_LESS 5.4.4 OR release VERSION_GREATER_EQUAL 5.5))
    set(problem "${LUA_LIBRARY} is Lua ${release}. Set LUA_LIBRARY to the library of Lua 5.4 (5.4.4 \
or later) that goes with the headers in ${LUA_INCLUDE_DIR}.")
  elseif(NOT GAMBESON_PROBED_LUA STREQUAL "${LUA_INCLUDE_DIR};${LUA_LIBRARY}")
    gambeson_probe_lua(fault)
    if(fault STREQUAL "narrow")
      set(problem "The Lua of ${LUA_INCLUDE_DIR} and ${LUA_LIBRARY} has 32-bit numbers. Gambeson \
needs 64-bit integers and doubles: build Lua without LUA_32BITS.")
    elseif(fault STREQUAL "mixed")
      set(problem "${LUA_LIBRARY} does not go with the headers in ${LUA_INCLUDE_DIR}. Set \
LUA_LIBRARY to the library of that Lua 5.4, compiled as C.")
    else()
      set(GAMBESON_PROBED_LUA "${LUA_INCLUDE_DIR};${LUA_LIBRARY}" CACHE INTERNAL
          "The Lua that has passed the probe")
    endif()
  endif()
  set(${result} "${problem}" PARENT_SCOPE)
endfunction()

# Looks for LUA_LIBRARY beside the headers and in the folders above them. MinGW can link to a DLL.
function(gambeson_find_windows_library host)
  set(names lua55 lua5.5)
  if(host STREQUAL "luajit")
    set(names lua51 luajit-5.1 luajit)
  endif()
  if(NOT MSVC)
    list(APPEND CMAKE_FIND_LIBRARY_SUFFIXES .dll)
  endif()
  find_library(LUA_LIBRARY NAMES ${names} PATH_SUFFIXES lib bin
               HINTS ${LUA_INCLUDE_DIR} ${LUA_INCLUDE_DIR}/.. ${LUA_INCLUDE_DIR}/../..)
endfunction()

# Defines gambeson::lua_runtime for `host`, a value of GAMBESON_HOST_LUA, and sets `result` to "".
# If there is no such Lua, it defines nothing, and `result` says what to do.
function(gambeson_find_lua host result)
  set(${result} "" PARENT_SCOPE)
  if(TARGET gambeson::lua_runtime)
    return()
  endif()
  if(host STREQUAL "none" OR GAMBESON_LUA_TARGET)
    add_library(gambeson::lua_runtime INTERFACE IMPORTED)
    target_link_libraries(gambeson::lua_runtime INTERFACE ${GAMBESON_LUA_TARGET})
    return()
  endif()

  # Headers that were named are checked first, as FindLua would replace a parent project's choice.
  set(problem "")
  if(LUA_INCLUDE_DIR)
    gambeson_check_lua_headers(${host} problem)
  endif()
  if(problem)
    set(${result} "${problem}" PARENT_SCOPE)
    return()
  endif()

  if(host STREQUAL "5.4")
    find_package(Lua 5.4 EXACT QUIET)
    set(libraries ${LUA_LIBRARIES})
  elseif(host STREQUAL "luajit")
    find_path(LUA_INCLUDE_DIR luajit.h HINTS ENV LUA_DIR
              PATH_SUFFIXES luajit-2.1 luajit include/luajit-2.1)
  else()
    find_path(LUA_INCLUDE_DIR lua.h HINTS ENV LUA_DIR PATH_SUFFIXES lua5.5 lua55 lua-5.5 include)
  endif()

  # A game on LuaJIT or Lua 5.5 brings its own library, which only Windows needs to know of.
  if(NOT host STREQUAL "5.4")
    if((WIN32 OR CYGWIN) AND LUA_INCLUDE_DIR)
      gambeson_find_windows_library(${host})
    endif()
    set(libraries "")
    if(LUA_LIBRARY)
      set(libraries ${LUA_LIBRARY})
    endif()
  endif()

  if(NOT LUA_INCLUDE_DIR OR (host STREQUAL "5.4" AND NOT LUA_FOUND))
    set(problem "Lua ${host} was not found. Install it with its headers, set LUA_INCLUDE_DIR and \
LUA_LIBRARY, or name your own target in GAMBESON_LUA_TARGET.")
  else()
    gambeson_check_lua_headers(${host} problem)
  endif()
  if(NOT problem AND host STREQUAL "5.4")
    gambeson_check_lua_library(problem)
  endif()

  set(${result} "${problem}" PARENT_SCOPE)
  if(NOT problem)
    add_library(gambeson::lua_runtime INTERFACE IMPORTED)
    target_include_directories(gambeson::lua_runtime INTERFACE ${LUA_INCLUDE_DIR})
    target_link_libraries(gambeson::lua_runtime INTERFACE ${libraries})
  endif()
endfunction()
