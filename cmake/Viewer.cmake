# pbdcheck-view: the same commands as pbdcheck, linked with the display code that `view` needs.
enable_language(CXX)

set(missing)
set(modules epoxy glfw3 imgui stb fontconfig)
set(packages libepoxy-dev libglfw3-dev libimgui-dev libstb-dev libfontconfig-dev)
foreach(module package IN ZIP_LISTS modules packages)
  pkg_check_modules(PBDCHECK_${module} QUIET IMPORTED_TARGET ${module})
  note_missing(PBDCHECK_${module}_FOUND ${package})
endforeach()
stop_if_missing(pbdcheck-view)

file(GLOB draw_sources CONFIGURE_DEPENDS src/viewer/draw/*.c)
add_library(pbdcheck_draw STATIC ${draw_sources})
target_link_libraries(pbdcheck_draw PUBLIC pbdcheck_core PkgConfig::PBDCHECK_epoxy PkgConfig::PBDCHECK_stb
  ${CMAKE_DL_LIBS})

file(GLOB window_sources CONFIGURE_DEPENDS src/viewer/window/*.c src/viewer/window/*.cpp src/viewer/main/*.c)
add_executable(pbdcheck-view ${window_sources})
set_target_properties(pbdcheck-view PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_link_libraries(pbdcheck-view PRIVATE pbdcheck_commands pbdcheck_draw PkgConfig::PBDCHECK_imgui
  PkgConfig::PBDCHECK_glfw3 PkgConfig::PBDCHECK_fontconfig)
add_dependencies(pbdcheck-view pbdcheck)
