# shellcheck shell=bash
# Cross-builds the libraries that volbake.exe links, from the distribution's source packages.

mingw=x86_64-w64-mingw32
windows_cache=${XDG_CACHE_HOME:-$HOME/.cache}/volbake-windows
library_sources=(zlib libpng1.6 libjpeg-turbo libyaml libzstd xxhash glfw3 openexr cmocka)

# With package lists of its own, so that the system's apt needs no deb-src lines.
fetch_sources() {
    mkdir -p apt/lists/partial apt/cache apt/parts
    local keys=(/usr/share/keyrings/{debian,ubuntu}-archive-keyring.gpg) key
    for key in "${keys[@]}"; do [[ ! -f $key ]] || break; done
    # An image that has all the packages often has no lists, and these name the mirrors.
    [[ -n $(apt-get indextargets) ]] || as_root apt-get update -qq
    # shellcheck disable=SC2016 # apt fills these in
    apt-get indextargets --format '$(ORIGIN) $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        sed -nE "s#^(Debian|Ubuntu) (.* (main|universe))\$#deb-src [signed-by=$key] \\2#p" |
        sort -u >apt/sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list"
        -o "Dir::Etc::SourceParts=$PWD/apt/parts" -o "Dir::State::Lists=$PWD/apt/lists"
        -o "Dir::Cache=$PWD/apt/cache" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source --only-source --download-only "${library_sources[@]}"
    local name
    for name in "${library_sources[@]}"; do
        dpkg-source --no-check --no-copy -x "${name}"_*.dsc "$name"
    done
}

