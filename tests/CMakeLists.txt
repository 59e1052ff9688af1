pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  PROGRAM_PATH="$<TARGET_FILE:pbdcheck>" PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC pbdcheck_core PkgConfig::CMOCKA)

# tests/FOLDER/test_NAME.c becomes the test FOLDER_NAME, labelled FOLDER.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(PBDCHECK_VIEW)
  file(GLOB draw_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} viewer/draw/test_*.c)
  list(APPEND test_sources ${draw_tests})
  add_custom_target(viewer_tests DEPENDS pbdcheck-view)
endif()
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1_\\2" name ${source})
  string(REPLACE / _ name ${name})
  get_filename_component(folder ${source} DIRECTORY)
  add_executable(${name} ${source})
  if(NOT name STREQUAL checks_laws_alone)
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(${name} pbdcheck)
  endif()
  if(folder STREQUAL viewer/draw)
    target_link_libraries(${name} PRIVATE pbdcheck_draw)
    add_dependencies(viewer_tests ${name})
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 600)
endforeach()

# These repeat the same code on many cases, which takes minutes under the sanitizers. They start first.
set(long checks_false_alarms checks_ladders checks_large_ladders
         checks_order_alone checks_overlap own_convergence own_laws own_schemes
  solvers_example study_generated study_replay)
set_property(TEST ${long} APPEND PROPERTY LABELS long)
set_property(TEST ${long} PROPERTY COST 100)

# The law checks must link without the reference and the device. This test has every object of theirs, and
# may draw on any other but those.
set(objects $<TARGET_OBJECTS:pbdcheck_core>)
add_library(core_without_solvers STATIC "$<FILTER:${objects},EXCLUDE,pbdcheck_core.dir/(reference|src/opencl)/>")
set_target_properties(core_without_solvers PROPERTIES LINKER_LANGUAGE C)
target_sources(checks_laws_alone PRIVATE support/testing.c
  "$<FILTER:${objects},INCLUDE,pbdcheck_core.dir/src/checks/laws/>")
target_include_directories(checks_laws_alone PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
  $<TARGET_PROPERTY:pbdcheck_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(checks_laws_alone PRIVATE $<TARGET_PROPERTY:pbdcheck_core,INTERFACE_COMPILE_DEFINITIONS>)
get_target_property(libraries pbdcheck_core INTERFACE_LINK_LIBRARIES)
target_link_libraries(checks_laws_alone PRIVATE core_without_solvers ${libraries} PkgConfig::CMOCKA)
add_dependencies(core_without_solvers pbdcheck_core)

# The C API's example, linked as a user links it.
set(example ${PROJECT_SOURCE_DIR}/examples/c-api)
add_executable(example_solver ${example}/test_solver.c ${example}/solver.c)
target_link_libraries(example_solver PRIVATE pbdcheck::pbdcheck m)
list(JOIN sanitizers " " sanitizer_flags)
target_compile_definitions(api_example PRIVATE USER_CC="${CMAKE_C_COMPILER} ${sanitizer_flags}"
  EXAMPLE_PATH="$<TARGET_FILE:example_solver>" LIBRARY_FOLDER="$<TARGET_FILE_DIR:pbdcheck_library>")
add_dependencies(api_example example_solver)

add_executable(example_atomic_spheres ${PROJECT_SOURCE_DIR}/examples/gpu/atomic_spheres.c)
target_link_libraries(example_atomic_spheres PRIVATE pbdcheck::pbdcheck OpenCL::OpenCL)
add_test(NAME api_atomic_spheres COMMAND example_atomic_spheres 1)
set_tests_properties(api_atomic_spheres PROPERTIES LABELS api TIMEOUT 600)

if(TARGET pbdcheck_man_page)
  add_dependencies(packaging_help pbdcheck_man_page)
else()
  set_tests_properties(packaging_help PROPERTIES DISABLED ON)
endif()
target_compile_definitions(packaging_help PRIVATE MAN_PAGE_PATH="${PROJECT_BINARY_DIR}/packaging/pbdcheck.1")
