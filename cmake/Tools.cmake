# Each folder tools/NAME with C in it becomes the program volbake-NAME.

if(WIN32)
    return() # the benchmark measures processes as Linux counts them
endif()

file(GLOB tool_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/tools" tools/*/*.c)
foreach(source IN LISTS tool_sources)
    cmake_path(GET source PARENT_PATH name)
    if(NOT TARGET volbake-${name})
        add_executable(volbake-${name})
        target_link_libraries(volbake-${name} PRIVATE vb_all)
    endif()
    target_sources(volbake-${name} PRIVATE tools/${source})
endforeach()
