cmake_minimum_required(VERSION 3.20)
project(volbake VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Bakes tiling 3D noise textures with OpenGL compute shaders")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(VOLBAKE_VIEWER "Build the viewer, which needs GLFW and cglm" ON)
option(VOLBAKE_TESTS "Build the tests, where cmocka is installed" ${top_level})
option(VOLBAKE_TOOLS "Build the programs under tools/" ${top_level})
option(VOLBAKE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(VOLBAKE_PLAIN_GL "Hide every OpenGL extension, to test without them" OFF)
option(VOLBAKE_WERROR "Treat warnings as errors" OFF)
option(VOLBAKE_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
set(VOLBAKE_EXECUTABLE "" CACHE STRING "A volbake on this machine, for volbake_add_volume()")
set(VOLBAKE_LICENCES "" CACHE PATH "A folder to install: the licences of libraries that are linked in")

include(cmake/volbakeAddVolume.cmake)
if(NOT top_level AND (VOLBAKE_EXECUTABLE OR CMAKE_CROSSCOMPILING))
    return() # the other project only wants to bake, and would not run what is built here
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    # Inside another project this sets the type of volbake's own folder only.
    set(CMAKE_BUILD_TYPE Release)
    if(top_level)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
    endif()
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ${top_level})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

set(CMAKE_POSITION_INDEPENDENT_CODE ON) # the same objects make the program and the shared library

# src/base, src/gpu and some tests have a folder for each system.
if(WIN32)
    set(system windows)
else()
    set(system linux)
    add_compile_options(-fno-semantic-interposition)
endif()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)
include(cmake/PublicLibrary.cmake)
include(cmake/Viewer.cmake)

file(GLOB sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(volbake ${sources})
add_executable(volbake::volbake ALIAS volbake)
target_link_libraries(volbake PRIVATE vb_all)
if(WIN32)
    include(cmake/WindowsResources.cmake)
endif()

if(top_level)
    include(cmake/Install.cmake)
endif()
if(VOLBAKE_TOOLS)
    include(cmake/Tools.cmake)
endif()
if(VOLBAKE_TESTS)
    include(cmake/Tests.cmake)
endif()
if(VOLBAKE_FUZZ)
    include(cmake/Fuzz.cmake)
endif()