# describe MODULE LIBS [CFLAGS]: for pkg-config, with the version of the system's own copy.
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: $(pkg-config --modversion "$1" || echo 0)" \
        "Libs: -L$prefix/lib $2" "Cflags: -I$prefix/include ${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# archive NAME 'FLAGS' FILE...: compiles the files to libNAME.a.
archive() {
    local name=$1 flags
    read -ra flags <<<"$2"
    shift 2
    mkdir "objects-$name"
    realpath -z "$@" | (cd "objects-$name" &&
        xargs -0 -n 2 -P "$(nproc)" "$prefix/bin/cc" -c -O2 -w -I"$prefix/include" "${flags[@]}")
    "$mingw-ar" rcs "$prefix/lib/lib$name.a" "objects-$name"/*.o
}

# with_cmake SOURCE TARGET [OPTION...]: builds the target in objects-SOURCE.
with_cmake() {
    cmake -G Ninja -S "$1" -B "objects-$1" --toolchain "$prefix/toolchain.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' \
        -DBUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_PREFIX="$prefix" "${@:3}"
    cmake --build "objects-$1" --target "$2"
}

# The compiler is set to Windows' Universal C Runtime, which has a locale for each thread.
write_toolchain() {
    # mingw's threads were compiled for the older runtime, and call setjmp by the name it has there.
    printf '.globl _setjmp\n_setjmp: jmp __intrinsic_setjmp\n' | "$mingw-as" -o setjmp.o
    "$mingw-ar" rcs "$prefix/lib/libsetjmp.a" setjmp.o
    "$mingw-gcc" -dumpspecs | sed 's/-lmsvcrt/-lsetjmp -lucrt/' >"$prefix/ucrt.specs"
    printf '#!/bin/sh\nexec %s-gcc -specs=%q -L%q -D_UCRT -D__MSVCRT_VERSION__=0xE00 "$@"\n' \
        "$mingw" "$prefix/ucrt.specs" "$prefix/lib" >"$prefix/bin/cc"
    chmod +x "$prefix/bin/cc"
    cat >"$prefix/toolchain.cmake" <<END
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER "$prefix/bin/cc")
set(CMAKE_RC_COMPILER $mingw-windres)
set(_CMAKE_TOOLCHAIN_PREFIX $mingw-)
set(ENV{PKG_CONFIG_LIBDIR} "$prefix/lib/pkgconfig")
set(ENV{PKG_CONFIG_PATH} "")
END
}

build_compressors() {
    cp zlib/{zlib,zconf}.h libzstd/lib/zstd{,_errors}.h xxhash/xxhash.h "$prefix/include"
    archive z '' zlib/{adler32,compress,crc32,deflate,inf{fast,late,trees},trees,uncompr,zutil}.c
    describe zlib -lz
    archive zstd '-DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0' libzstd/lib/{common,compress,decompress}/*.c
    describe libzstd -lzstd
    archive xxhash '' xxhash/xxhash.c
    describe libxxhash -lxxhash
}

build_image_libraries() {
    cp libpng1.6/scripts/pnglibconf.h.prebuilt "$prefix/include/pnglibconf.h"
    cp libpng1.6/png{,conf}.h "$prefix/include"
    archive png '' libpng1.6/png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans,wio,write,wtran,wutil}.c
    describe libpng '-lpng -lz'

    with_cmake libjpeg-turbo jpeg-static -DWITH_SIMD=OFF -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF
    cp objects-libjpeg-turbo/libjpeg.a "$prefix/lib"
    cp objects-libjpeg-turbo/jconfig.h libjpeg-turbo/j{peglib,morecfg,error}.h "$prefix/include"
    describe libjpeg -ljpeg

    # Only the C library. The generated headers that it needs are the same on every system.
    mkdir "$prefix/include/OpenEXR"
    cp /usr/include/OpenEXR/{openexr*,OpenEXRConfig,IlmThreadConfig}.h \
        /usr/include/Imath/{half,Imath{Config,Export,Namespace,Platform}}.h "$prefix/include/OpenEXR"
    archive OpenEXRCore "-I$prefix/include/OpenEXR -DIMATH_HALF_NO_LOOKUP_TABLE" \
        openexr/src/lib/OpenEXRCore/*.c
    describe OpenEXR '-lOpenEXRCore -lz'

    cp /usr/include/stb/stb_{ds,dxt,image,truetype}.h "$prefix/include"
    local part
    for part in ds dxt image truetype; do
        printf '#include <string.h>\n#define STB_%s_IMPLEMENTATION\n#include <stb_%s.h>\n' \
            "${part^^}" "$part" >"stb_$part.c"
    done
    archive stb '' stb_*.c
    describe stb -lstb
}

build_other_libraries() {
    cp libyaml/include/yaml.h "$prefix/include"
    archive yaml '-DYAML_DECLARE_STATIC -DYAML_VERSION_STRING="0.2" -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=0' \
        libyaml/src/*.c
    describe yaml-0.1 -lyaml -DYAML_DECLARE_STATIC

    with_cmake glfw3 glfw -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
    cp objects-glfw3/src/libglfw3.a "$prefix/lib"
    cp -r glfw3/include/GLFW /usr/include/cglm "$prefix/include"
    describe glfw3 '-lglfw3 -lgdi32'
    describe cglm ''

    cp cmocka/include/cmocka.h "$prefix/include"
    archive cmocka "-I$PWD/cmocka/include -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_MALLOC_H -DHAVE_GCC_THREAD_LOCAL_STORAGE" \
        cmocka/src/cmocka.c
    describe cmocka -lcmocka
}

gather_licences() {
    local name
    for name in "${library_sources[@]}"; do
        [[ $name == cmocka ]] || cp "$name/debian/copyright" "$prefix/licences/$name.txt"
    done
    cp /usr/share/doc/libstb-dev/copyright "$prefix/licences/stb.txt"
    cp /usr/share/doc/libcglm-dev/copyright "$prefix/licences/cglm.txt"
    cp /usr/share/doc/libimath-dev/copyright "$prefix/licences/imath.txt"
    cp /usr/share/doc/python3-glad/copyright "$prefix/licences/glad.txt"
    cp /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/mingw-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$prefix/licences/gcc-runtime.txt"
    cp /usr/share/common-licenses/Apache-2.0 "$prefix/licences/Apache-2.0.txt" # which some refer to
}

# Sets `prefix` to the folder with the libraries and toolchain.cmake. They are built again when
# this script, the compiler or one of the system's own copies has changed.
provide_windows_libraries() {
    local key step
    key=$({
        cat "${BASH_SOURCE[0]}"
        dpkg-query -W 'gcc-mingw-w64-base' zlib1g-dev lib{png,yaml,zstd,xxhash,glfw3,openexr,stb,cglm}-dev
    } | sha256sum | cut -c 1-12)
    prefix=$windows_cache/$key
    [[ ! -f $prefix/complete ]] || return 0
    echo "Building the libraries in $prefix" >&2
    rm -rf "$prefix"
    mkdir -p "$prefix"/{bin,include,lib/pkgconfig,licences,work}
    for step in write_toolchain fetch_sources build_compressors build_image_libraries \
        build_other_libraries gather_licences; do
        (
            cd "$prefix/work" || exit
            "$step"
        ) >>"$prefix/log" 2>&1 &
        wait $! || {
            tail -n 30 "$prefix/log" >&2
            return 1
        }
    done
    rm -rf "$prefix/work"
    touch "$prefix/complete"
}
