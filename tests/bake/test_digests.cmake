# Checks that a device bakes the bytes in digests.txt. Needs only CMake and volbake, on any system.
#
#     cmake [-DVOLBAKE=build/volbake] [-DVOLBAKE_TEST_DEVICE=gpu] [-DWRITE=ON] -P test_digests.cmake
#
# Both variables may also come from the environment. EMULATOR is a program that runs volbake.
# Each line is the SHA-256 of the raw voxels, and the arguments of `volbake bake`. WRITE replaces
# the digests, and adds each new built-in preset at a small size and at its own; delete the second
# line if it is slow.
# VOLBAKE_CODE=fastest, and so on, in the environment checks one kind of code with all lines.
# Art is tuned to these bytes: a digest may change only with its recipe. Those of the recipes
# that say `version: 1` are 0.1.0's.
cmake_minimum_required(VERSION 3.20)

macro(default name value)
    if(NOT ${name})
        set(${name} "$ENV{${name}}")
    endif()
    if(NOT ${name})
        set(${name} "${value}")
    endif()
endmacro()
default(VOLBAKE volbake)
default(VOLBAKE_TEST_DEVICE auto)
default(TEMP /tmp)
default(TMPDIR "${TEMP}")
if(VOLBAKE MATCHES "[/\\]")
    get_filename_component(VOLBAKE "${VOLBAKE}" ABSOLUTE)
endif()
set(list_file "${CMAKE_CURRENT_LIST_DIR}/digests.txt")
file(STRINGS "${list_file}" lines)
string(RANDOM LENGTH 12 unique)
set(voxels "${TMPDIR}/volbake-digest-${unique}.raw")

# Sets `digest`. Further arguments are options.
function(bake arguments)
    separate_arguments(arguments UNIX_COMMAND "${arguments}")
    execute_process(
        COMMAND ${EMULATOR} "${VOLBAKE}" bake ${arguments} ${ARGN} --device ${VOLBAKE_TEST_DEVICE} -q
                -o "${voxels}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}" RESULT_VARIABLE status)
    set(digest "no voxels (${status})")
    if(status EQUAL 0)
        file(SHA256 "${voxels}" digest)
    endif()
    file(REMOVE "${voxels}")
    set(digest "${digest}" PARENT_SCOPE)
endfunction()

function(find_unlisted_presets)
    execute_process(COMMAND ${EMULATOR} "${VOLBAKE}" presets OUTPUT_VARIABLE table
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE " [^\n]*\n" ";" names "${table}")
    set(unlisted)
    foreach(name ${names})
        if(NOT lines MATCHES " ${name} --size ")
            list(APPEND unlisted ${name})
        endif()
    endforeach()
    set(unlisted ${unlisted} PARENT_SCOPE)
endfunction()

function(write)
    list(TRANSFORM lines REPLACE "^[^ ]+ (.*)$" "\\1" OUTPUT_VARIABLE cases)
    foreach(name IN LISTS unlisted)
        list(APPEND cases "${name} --size 22" ${name})
    endforeach()
    foreach(arguments IN LISTS cases)
        bake("${arguments}")
        if(digest MATCHES " ")
            message(FATAL_ERROR "${arguments} gives ${digest}")
        endif()
        string(APPEND text "${digest} ${arguments}\n")
    endforeach()
    file(CONFIGURE OUTPUT "${list_file}" CONTENT "${text}" @ONLY NEWLINE_STYLE LF)
endfunction()

# Bakes the lines whose arguments match the pattern. Further arguments are options.
function(check label pattern)
    set(checked 0)
    foreach(line IN LISTS lines)
        string(SUBSTRING "${line}" 0 64 expected)
        string(SUBSTRING "${line}" 65 -1 arguments)
        if(arguments MATCHES "${pattern}")
            math(EXPR checked "${checked} + 1")
            bake("${arguments}" ${ARGN})
            if(NOT digest STREQUAL expected)
                message(SEND_ERROR "FAILED ${label}: ${arguments} gives ${digest}")
            endif()
        endif()
    endforeach()
    if(checked EQUAL 0)
        message(SEND_ERROR "FAILED ${label}: no line matches ${pattern}")
    endif()
    message(STATUS "${checked} bakes ${label}")
endfunction()

find_unlisted_presets()
if(WRITE)
    write()
    return()
endif()
foreach(name IN LISTS unlisted)
    message(SEND_ERROR "FAILED: the preset ${name} has no digest; run this with -DWRITE=ON")
endforeach()
check("as they are" .)
check("in small slabs" "(points|levelling|passes).yaml$|colours.*mips" --max-memory 16K)
set(chosen "$ENV{VOLBAKE_CODE}")
set(ENV{VOLBAKE_CODE} looped)
check("with looped code" "^recipes/(lattice|curl|points|warped|planar|shifted|evolving).yaml( --frame 5)?$")
set(ENV{VOLBAKE_CODE} fastest)
check("with the fastest code" "--size 2[0-9][0-9]")
set(ENV{VOLBAKE_CODE} "${chosen}")

# Only Mesa heeds these variables.
foreach(threads 0 3 16)
    set(ENV{LP_NUM_THREADS} ${threads})
    check("with ${threads} threads" "(points|levelling|passes).yaml$|r8")
endforeach()
unset(ENV{LP_NUM_THREADS})
set(ENV{MESA_GL_VERSION_OVERRIDE} 4.3)
set(ENV{MESA_GLSL_VERSION_OVERRIDE} 430)
set(hidden buffer_storage clear_texture query_buffer_object texture_barrier clip_control)
list(JOIN hidden " -GL_ARB_" hidden)
set(ENV{MESA_EXTENSION_OVERRIDE} "-GL_ARB_${hidden} -GL_KHR_robustness")
check("with plain OpenGL 4.3" "^recipes/(passes|red.* (r8|r16f|4100x3x2))|rgba16$")
