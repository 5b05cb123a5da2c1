# libvolbake, shared and static: the folders up to src/job, with only volbake.h's names left global.

set(objects $<TARGET_OBJECTS:vb_glad>)
foreach(folder IN LISTS library_folders)
    list(APPEND objects $<TARGET_OBJECTS:vb_${folder}>)
endforeach()
set(library_needs ${VOLBAKE_SYSTEM_LIBRARIES} pthread m ${CMAKE_DL_LIBS})
list(REMOVE_ITEM library_needs cglm)

add_library(volbake_library SHARED $<TARGET_OBJECTS:vb_job>)
target_link_libraries(volbake_library PRIVATE vb_job)
target_link_options(volbake_library PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/volbake.map")
# The structs may grow with each minor release.
set_target_properties(volbake_library PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(library_kinds library)
if(WIN32)
    # volbake.dll and volbake.lib, which both gcc and Visual C++ look for.
    set_target_properties(volbake_library PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
else()
    # As one object, so that our own names and glad's cannot clash with those of a program that links it.
    add_custom_command(
        OUTPUT volbake.o
        COMMAND "${CMAKE_LINKER}" -r -o volbake.o ${objects}
        COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=volbake_* volbake.o
        DEPENDS vb_job ${objects}
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(volbake_static STATIC volbake.o)
    target_link_libraries(volbake_static INTERFACE ${library_needs})
    target_link_directories(volbake_static INTERFACE ${VOLBAKE_SYSTEM_LIBRARY_DIRS})
    list(APPEND library_kinds static)
endif()

foreach(kind IN LISTS library_kinds)
    add_library(volbake::${kind} ALIAS volbake_${kind})
    target_include_directories(volbake_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    set_target_properties(volbake_${kind} PROPERTIES OUTPUT_NAME volbake EXPORT_NAME ${kind}
                          LINKER_LANGUAGE C EXCLUDE_FROM_ALL $<NOT:$<BOOL:${top_level}>>)
endforeach()
