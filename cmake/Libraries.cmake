# One static library for each folder of src/, and vb_all, which stands for all of them.

# A folder may use only those before it.
set(library_folders base volume expr preset codegen gpu container bake job)
set(folders ${library_folders})
if(VOLBAKE_VIEWER)
    list(APPEND folders viewer)
endif()

target_include_directories(vb_system INTERFACE "${PROJECT_SOURCE_DIR}/include")
set(earlier vb_system)
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.c src/${folder}/${system}/*.c)
    list(FILTER sources EXCLUDE REGEX "/${system}/font.c$") # see Viewer.cmake
    if(sources)
        add_library(vb_${folder} STATIC ${sources})
        target_link_libraries(vb_${folder} PUBLIC ${earlier})
        set(earlier vb_${folder})
    endif()
endforeach()
add_library(vb_all INTERFACE)
target_link_libraries(vb_all INTERFACE ${earlier})

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" shaders/* presets/*)
list(FILTER embedded EXCLUDE REGEX "/[.#]|~$") # what editors leave behind
string(REPLACE ";" "|" names "${embedded}")
list(TRANSFORM embedded PREPEND "${PROJECT_SOURCE_DIR}/")
add_custom_command(
    OUTPUT embedded_files.c
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DNAMES=${names}"
            -DOUTPUT=embedded_files.c -P "${CMAKE_CURRENT_LIST_DIR}/Embed.cmake"
    DEPENDS ${embedded} "${CMAKE_CURRENT_LIST_DIR}/Embed.cmake"
    COMMENT "Embedding shaders and presets"
    VERBATIM)
target_sources(vb_base PRIVATE "${PROJECT_BINARY_DIR}/embedded_files.c")
