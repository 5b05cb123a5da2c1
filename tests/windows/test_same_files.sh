#!/bin/bash
# Windows writes the files that Linux does, byte for byte.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"
# shellcheck source=tests/windows/wine.sh
source "$VOLBAKE_SOURCE/tests/windows/wine.sh"

# agree ARGUMENT...: run in a folder for each system, they print and leave the same.
agree() {
    rm -rf linux windows
    mkdir linux windows
    (cd linux && on_linux "$@" -q >printed)
    (cd windows && volbake "$@" -q >printed)
    [[ -n $(find linux -type f -size +0) ]] || fail "nothing came of: $*"
    diff -r linux windows >&2 || fail "the systems differ in: $*"
}

# outputs EXTENSION...
outputs() {
    printf -- '-oa.%s ' "$@"
}

# shellcheck disable=SC2046 # the options are to be split
test_every_container_is_written_and_read() {
    agree bake cloud-shape --size 12 --format rgba32f --zstd -o 'slices/{slice}.exr' \
        $(outputs ktx2 ktx dds nrrd nhdr exr ctex3d asset vf fga vdb)
    mv linux floats
    agree bake cloud-shape --size 12 -o 'slices/{slice}.png' $(outputs png tga)
    mv linux bytes
    local file
    for file in floats/{slices,a.{ktx2,ktx,dds,nrrd,nhdr,exr,ctex3d,asset,vf,fga}} bytes/{slices,a.*}; do
        agree convert "$PWD/$file" -o a.ktx2
    done
    agree bake cloud-detail --size 16 --mips --format bc5 --channels rg $(outputs dds ktx2 asset)
    agree bake cobbles --size 16x16 --format rgba16f $(outputs ctex exr)
}

test_batches() {
    agree bake smoke-plume --size 8 --frames 2 --seed 3..4 -o '{seed}/{frame}.vdb'
    agree bake fire marble --size 8 --frames 2 --output-dir 雲
}

test_every_target() {
    local target
    for target in unity unreal godot bevy three blender; do
        agree bake cloud-shape-packed --size 8 --target $target
    done
}

test_a_recipe_with_its_files_and_numbers() {
    mkdir art
    echo 'float ripple(float x) { return x * 0.7; }' >art/größe.glsl
    on_linux bake -q -c 'r=value()' --size 8 -o art/雲.ktx2
    sed 's/$/\r/' >art/fog.yaml <<'YAML'
size: 8
include: [größe.glsl]
inputs: {mask: 雲.ktx2}
params: {gain: 0.5}
channels:
  r: ripple(perlin(cells=2)) * gain * mask.r + pow(1.1, 2.5) * sin(1) * exp(-3) + 1e-7
YAML
    agree bake ../art/fog.yaml --set gain=0.30000000000000004 --seed 4294967295 -o a.ktx2 -o a.nrrd
}

test_reading() {
    local sample
    on_linux bake -q cloud-weather --size 32 -o photo.png
    on_linux convert -q photo.png --format rgba32f -o photo.exr
    convert photo.png photo.jpg
    convert photo.png photo.tga
    for sample in "$VOLBAKE_SOURCE"/tests/cli/samples/* "$PWD"/photo.*; do
        agree convert "$sample" -o a.ktx2
        agree info --json "$sample"
    done
}

test_what_commands_print() {
    local command
    for command in presets functions schema manual 'shader cloud-shape' \
        'completion powershell' 'bake --help' 'bake marble --size 16 -o -'; do
        read -ra command <<<"$command"
        agree "${command[@]}"
    done
}

run_tests "$@"
