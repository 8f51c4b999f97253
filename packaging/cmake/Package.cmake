# What is installed, and the Debian package that CPack makes of it.

set(linux "${PROJECT_SOURCE_DIR}/packaging/linux")
install(TARGETS rowcall)
install(FILES "${linux}/org.rowcall.Rowcall.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES "${linux}/org.rowcall.Rowcall.metainfo.xml" DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES resources/rowcall.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps"
    RENAME org.rowcall.Rowcall.svg)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES docs/dependencies.md TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

if(ROWCALL_BUNDLED_DUCKDB)
    # Not CMAKE_INSTALL_LIBDIR, which depends on the prefix that was configured, not the one installed to.
    install(FILES "${ROWCALL_BUNDLED_DUCKDB}/libduckdb.so" DESTINATION lib/rowcall)
    install(FILES "${ROWCALL_BUNDLED_DUCKDB}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" RENAME DuckDB.txt)
    set_target_properties(rowcall PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/rowcall")
else()
    set_target_properties(rowcall PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# dpkg-shlibdeps finds the libraries. Plugins and programs have to be named.
file(STRINGS packaging/debian-packages.txt run_time REGEX "^run ")
list(TRANSFORM run_time REPLACE "^run " "")
string(REGEX REPLACE "[ ;]" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${run_time}")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-pandas, python3-matplotlib, gnome-keyring | kwalletmanager")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "odbc-postgresql")
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_PACKAGE_CONTACT "The Rowcall project")
set(CPACK_PACKAGE_DESCRIPTION "A desktop job designer for analysts. Jobs run on an embedded DuckDB,
on PostgreSQL, through ODBC or on Spark.")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
include(CPack)
