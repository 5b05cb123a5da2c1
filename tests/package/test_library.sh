#!/bin/bash
# The installed library, as other programs use it.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

prefix=$scratch/prefix
cmake --install "$(dirname "$VOLBAKE")" --prefix "$prefix" >/dev/null
shared=$(find "$prefix" -name libvolbake.so)
libraries=$(dirname "$shared")
export PKG_CONFIG_PATH=$libraries/pkgconfig

# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```c$/,/^```$/{/^```/!p}' "$VOLBAKE_SOURCE/docs/library.md" >"$scratch/example.c"
volbake bake -q cloud-shape --size 32 --seed 7 -o "$scratch/expected.raw"

test_the_manuals_example_builds_with_cmake() {
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(example C)
find_package(volbake 0.2 REQUIRED)
foreach(kind library static)
    add_executable(\${kind} "$scratch/example.c")
    target_link_libraries(\${kind} volbake::\${kind})
endforeach()
END
    expect 0 '' cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
    expect 0 '' cmake --build build
    build/library | same - "$scratch/expected.raw"
    build/static | same - "$scratch/expected.raw"
    equal "$(ldd build/library | grep -c libvolbake) $(ldd build/static | grep -c libvolbake)" '1 0'
}

test_the_manuals_example_builds_with_pkg_config() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs volbake)
    cc -Wall -Wextra -Werror -o shared "$scratch/example.c" "${flags[@]}"
    LD_LIBRARY_PATH=$libraries ./shared | same - "$scratch/expected.raw"
    read -ra flags < <(pkg-config --static --cflags --libs volbake | sed 's/-lvolbake/-l:libvolbake.a/')
    cc -o static "$scratch/example.c" "${flags[@]}"
    ./static | same - "$scratch/expected.raw"
}

test_the_header_is_cplusplus_too() {
    printf '#include <volbake.h>\n#include <cstdio>\nint main() { std::puts(volbake_version()); }\n' >a.cpp
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -I"$prefix/include" a.cpp "$shared"
    equal "volbake $(LD_LIBRARY_PATH=$libraries ./a.out)" "$(volbake --version)"
}

test_it_exports_the_headers_functions_and_no_others() {
    grep -v '^ *//\|^typedef' "$prefix/include/volbake.h" | grep -oP '\bvolbake_\w+(?=\((?!\)))' | sort -u >declared
    contains declared volbake_bake
    nm -D --defined-only -j "$shared" | sort | same - declared
    nm -g --defined-only -j "$libraries/libvolbake.a" | sort | same - declared
}

test_it_has_no_way_to_print_exit_or_fork() {
    nm -D --undefined-only -j "$shared" | sed 's/@.*//' >imported
    contains imported pthread_create
    equal "$(grep -xE '(__)?(printf|puts|putchar|perror)(_chk)?|std(out|err)|_?exit|abort|v?fork|system|popen' imported)" ''
    equal "$(grep -xE 'setenv|putenv|unsetenv|setlocale|sigaction|chdir|umask' imported)" ''
}

test_python_calls_it_under_a_decimal_comma() {
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
    printf 'size: 6\nparams: {gain: 0.75}\nchannels: {r: 0.125 + gain * value(cells=2)}\n' >fog.yaml
    LOCPATH=$PWD LC_ALL=de_DE.UTF-8 python3 "$VOLBAKE_SOURCE/tests/package/from_python.py" "$shared" fog.yaml python.raw
    volbake bake -q fog.yaml -o fog.raw -o fog.ktx2
    same python.raw fog.raw
    same python.ktx2 fog.ktx2
}

run_tests "$@"
