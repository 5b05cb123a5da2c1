# The system's libraries, and the OpenGL loader that glad generates.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

set(modules stb yaml-0.1 libpng libjpeg zlib libzstd libxxhash)
if(NOT WIN32)
    list(PREPEND modules egl)
endif()
if(VOLBAKE_VIEWER)
    list(APPEND modules glfw3 cglm)
endif()
pkg_check_modules(VOLBAKE_SYSTEM REQUIRED IMPORTED_TARGET ${modules})

# Only OpenEXR's C library: its C++ ones would slow every start.
pkg_check_modules(VOLBAKE_OPENEXR REQUIRED OpenEXR>=3.1)
list(FILTER VOLBAKE_OPENEXR_LIBRARIES INCLUDE REGEX OpenEXRCore)
list(FILTER VOLBAKE_OPENEXR_LINK_LIBRARIES INCLUDE REGEX OpenEXRCore)
list(PREPEND VOLBAKE_SYSTEM_LIBRARIES ${VOLBAKE_OPENEXR_LIBRARIES})
target_include_directories(PkgConfig::VOLBAKE_SYSTEM INTERFACE ${VOLBAKE_OPENEXR_INCLUDE_DIRS})
# It comes before zlib, which it calls: a static link needs that order.
set_property(TARGET PkgConfig::VOLBAKE_SYSTEM PROPERTY INTERFACE_LINK_LIBRARIES
             ${VOLBAKE_OPENEXR_LINK_LIBRARIES} ${VOLBAKE_SYSTEM_LINK_LIBRARIES})

find_program(VOLBAKE_GLAD glad REQUIRED DOC "The generator of glad 2")
set(glad "${PROJECT_BINARY_DIR}/glad")
set(extensions GL_ARB_buffer_storage GL_ARB_get_texture_sub_image GL_ARB_robustness
               GL_KHR_robustness)
list(JOIN extensions "," extensions)
add_custom_command(
    OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
    COMMAND "${VOLBAKE_GLAD}" --quiet --reproducible --api gl:core=4.3 --extensions ${extensions}
            --out-path "${glad}" c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(vb_glad STATIC "${glad}/src/gl.c")
target_include_directories(vb_glad SYSTEM PUBLIC "${glad}/include")
target_compile_options(vb_glad PRIVATE -w)
if(VOLBAKE_PLAIN_GL)
    target_sources(vb_glad PRIVATE tests/support/plain_gl/hide_extensions.c)
    target_link_options(vb_glad INTERFACE LINKER:--wrap=gladLoadGL)
endif()

add_library(vb_system INTERFACE)
target_link_libraries(vb_system INTERFACE vb_glad PkgConfig::VOLBAKE_SYSTEM Threads::Threads m
                                          ${CMAKE_DL_LIBS})
if(WIN32)
    target_link_libraries(vb_system INTERFACE opengl32 pthread)
endif()
target_include_directories(vb_system INTERFACE "${PROJECT_SOURCE_DIR}/src")
