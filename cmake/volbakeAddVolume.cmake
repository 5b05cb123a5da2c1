# volbake_add_volume(<target> PRESET <file or built-in name> OUTPUT <file>... [OPTIONS <option>...])
#
# Makes a target of the default build that bakes the preset, which is relative to the current source
# folder, into the outputs, which are relative to the current build folder. It bakes again when the
# preset, an include, an input, the options or the tool change. Paths in OPTIONS are relative to the
# current source folder. VOLBAKE_EXECUTABLE names the tool where volbake::volbake cannot run, as
# when cross-compiling. An output with {seed}, {frame} or {slice} in its name stands for all its files.

cmake_policy(VERSION 3.20)

# Sets `result` to the files that the command writes. That takes a tool that is built already, so
# otherwise `stamp` stands for them.
function(_volbake_list_outputs result tool preset_file stamp)
    if(TARGET "${tool}")
        get_target_property(is_imported ${tool} IMPORTED)
        if(NOT is_imported)
            set(${result} "${stamp}" PARENT_SCOPE)
            return()
        endif()
        get_target_property(tool ${tool} LOCATION)
    endif()
    execute_process(COMMAND "${tool}" ${ARGN} --list-outputs --quiet
                    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" ENCODING UTF-8
                    OUTPUT_VARIABLE files OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status
                    ERROR_VARIABLE problem)
    if(NOT status EQUAL 0)
        message(STATUS "volbake cannot list its outputs yet: ${problem}")
        set(files "${stamp}") # an input may still have to be built
    endif()
    string(REGEX REPLACE "\r?\n" ";" files "${files}")
    set(${result} "${files}" PARENT_SCOPE)
    # The preset says how many frames and slices there are.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_file})
endfunction()

function(volbake_add_volume target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRESET" "OUTPUT;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_PRESET OR NOT DEFINED arg_OUTPUT)
        message(FATAL_ERROR "Usage: volbake_add_volume(<target> PRESET <preset> OUTPUT <file>... "
                            "[OPTIONS <option>...])")
    endif()

    if(VOLBAKE_EXECUTABLE)
        find_program(VOLBAKE_EXECUTABLE_FOUND "${VOLBAKE_EXECUTABLE}" NO_CMAKE_FIND_ROOT_PATH
                     REQUIRED)
        set(tool "${VOLBAKE_EXECUTABLE_FOUND}")
        unset(VOLBAKE_EXECUTABLE_FOUND CACHE)
    elseif(TARGET volbake::volbake)
        set(tool volbake::volbake)
    else()
        message(FATAL_ERROR "Set VOLBAKE_EXECUTABLE to a volbake that runs on this machine.")
    endif()

    # A name with no dot or slash that is no file is a built-in preset.
    cmake_path(ABSOLUTE_PATH arg_PRESET NORMALIZE OUTPUT_VARIABLE preset_file)
    set(preset "${preset_file}")
    if(NOT arg_PRESET MATCHES "[./]" AND (IS_DIRECTORY "${preset}" OR NOT EXISTS "${preset}"))
        set(preset "${arg_PRESET}")
        set(preset_file "")
    endif()

    set(outputs "")
    set(output_options "")
    set(folders "")
    foreach(output IN LISTS arg_OUTPUT)
        cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
        cmake_path(GET output PARENT_PATH folder)
        list(APPEND outputs "${output}")
        list(APPEND output_options -o "${output}")
        string(REGEX REPLACE "/[^/]*{(seed|frame|slice)}.*" "" folder "${folder}")
        list(APPEND folders "${folder}")
    endforeach()

    # Make does not notice a changed command, but it does notice this file.
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.volbake")
    # CMake would look for a depfile's relative paths in the build folder.
    set(command bake "${preset}" ${output_options} ${arg_OPTIONS} --depfile "${stem}.d"
                --depfile-absolute)
    file(CONFIGURE OUTPUT "${stem}.txt" CONTENT "@tool@ @command@\n" @ONLY)

    set(touch_stamp "")
    if(outputs MATCHES "{(seed|frame|slice)}")
        _volbake_list_outputs(outputs "${tool}" "${preset_file}" "${stem}.done" ${command})
        if(outputs STREQUAL "${stem}.done")
            list(APPEND command --depfile-target "${outputs}")
            set(touch_stamp COMMAND "${CMAKE_COMMAND}" -E touch "${outputs}")
        endif()
    endif()

    add_custom_command(
        OUTPUT ${outputs}
        COMMAND "${CMAKE_COMMAND}" -E make_directory ${folders}
        COMMAND "${tool}" ${command}
        ${touch_stamp}
        DEPENDS "${tool}" ${preset_file} "${stem}.txt"
        DEPFILE "${stem}.d"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Baking ${arg_PRESET}"
        VERBATIM)
    add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
