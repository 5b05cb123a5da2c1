# What only the viewer links: the search for the system's fonts.

if(TARGET vb_viewer)
    target_sources(vb_viewer PRIVATE src/base/${system}/font.c)
    if(NOT WIN32)
        pkg_check_modules(VOLBAKE_FONTCONFIG REQUIRED IMPORTED_TARGET fontconfig)
        target_link_libraries(vb_viewer PUBLIC PkgConfig::VOLBAKE_FONTCONFIG)
    endif()
endif()
