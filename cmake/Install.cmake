# cmake --install, the CMake package, and CPack's .deb and .tar.gz, or its .zip for Windows.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

list(TRANSFORM library_kinds PREPEND volbake_ OUTPUT_VARIABLE libraries)
install(TARGETS volbake ${libraries} EXPORT volbakeTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES include/volbake.h TYPE INCLUDE)

file(RELATIVE_PATH prefix_from_pc_file "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
list(TRANSFORM library_needs PREPEND -l OUTPUT_VARIABLE private_flags)
list(JOIN private_flags " " private_flags)
configure_file(cmake/volbake.pc.in volbake.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/volbake.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)
install(FILES CHANGELOG.md LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")

if(VOLBAKE_LICENCES)
    install(DIRECTORY "${VOLBAKE_LICENCES}/" DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences")
endif()

# A project for any architecture can use the package's program.
set(package "${CMAKE_INSTALL_DATADIR}/cmake/volbake")
write_basic_package_version_file(volbakeConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(EXPORT volbakeTargets NAMESPACE volbake:: DESTINATION "${package}")
install(FILES cmake/volbakeConfig.cmake cmake/volbakeAddVolume.cmake
              "${PROJECT_BINARY_DIR}/volbakeConfigVersion.cmake" DESTINATION "${package}")

# Installs under share/ what volbake prints when it is run with these arguments.
function(vb_install_printed path)
    set(file "${PROJECT_BINARY_DIR}/share/${path}")
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${file}" COMMAND volbake ${ARGN} > "${file}" DEPENDS volbake VERBATIM)
    target_sources(vb_share PRIVATE "${file}")
    cmake_path(GET path PARENT_PATH destination)
    install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_DATADIR}/${destination}")
endfunction()

add_custom_target(vb_share ALL)
if(NOT WIN32 AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
    vb_install_printed(man/man1/volbake.1 manual)
    vb_install_printed(bash-completion/completions/volbake completion bash)
    vb_install_printed(zsh/site-functions/_volbake completion zsh)
    vb_install_printed(volbake/preset.schema.json schema)
endif()

if(WIN32)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_SYSTEM_NAME windows-x64)
else()
    set(CPACK_GENERATOR DEB TGZ)
endif()
set(CPACK_PACKAGE_CONTACT "The volbake authors")
set(CPACK_PACKAGE_VENDOR "The volbake authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_SOURCE_DIR}/build" "/node_modules/")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The software renderer, so that a machine with no GPU can bake.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-dejavu-core)
include(CPack)
