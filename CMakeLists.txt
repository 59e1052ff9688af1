cmake_minimum_required(VERSION 3.18)
project(pbdcheck VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(PBDCHECK_TESTS "Build the tests" OFF)
option(PBDCHECK_WERROR "Treat warnings as errors" OFF)
option(PBDCHECK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(PkgConfig REQUIRED)
pkg_check_modules(DEPENDENCIES REQUIRED IMPORTED_TARGET gsl yaml-0.1 jansson)
find_package(OpenCL REQUIRED)
find_package(OpenMP REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

# No contraction: the reference gives the same bits with and without fused multiply-add hardware.
add_compile_options(-ffp-contract=off -fno-math-errno
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wundef -Wvla
  -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings)
if(PBDCHECK_WERROR)
  add_compile_options(-Werror)
endif()
if(PBDCHECK_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

include(cmake/Embed.cmake)
embed_assets(${PROJECT_BINARY_DIR}/assets.c)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c reference/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(pbdcheck_core STATIC ${library_sources} ${PROJECT_BINARY_DIR}/assets.c)
target_include_directories(pbdcheck_core PUBLIC src src/include ${PROJECT_SOURCE_DIR})
target_include_directories(pbdcheck_core SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
target_compile_definitions(pbdcheck_core PUBLIC _GNU_SOURCE CL_TARGET_OPENCL_VERSION=120
  PBDCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(pbdcheck_core PUBLIC PkgConfig::DEPENDENCIES OpenCL::OpenCL OpenMP::OpenMP_C m)

file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(pbdcheck ${program_sources})
target_link_libraries(pbdcheck PRIVATE pbdcheck_core)

if(PBDCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
