include(NpmPackage)

# Compiles the Lucide icons named in ARGN into `target`, as :/icons/NAME.svg.
function(rowcall_add_icons target)
    rowcall_npm_package(lucide "lucide-static@1.94.0"
        87657154b89374c1d11842cfe2e86f128d5a0991ef28324e6442d8b1ec8fe124 icons LICENSE)
    install(FILES "${lucide}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" RENAME Lucide.txt)
    list(TRANSFORM ARGN REPLACE "(.+)" "${lucide}/icons/\\1.svg" OUTPUT_VARIABLE files)
    qt_add_resources(${target} icons PREFIX /icons BASE "${lucide}/icons" FILES ${files})
endfunction()
