#!/bin/bash
# Presets as their users meet them: volumes from 0.1.0, edges, channels, vectors and stored GLSL.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

digest_of() {
    sha256sum <"$1" | cut -d ' ' -f 1
}

# near FILE INDEX VALUE: that float of a raw file is within 0.001 of the value.
near() {
    local found
    found=$(od -An -tf4 -N4 -j $((4 * $2)) "$1")
    awk "BEGIN { exit !(($found - $3) ^ 2 < 1e-6) }" || fail "float $2 of $1 is $found, not $3"
}

# voxels.txt has the SHA-256 of each volume's raw voxels, as 0.1.0 converted them. Never rewrite
# these files: they stand for those that users have.
test_volumes_from_0_1_0_open_and_bake_again() {
    local digest name count=0
    cp "$VOLBAKE_SOURCE"/tests/preset/written-by-0.1.0/* .
    while read -r digest name; do
        volbake convert -q "$name" -o stored.raw
        volbake bake -q "$name" -o baked.raw -o migrated.ktx2
        volbake bake -q migrated.ktx2 -o again.raw
        equal "$name $(digest_of stored.raw)" "$name $digest"
        equal "$name $(digest_of baked.raw)" "$name $digest"
        equal "$name $(digest_of again.raw)" "$name $digest"
        count=$((count + 1))
    done <voxels.txt
    equal "$count" 12
}

# With sigma 1, the mean of 1/32 (weight 0.70), 3/32 (0.24), 5/32 (0.05) and 7/32 is 0.054.
test_a_pass_follows_the_top_level_edge() {
    printf 'size: [1, 16]\nchannels: {r: p.y}\npasses:\n- channels:\n    r: blur(prev.r, sigma=1)\n' >wrap.yaml
    { echo 'edge: clamp' && cat wrap.yaml; } >clamp.yaml
    { echo 'version: 1' && cat clamp.yaml; } >old.yaml
    volbake bake -q clamp.yaml -o clamp.raw
    near clamp.raw 0 0.054
    volbake bake -q old.yaml -o old.raw
    near old.raw 0 0.332
    volbake bake -q wrap.yaml --edge clamp -o option.raw
    same option.raw clamp.raw
    volbake bake -q clamp.yaml --edge wrap -o option.raw
    same option.raw old.raw
}

# kept ORDER PRESET: --channels gives what picking from the whole volume gives, and so does its recipe.
kept() {
    local channels=rgba
    volbake bake -q "$2" --size 6 --format rgba32f -o whole.ktx2
    volbake bake -q --input v=whole.ktx2 -c "${channels:0:${#1}}=v.$1" --format rgba32f -o picked.raw
    volbake bake -q "$2" --size 6 --format rgba32f --channels "$1" -o kept.raw -o kept.ktx2
    volbake bake -q kept.ktx2 -o again.raw
    same kept.raw picked.raw
    same again.raw picked.raw
}

test_channels_keeps_the_same_voxels() {
    kept bgra marble
    kept r density-gradient
    kept agr density-gradient
    kept rr reaction-diffusion
}

test_a_format_does_not_drop_the_gradient() {
    expect 2 '--channels r' volbake bake density-gradient --size 6 --format r8
    [[ ! -e density-gradient.ktx2 ]] || fail "a file was written"
    volbake bake -q density-gradient --size 6 --format r8 --channels r -o density.raw
    equal "$(wc -c <density.raw)" 216
}

test_a_curl_turns_with_its_voxels() {
    volbake bake -q curl-field --size 6 --format rgba32f -o upright.ktx2
    volbake bake -q --input v=upright.ktx2 -o expected.raw \
        -c 'rgb=fetch(v, 0, voxel.z - voxel.y, 5 - voxel.y - voxel.z).rbg * vec3(1, -1, 1)'
    volbake bake -q curl-field --size 6 --format rgba32f --axes xzy --flip y -o turned.raw
    same turned.raw expected.raw
    expect 2 'cannot tell how to turn' volbake bake -c 'rgb=0.5 + curl()' --flip y
}

test_built_in_presets_declare_their_meaning() {
    volbake check marble curl-field cloud-curl density-gradient >summary.txt
    contains summary.txt '^marble: .*, sRGB$'
    equal "$(sed -n 's/^  vectors: //p' summary.txt | xargs)" 'rgb {channels: rg, zero: 0.5} gba'
}

test_private_glsl_stays_out_of_the_volume() {
    cat >private.glsl <<'GLSL'
// Private note
#define SCALE 2.0 /* Private too */
float helper(float x);
float unused() { return helper(1.0); }
float f(vec3 q) { return helper(q.x); }
float helper(float x) { return SCALE * x; }
GLSL
    printf 'size: 4\ninclude: private.glsl\nchannels: {r: f(p)}\n' >private.yaml
    volbake bake -q private.yaml -o private.ktx2 -o first.raw
    near first.raw 1 0.75
    contains private.ktx2 'float helper'
    ! grep -aE 'Private|unused' private.ktx2 || fail 'the volume carries private text'
    rm private.glsl
    volbake bake -q private.ktx2 -o again.raw
    same first.raw again.raw
}

run_tests "$@"
