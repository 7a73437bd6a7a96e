# Settings for work on Gambeson itself. A project that includes Gambeson never sees them.

option(BUILD_SHARED_LIBS "Build shared libraries instead of static ones" OFF)
option(BUILD_TESTING "Build the tests" ON)
option(GAMBESON_WERROR "Treat compiler warnings as errors" OFF)
option(GAMBESON_COVERAGE "Count the lines that run, for gcovr" OFF)
set(GAMBESON_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(NOT CMAKE_BUILD_TYPE AND NOT multi_config)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(MSVC)
  add_compile_options(/W3 $<$<BOOL:${GAMBESON_WERROR}>:/WX>)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla
                      $<$<BOOL:${GAMBESON_WERROR}>:-Werror>)
endif()

if(GAMBESON_SANITIZE)
  add_compile_options(-fsanitize=${GAMBESON_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GAMBESON_SANITIZE})
  set(GAMBESON_LTO OFF)
endif()

if(GAMBESON_COVERAGE)
  add_compile_options(--coverage -fprofile-update=atomic)
  add_link_options(--coverage)
  set(GAMBESON_LTO OFF)
endif()
