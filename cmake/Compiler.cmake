# Flags for everything that this project compiles.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON) # stb_ds needs typeof

# A fused multiply-add rounds differently, and the same bytes must come out on every machine.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-overlength-strings
                    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64 VOLBAKE_VERSION="${PROJECT_VERSION}"
                        VOLBAKE_VIEWER=$<BOOL:${VOLBAKE_VIEWER}>)

if(WIN32)
    # mingw's printf rounds as glibc's does, and Windows' own does not. The command line keeps
    # Windows', which gives a console whole characters.
    add_compile_definitions(WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00
        "__USE_MINGW_ANSI_STDIO=$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,volbake>>")
    # To gcc, format(printf) means a printf from before C99.
    add_compile_options("$<$<COMPILE_LANG_AND_ID:C,GNU>:-Dformat(kind,at,first)=format(gnu_printf,at,first)>")
    add_compile_options(-Wno-float-conversion) # mingw's isfinite sets it off
    # The parsers' depth limits assume Linux's 8 MiB of stack.
    add_link_options(LINKER:--stack,8388608 LINKER:--no-insert-timestamp)
else()
    # Every shared library adds to the start-up time, which is most of a small bake.
    add_link_options(LINKER:--as-needed)
endif()

option(VOLBAKE_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)

if(VOLBAKE_WERROR)
    add_compile_options(-Werror)
endif()
if(VOLBAKE_SANITIZE OR VOLBAKE_FUZZ)
    add_compile_options(-g -UNDEBUG -fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
if(VOLBAKE_SANITIZE_THREADS)
    add_compile_options(-g -fsanitize=thread)
    add_link_options(-fsanitize=thread)
endif()
if(VOLBAKE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
endif()
