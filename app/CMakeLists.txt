file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_library(rowcall_cli STATIC ${sources})
target_link_libraries(rowcall_cli PUBLIC rowcall_model)
target_precompile_headers(rowcall_cli PRIVATE <QCommandLineParser> <QDir> <QFuture> <QLocalSocket> <thread>)

add_executable(rowcall main.cpp)
target_compile_definitions(rowcall PRIVATE ROWCALL_VERSION="${PROJECT_VERSION}")
target_link_libraries(rowcall PRIVATE rowcall_cli rowcall_views)
