# Finds Lua, says how each kind of target gets it, and embeds the files of lua/gambeson.

include(${CMAKE_CURRENT_LIST_DIR}/LuaRuntime.cmake)
gambeson_find_lua(${GAMBESON_HOST_LUA} lua_problem)
if(lua_problem)
  message(FATAL_ERROR "${lua_problem}\nThe core alone needs no Lua: -DGAMBESON_LUA=OFF.")
endif()

add_library(gambeson_lua_headers INTERFACE)
target_include_directories(gambeson_lua_headers SYSTEM INTERFACE
  $<TARGET_PROPERTY:gambeson::lua_runtime,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(gambeson_lua_headers INTERFACE
  $<TARGET_PROPERTY:gambeson::lua_runtime,INTERFACE_COMPILE_DEFINITIONS>)

# A module takes Lua from the program that loads it, since two copies cannot share a state. On
# Windows that means linking to the program's Lua DLL.
function(gambeson_use_interpreters_lua target)
  if(WIN32 OR CYGWIN)
    if(NOT GAMBESON_LUA_TARGET AND NOT LUA_LIBRARY)
      message(FATAL_ERROR "On Windows the module must link to the host's Lua, and no library was found "
        "near ${LUA_INCLUDE_DIR}. Set LUA_LIBRARY to its import library or, with MinGW, to its DLL.")
    endif()
    target_link_libraries(${target} PRIVATE gambeson::lua_runtime)
  elseif(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-undefined,dynamic_lookup")
  else()
    # This stands for gmbl_pin_module.
    target_link_options(${target} PRIVATE "LINKER:-z,nodelete")
  endif()
endfunction()

# Links a program to the static Lua if there is one, which is faster, and exports Lua's functions
# for the C modules that scripts require.
function(gambeson_carry_lua target)
  string(REGEX REPLACE "\\.(so|dylib)$" ".a" archive "${LUA_LIBRARY}")
  if(NOT GAMBESON_LUA_TARGET AND EXISTS "${archive}")
    target_link_libraries(${target} PRIVATE ${archive} ${math_library} ${CMAKE_DL_LIBS})
  else()
    target_link_libraries(${target} PRIVATE gambeson::lua_runtime)
  endif()
  set_target_properties(${target} PROPERTIES ENABLE_EXPORTS ON)
endfunction()

# Adds the target gambeson_embedded, and sets `result` to the C file that it makes.
function(gambeson_embed_lua result)
  set(root ${PROJECT_SOURCE_DIR}/lua)
  set(list_file ${PROJECT_BINARY_DIR}/embedded_files.txt)
  set(output ${PROJECT_BINARY_DIR}/embedded_files.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedded.cmake)

  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/gambeson/*.lua)
  # The list is a dependency too, so that removing a file is noticed.
  file(CONFIGURE OUTPUT ${list_file} CONTENT "${files}")

  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${list_file} ${script}
    COMMENT "Embedding lua/gambeson" VERBATIM)
  add_custom_target(gambeson_embedded DEPENDS ${output})
  if(NOT GAMBESON_TOOLS)
    set_source_files_properties(${output} PROPERTIES COMPILE_DEFINITIONS GMB_OMIT_TOOLS)
  endif()
  set(${result} ${output} PARENT_SCOPE)
endfunction()
