file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
# A file in platform/ that ends in a system's name is built only there.
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_(linux|posix)\\.cpp$")
else()
    list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
endif()
add_library(rowcall_model STATIC ${sources})
target_include_directories(rowcall_model PUBLIC "${PROJECT_SOURCE_DIR}")
# No Widgets here, and no DuckDB beyond here.
target_link_libraries(rowcall_model
    PUBLIC Qt6::Core Qt6::Concurrent Qt6::Network
    PRIVATE CURL::libcurl DuckDB::C nlohmann_json::nlohmann_json PkgConfig::Servers PkgConfig::Spreadsheets Qt6::DBus Qt6::Sql
        qt6keychain
        SQLite::SQLite3 yaml-cpp)
target_compile_definitions(rowcall_model PRIVATE ROWCALL_DUCKDB_VERSION="v${ROWCALL_DUCKDB_VERSION}")
target_precompile_headers(rowcall_model PRIVATE
    <QCoreApplication> <QDir> <QException> <QFuture> <QHash> <QJsonObject> <QMap> <QRegularExpression> <QSet>
    <QVariant> <algorithm> <condition_variable> <functional> <thread> <variant>)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB_RECURSE workspace_files CONFIGURE_DEPENDS "${resources}/python/*.py" "${resources}/sql/*" "${resources}/templates/*"
    "${resources}/tutorial/*")
qt_add_resources(rowcall_model workspace_files PREFIX / BASE "${resources}" FILES ${workspace_files})
qt_add_translations(rowcall_model TS_FILES "${resources}/translations/rowcall_en.ts" LRELEASE_OPTIONS -silent)
