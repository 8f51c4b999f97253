# Defines PkgConfig::Spreadsheets: orcus to read workbooks and libxlsxwriter to write them.

find_package(PkgConfig REQUIRED)

pkg_check_modules(Spreadsheets REQUIRED IMPORTED_TARGET liborcus-0.17 liborcus-spreadsheet-model-0.17 xlsxwriter)

# The model's package file names an include folder that does not exist.
list(FILTER Spreadsheets_INCLUDE_DIRS EXCLUDE REGEX "spreadsheet-model")
set_target_properties(PkgConfig::Spreadsheets PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${Spreadsheets_INCLUDE_DIRS}")
