#!/bin/bash
# The zip, as a user unpacks it.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"
# shellcheck source=tests/windows/wine.sh
source "$VOLBAKE_SOURCE/tests/windows/wine.sh"

version=$(on_linux --version | cut -d ' ' -f 2)
(cd "$scratch" && cmake -E tar xf "${exe%/*}/volbake-$version-windows-x64.zip")
unpacked=$scratch/volbake-$version-windows-x64

tables() {
    x86_64-w64-mingw32-objdump -p "$unpacked/$1"
}

exports() {
    tables "$1" | sed -nE '/Ordinal\/Name Pointer/,/^$/s/^\s+\[.*\] //p' | sort | xargs
}

test_only_windows_own_dlls_are_needed() {
    { tables volbake.exe && tables volbake.dll; } | sed -n 's/.*DLL Name: //p' >needed
    contains needed KERNEL32
    equal "$(grep -viE '^(api-ms-win-crt-.*|(advapi|gdi|kernel|opengl|shell|user)32)\.dll$' needed)" ''
}

test_exports() {
    equal "$(exports volbake.exe)" 'AmdPowerXpressRequestHighPerformance NvOptimusEnablement'
    equal "$(exports volbake.dll)" \
        "$(grep -oP '^\w.*\b\Kvolbake_\w+(?=\()' "$unpacked/include/volbake.h" | while read -r name; do
            grep -q "^typedef .*\b$name(" "$unpacked/include/volbake.h" || echo "$name"
        done | sort | xargs)"
}

test_the_program_has_its_icon_version_and_manifest() {
    x86_64-w64-mingw32-windres -i "$unpacked/volbake.exe" -O rc | grep -v '^  0x' >resources
    contains resources '^"GLFW_ICON" .*RT_GROUP_ICON'
    contains resources "\"ProductVersion\", \"$version\""
    grep -qa PerMonitorV2 "$unpacked/volbake.exe"
}

test_the_manual_and_the_licences_are_there() {
    [[ -s $unpacked/docs/windows.md && -s $unpacked/LICENSE ]] || fail 'no manual or licence'
    contains "$unpacked/licences/glfw3.txt" Geelnard
}

# It is built with mingw's default runtime, which is not the DLL's.
test_the_manuals_example_uses_the_dll() {
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```c$/,/^```$/{/^```/!p}' "$unpacked/docs/library.md" >example.c
    printf '%s\n' '#include <fcntl.h>' \
        '__attribute__((constructor)) static void binary(void) { _setmode(1, _O_BINARY); }' >binary.c
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(example C)
find_package(volbake 0.2 REQUIRED)
add_executable(example example.c binary.c)
target_link_libraries(example volbake::library)
END
    expect 0 '' cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$unpacked" -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
    expect 0 '' cmake --build build
    cp "$unpacked/volbake.dll" build
    on_linux bake -q cloud-shape --size 32 --seed 7 -o expected.raw
    wine build/example.exe | same - expected.raw
}

run_tests "$@"
