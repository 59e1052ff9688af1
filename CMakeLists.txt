cmake_minimum_required(VERSION 3.18)
project(pbdcheck VERSION 0.1.0 LANGUAGES C DESCRIPTION "Verifies position-based particle solvers")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# As part of another project, this one leaves that project's settings, tests and install alone.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
if(top_level)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O2)
endif()

if(top_level AND SKBUILD)
  set(for_pip ON)
else()
  set(for_pip OFF)
endif()

option(PBDCHECK_TESTS "Build the tests" OFF)
option(PBDCHECK_VIEW "Build pbdcheck-view, the live window, which needs display packages and C++" OFF)
option(PBDCHECK_INSTALL "Make the install rules and the man page" ${top_level})
option(PBDCHECK_WERROR "Treat warnings as errors" OFF)
option(PBDCHECK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Dependencies.cmake)

# No fast math, even if CFLAGS or a parent project has it: a NaN could then pass a check.
# No contraction: the reference gives the same bits with and without fused multiply-add hardware.
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options("SHELL:-ffp-contract=off -fno-fast-math") # in the other order, it warns after -ffast-math
endif()
add_link_options(-fno-fast-math)
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
# Clang's -Wdouble-promotion would object to every NAN and INFINITY.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<C_COMPILER_ID:GNU>:-Wdouble-promotion> -Wformat=2
  -Wundef -Wvla -Wwrite-strings "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(PBDCHECK_WERROR)
  add_compile_options(-Werror)
endif()
if(PBDCHECK_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

include(cmake/Embed.cmake)
pbdcheck_embed_assets(${PROJECT_BINARY_DIR}/assets.c)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c reference/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli(/options)?|viewer/(draw|window|main))/[^/]*$")
add_library(pbdcheck_core STATIC ${library_sources} ${PROJECT_BINARY_DIR}/assets.c)
set_target_properties(pbdcheck_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(pbdcheck_core PRIVATE -fno-semantic-interposition)
target_include_directories(pbdcheck_core PUBLIC src src/include ${PROJECT_SOURCE_DIR})
target_include_directories(pbdcheck_core SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR} ${LIBCSV_INCLUDE_DIR})
set_source_files_properties(src/formats/output/value_writer.c PROPERTIES COMPILE_OPTIONS "-isystem${STB_INCLUDE_DIR}")
target_compile_definitions(pbdcheck_core PUBLIC _GNU_SOURCE CL_TARGET_OPENCL_VERSION=120
  PBDCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(pbdcheck_core PUBLIC PkgConfig::PBDCHECK_DEPENDENCIES ${LIBCSV_LIBRARY} OpenCL::OpenCL
  OpenMP::OpenMP_C m)

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER program_sources EXCLUDE REGEX "/view_launcher\\.c$")
add_library(pbdcheck_commands OBJECT ${program_sources})
target_link_libraries(pbdcheck_commands PUBLIC pbdcheck_core)
add_executable(pbdcheck src/cli/view_launcher.c)
target_link_libraries(pbdcheck PRIVATE pbdcheck_commands)
add_executable(pbdcheck::program ALIAS pbdcheck)

# The public library has the same objects, and exports only the names in pbdcheck.h.
set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
add_library(pbdcheck_library SHARED $<TARGET_OBJECTS:pbdcheck_core>)
set_target_properties(pbdcheck_library PROPERTIES OUTPUT_NAME pbdcheck LINK_DEPENDS ${exports})
if(NOT for_pip) # a wheel cannot hold the links to a versioned name
  set_target_properties(pbdcheck_library PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()
target_include_directories(pbdcheck_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
target_link_libraries(pbdcheck_library PRIVATE pbdcheck_core)
target_link_options(pbdcheck_library PRIVATE LINKER:--version-script=${exports})
add_library(pbdcheck::pbdcheck ALIAS pbdcheck_library)

if(PBDCHECK_VIEW)
  include(cmake/Viewer.cmake)
endif()
if(for_pip)
  include(cmake/Wheel.cmake)
elseif(PBDCHECK_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PBDCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
