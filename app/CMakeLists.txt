file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(rowcall ${sources})
target_compile_definitions(rowcall PRIVATE ROWCALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(rowcall PRIVATE rowcall_views)
