# Each tests/fuzz/fuzz_NAME.c is a libFuzzer program of that name.

if(NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    message(FATAL_ERROR "VOLBAKE_FUZZ needs clang: configure with -DCMAKE_C_COMPILER=clang")
endif()

add_custom_target(vb_fuzzers)
file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/fuzz_*.c)
foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM program)
    add_executable(${program} ${source})
    target_include_directories(${program} PRIVATE tests)
    target_link_libraries(${program} PRIVATE vb_all)
    target_link_options(${program} PRIVATE -fsanitize=fuzzer)
    add_dependencies(vb_fuzzers ${program})
endforeach()
