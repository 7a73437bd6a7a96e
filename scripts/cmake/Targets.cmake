# How Gambeson's targets are compiled. Every setting is a target's own, so none leaks into a host.

set(math_library $<$<BOOL:${UNIX}>:m>)

# The shared libraries' version. It rises with each release that changes a public struct's layout.
set(abi_version 3)

set(is_32_bit_x86 OFF)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
  include(CheckSymbolExists)
  check_symbol_exists(__i386__ "" GAMBESON_IS_I386)
  set(is_32_bit_x86 ${GAMBESON_IS_I386})
endif()

set(use_lto OFF)
if(GAMBESON_LTO AND GAMBESON_LUA AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  if(NOT DEFINED GAMBESON_LTO_WORKS)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT lto_works LANGUAGES C)
    set(GAMBESON_LTO_WORKS ${lto_works} CACHE INTERNAL "Whether the toolchain can do LTO")
  endif()
  set(use_lto ${GAMBESON_LTO_WORKS})
endif()

function(gambeson_set_defaults target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                                             UNITY_BUILD OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  # A fused multiply-add or a host's fast-math would make hits differ between machines.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
  endif()
  # So would the x87 unit, which keeps 80 bits between operations.
  if(is_32_bit_x86)
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  endif()
endfunction()

# Compiles sources from src/<part>, so that they can go into a program or a shared library.
function(gambeson_compile_part target part)
  gambeson_set_defaults(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/${part})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                             C_VISIBILITY_PRESET hidden)
endfunction()

# Adds gambeson::<part>, which is static or shared as BUILD_SHARED_LIBS says.
function(gambeson_add_library part file_name)
  set(target gambeson_${part})
  string(TOUPPER ${part} upper_part)
  add_library(${target} ${ARGN})
  add_library(gambeson::${part} ALIAS ${target})
  gambeson_compile_part(${target} ${part})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_features(${target} INTERFACE c_std_11)
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PUBLIC GMB_SHARED)
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${part}
    DEFINE_SYMBOL GMB_BUILDING_${upper_part}
    VERSION ${abi_version}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
    SOVERSION ${abi_version})
endfunction()

# The bundle is the core and the bindings as object files, from which the command and the module are
# each linked into one file. It reuses the libraries' objects where it can. It cannot when it exports
# other symbols, or under link-time optimisation, whose objects no other compiler could link.
function(gambeson_add_bundle core_sources lua_sources)
  add_library(gambeson_bundle INTERFACE)
  target_link_libraries(gambeson_bundle INTERFACE gambeson_lua_headers ${math_library})
  foreach(part core lua)
    set(objects gambeson_${part})
    if(use_lto OR BUILD_SHARED_LIBS OR WIN32)
      set(objects gambeson_bundled_${part})
      add_library(${objects} OBJECT EXCLUDE_FROM_ALL ${${part}_sources})
      gambeson_compile_part(${objects} ${part})
      set_target_properties(${objects} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${use_lto})
      if(part STREQUAL "lua")
        target_link_libraries(${objects} PRIVATE gambeson_lua_headers)
        target_compile_definitions(${objects} PRIVATE GMB_BUILDING_LUA
                                                      $<${has_private_lua}:GMBL_HOST_HALF>)
        add_dependencies(${objects} gambeson_embedded)
      endif()
    endif()
    target_sources(gambeson_bundle INTERFACE $<TARGET_OBJECTS:${objects}>)
    add_dependencies(gambeson_bundle ${objects})
  endforeach()

  if(has_private_lua)
    set(mod_half gambeson_mod_half)
    if(use_lto OR BUILD_SHARED_LIBS)
      set(mod_half gambeson_bundled_mod_half)
      gambeson_add_mod_half(${mod_half})
      set_target_properties(${mod_half} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${use_lto})
    endif()
    target_sources(gambeson_bundle INTERFACE $<TARGET_OBJECTS:${mod_half}>
                                             $<TARGET_OBJECTS:gambeson_private_lua>)
    add_dependencies(gambeson_bundle ${mod_half} gambeson_private_lua)
  endif()
endfunction()

function(gambeson_link_bundle target)
  gambeson_set_defaults(${target})
  target_link_libraries(${target} PRIVATE gambeson_bundle)
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ${use_lto})
endfunction()
