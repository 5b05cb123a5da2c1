#!/bin/bash
# What --target three writes and prints is enough for three.js, in a real browser.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

prepared=()

# prepare NAME OPTION...
prepare() {
    local name=$1 channels=(-c 'r=white()')
    shift
    [[ $name != rg* && $name != bc5* ]] || channels+=(-c g=p.y)
    [[ $name != rgba* ]] || channels+=(-c b=p.z -c a=p.x)
    volbake bake "${channels[@]}" --format "${name%%-*}" --target three -o "$name.ktx2" "$@" \
        >"$name.txt" 2>&1 || fail "$(cat "$name.txt")"
    volbake convert -q "$name.ktx2" --format rgba32f -o "$name.raw"
    prepared+=("$name")
}

test_three_samples_the_voxels_that_were_baked() {
    local browser format
    browser=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome)} ||
        fail "this test needs Chromium: install it, or set CHROMIUM to its path"
    for format in r8 rg8 rgba8 r16 r16f rg16f rgba16f r32f rg32f rgba32f bc5; do
        prepare "$format" --size 33x17x5
    done
    prepare r8-zstd --size 33x17x5 --zstd
    prepare rgba32f-zstd --size 33x17x5 --zstd
    prepare rg8-flat --size 19x7
    prepare rgba8-single --size 1x1x1
    prepare rgba8-mips --size 16 --mips
    prepare r16f-mips --size 16x16 --mips
    prepare rgba16-flat-mips --size 19x7 --mips
    prepare bc4-flat-mips --size 20x12 --mips
    prepare bc5-flat --size 20x12
    node "$VOLBAKE_SOURCE/tests/container/three_read_back.js" "$browser" "${prepared[@]}"
}

run_tests "$@"
