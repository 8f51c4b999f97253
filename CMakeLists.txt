cmake_minimum_required(VERSION 3.25)
project(Rowcall VERSION 0.1.0 LANGUAGES CXX)

option(ROWCALL_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${ROWCALL_WARNINGS_AS_ERRORS})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/packaging/cmake")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Sql Svg Widgets)
find_package(nlohmann_json 3.11 REQUIRED)
include(DuckDB)
include(Icons)
include(CTest)

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
add_compile_definitions(QT_NO_FOREACH QT_DISABLE_DEPRECATED_BEFORE=0x060400)

add_subdirectory(model)
add_subdirectory(views)
add_subdirectory(app)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
