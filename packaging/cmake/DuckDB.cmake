# Defines DuckDB::C from an installed DuckDB of the right version, or else from DuckDB's own builds. In that case
# ROWCALL_BUNDLED_DUCKDB is the folder of the library and its licence.

include(NpmPackage)

# Rowcall reads DuckDB's plans and messages, which are no stable interface. Change this only together with a
# run of all tests.
set(ROWCALL_DUCKDB_VERSION 1.5.6)

find_library(DUCKDB_LIBRARY duckdb)
find_path(DUCKDB_INCLUDE_DIR duckdb.h)

set(installed_version "")
if(DUCKDB_LIBRARY AND DUCKDB_INCLUDE_DIR)
    try_run(probe_status probe_compiled
        SOURCE_FROM_CONTENT duckdb_version.cpp [[
            #include <cstdio>
            extern "C" const char *duckdb_library_version();
            int main() { std::fputs(duckdb_library_version(), stdout); }
        ]]
        NO_CACHE
        LINK_LIBRARIES "${DUCKDB_LIBRARY}"
        RUN_OUTPUT_VARIABLE installed_version)
    if(NOT installed_version STREQUAL "v${ROWCALL_DUCKDB_VERSION}")
        message(WARNING "Rowcall needs DuckDB v${ROWCALL_DUCKDB_VERSION}, but ${DUCKDB_LIBRARY} is "
            "\"${installed_version}\". DuckDB's own build of the right version is used instead.")
    endif()
endif()

if(installed_version STREQUAL "v${ROWCALL_DUCKDB_VERSION}")
    set(duckdb_library "${DUCKDB_LIBRARY}")
    set(duckdb_include "${DUCKDB_INCLUDE_DIR}")
else()
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
        rowcall_npm_package(binaries "@duckdb/node-bindings-linux-arm64@${ROWCALL_DUCKDB_VERSION}-r.1"
            3a45a6305b3235a781ed9de25aa795a3862acd042782d1f864e1bdb656de212b libduckdb.so LICENSE)
    else()
        rowcall_npm_package(binaries "@duckdb/node-bindings-linux-x64@${ROWCALL_DUCKDB_VERSION}-r.1"
            1b9f82478539bb9a1d1df44bd103121a12ae52142c07158dc52b97d2ec1d69ff libduckdb.so LICENSE)
    endif()
    # The 1.5 packages hold no header. The C API only grows, so the older one serves.
    rowcall_npm_package(sources "duckdb@1.4.4"
        5bb967dcbcd517670ba5f169f238fb9d6787e53752c60ebe24386169d76941ed src/duckdb/src/include/duckdb.h)
    set(duckdb_library "${binaries}/libduckdb.so")
    set(ROWCALL_BUNDLED_DUCKDB "${binaries}")
    set(duckdb_include "${sources}/src/duckdb/src/include")
endif()

add_library(DuckDB::C SHARED IMPORTED)
set_target_properties(DuckDB::C PROPERTIES
    IMPORTED_LOCATION "${duckdb_library}"
    INTERFACE_INCLUDE_DIRECTORIES "${duckdb_include}")
