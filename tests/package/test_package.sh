#!/bin/bash
# volbake as other projects get it: installed, packaged, or fetched from git.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

build_folder=$(dirname "$VOLBAKE")
prefix="$scratch/my prefix"
cmake --install "$build_folder" --prefix "$prefix" >/dev/null

# make_project LINES: a project that gets volbake by these lines.
make_project() {
    mkdir -p 'my game/art'
    echo 'float level() { return 0.25; }' >'my game/art/lib.glsl'
    printf 'size: 4\ninclude: [lib.glsl]\nchannels: {r: level() * value()}\n' >'my game/art/fog.yaml'
    cat >'my game/CMakeLists.txt' <<END
cmake_minimum_required(VERSION 3.20)
project(game NONE)
$1
volbake_add_volume(fog PRESET art/fog.yaml OUTPUT data/fog.ktx2 OPTIONS --seed \${SEED})
volbake_add_volume(cells PRESET value-worley OUTPUT cells.raw cells.dds OPTIONS --size 4)
END
}

# bakes COUNT: building runs that many bakes.
bakes() {
    expect 0 '' cmake --build build --parallel "$(nproc)"
    equal "$(grep -c Baking "$out")" "$1"
    sleep 0.02
}

bakes_the_right_bytes() {
    bakes 2
    volbake bake -q 'my game/art/fog.yaml' --seed 1 -o fog.ktx2
    same fog.ktx2 build/data/fog.ktx2
}

test_the_package_bakes_again_only_after_a_change() {
    make_project 'find_package(volbake 0.1 REQUIRED)'
    local generator file
    for generator in Ninja 'Unix Makefiles'; do
        rm -rf build
        expect 0 '' cmake -S 'my game' -B build -G "$generator" -DCMAKE_PREFIX_PATH="$prefix" -DSEED=1
        bakes_the_right_bytes
        bakes 0
        for file in fog.yaml lib.glsl; do
            touch "my game/art/$file"
            bakes 1
        done
        expect 0 '' cmake build
        bakes 0
        expect 0 '' cmake build -DSEED=2
        bakes 1
        differ fog.ktx2 build/data/fog.ktx2
        touch "$prefix/bin/volbake"
        bakes 2
        bakes 0
    done
}

test_relative_paths_in_options_bake_only_after_a_change() {
    make_project 'find_package(volbake REQUIRED)
volbake_add_volume(photo PRESET art/photo.yaml OUTPUT photo.raw OPTIONS --input i=art/a.png)'
    printf 'inputs: {i: none.png}\nchannels: {r: i.r}\n' >'my game/art/photo.yaml'
    volbake bake -q -c r=p.x --size 4x4 -o 'my game/art/a.png'
    local generator
    for generator in Ninja 'Unix Makefiles'; do
        rm -rf build
        expect 0 '' cmake -S 'my game' -B build -G "$generator" -DCMAKE_PREFIX_PATH="$prefix" -DSEED=1
        bakes 3
        bakes 0
        touch 'my game/art/a.png'
        bakes 1
    done
}

test_a_batchs_outputs_are_known() {
    # shellcheck disable=SC2016 # the braces are CMake's and volbake's
    make_project 'find_package(volbake REQUIRED)
volbake_add_volume(loop PRESET art/loop.yaml OUTPUT loop/{frame}.raw)
volbake_add_volume(later PRESET art/later.yaml OUTPUT later{seed}.raw OPTIONS --seed 1..2)'
    printf 'size: 2\nframes: 2\nchannels: {r: p.x}\n' >'my game/art/loop.yaml'
    printf 'inputs: {i: i.png}\nchannels: {r: i.r}\n' >'my game/art/later.yaml'
    local generator
    for generator in Ninja 'Unix Makefiles'; do
        rm -rf build 'my game/art/i.png'
        expect 0 '' cmake -S 'my game' -B build -G "$generator" -DCMAKE_PREFIX_PATH="$prefix" -DSEED=1
        volbake bake -q -c r=p.x --size 2x2 -o 'my game/art/i.png' # too late to list the outputs
        bakes 4
        bakes 0
        touch 'my game/art/i.png'
        bakes 1
        rm build/loop/0000.raw
        bakes 1
        expect 0 '' cmake --build build --target clean
        equal "$(ls build/loop)" ''
    done
}

test_a_cross_build_uses_the_host_tool() {
    make_project "add_subdirectory(\"$VOLBAKE_SOURCE\" volbake)"
    local cross=(-S 'my game' -B build -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DSEED=1)
    expect 1 'Set VOLBAKE_EXECUTABLE' cmake "${cross[@]}"
    expect 0 '' cmake "${cross[@]}" -DVOLBAKE_EXECUTABLE="$VOLBAKE"
    bakes_the_right_bytes
    [[ ! -e build/volbake/volbake ]] || fail 'volbake was built for the target'
}

test_fetch_content_builds_it_from_git_without_the_viewer() {
    mkdir repository
    cp -r "$VOLBAKE_SOURCE"/{CMakeLists.txt,cmake,include,src,shaders,presets} repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -qm 'A copy'
    make_project "include(FetchContent)
FetchContent_Declare(volbake GIT_REPOSITORY \"file://$PWD/repository\" GIT_TAG main)
FetchContent_MakeAvailable(volbake)"
    expect 0 '' cmake -S 'my game' -B build -G Ninja -DSEED=1 -DVOLBAKE_VIEWER=OFF -DCMAKE_BUILD_TYPE=Debug
    bakes_the_right_bytes
    bakes 0
    local built=build/_deps/volbake-build/volbake
    equal "$(ldd $built | grep -c glfw)" 0
    expect 3 'without the viewer' $built view value-worley
}

test_the_example_renders_clouds() {
    expect 0 '' cmake -S "$prefix/share/doc/volbake/docs/example" -B build -G Ninja \
        -DCMAKE_PREFIX_PATH="$prefix"
    bakes 1
    # Red is low in the blue of the upper sky, and high in a cloud.
    equal "$(convert build/sky.ppm -crop 100%x30%+0+0 -format '%[fx:minima.r < 0.3 && maxima.r > 0.7]' info:)" 1
}

test_the_deb_and_the_archive_hold_everything() {
    expect 0 '' cpack --config "$build_folder/CPackConfig.cmake" -B "$PWD"
    dpkg-deb -f volbake_*.deb Depends >depends
    contains depends 'libegl1'
    dpkg-deb -x volbake_*.deb deb
    mkdir archive
    tar -xf volbake-*.tar.gz -C archive --strip-components 1
    volbake bake -q value-worley --size 4 -o expected.raw
    local root file
    for root in deb/usr archive; do
        $root/bin/volbake bake -q value-worley --size 4 -o - | same - expected.raw
        for file in man/man1/volbake.1 bash-completion/completions/volbake zsh/site-functions/_volbake \
            volbake/preset.schema.json cmake/volbake/volbakeConfig.cmake doc/volbake/LICENSE; do
            [[ -s $root/share/$file ]] || fail "$root lacks $file"
        done
    done
}

run_tests "$@"
