#!/bin/bash
# Baked files, from the command line to other programs' readers.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

# bake_white FORMAT OPTION...: every channel of the format differs from voxel to voxel.
bake_white() {
    local format=$1 channels=(-c 'r=white()')
    shift
    [[ $format != rg* && $format != bc5 ]] || channels+=(-c 'g=white(seed=1)')
    [[ $format != rgba* ]] || channels+=(-c 'b=white(seed=2)' -c 'a=white(seed=3)')
    volbake bake -q "${channels[@]}" --format "$format" "$@"
}

# converts_to EXPECTED FILE...
converts_to() {
    local expected=$1 file
    shift
    for file; do
        volbake convert -q "$file" -o - | cmp - "$expected" || fail "$file does not hold $expected"
    done
}

check_levelled_containers() {
    local format=$1 size=$2 file
    bake_white "$format" --size "$size" --mips -o v.raw -o v.ktx2 -o v.dds
    volbake convert -q v.dds --zstd -o z.ktx2
    converts_to v.raw v.ktx2 z.ktx2 v.dds
    for file in v.ktx2 z.ktx2; do
        # shellcheck disable=SC2086 # the size becomes three words
        node "$VOLBAKE_SOURCE/tests/container/ktx2_levels.js" $file ${size//x/ } | cmp - v.raw
    done
    tail -c +149 v.dds | cmp - v.raw
    [[ $format != bc* ]] || return 0
    volbake convert -q v.ktx2 -o v.ktx
    converts_to v.raw v.ktx
}

check_single_level_containers() {
    local format=$1
    [[ $format != bc* && $format != *16f ]] || return 0
    volbake convert -q v.ktx2 --no-mips -o top.raw -o v.nrrd -o d.nhdr
    converts_to top.raw v.nrrd d.nhdr
    teem-unu save -f nrrd -i d.nhdr | teem-unu data - | cmp - top.raw
    [[ $format != *f ]] || return 0
    volbake convert -q v.nrrd -o v.png
    pngcheck -q v.png
    converts_to top.raw v.png
}

test_every_container_and_format_at_awkward_sizes() {
    local format size
    for format in {r,rg,rgba}{8,16,16f,32f} bc4 bc5; do
        for size in 1x1x1 33x17x5 19x7x1; do
            check_levelled_containers "$format" $size
            check_single_level_containers "$format"
        done
    done
}

test_every_container_with_room_bakes_again() {
    local file
    volbake bake -q -c 'r=worley(cells=3)' --size 12x10x6 --format r16 --seed 5 --axes zxy --flip y \
        -o v.raw -o v.ktx -o v.ktx2 -o v.nrrd -o d.nhdr -o v.png
    for file in v.ktx v.ktx2 v.nrrd d.nhdr v.png; do
        volbake bake -q $file -o - | cmp - v.raw
    done
}

test_depth_halves_and_the_last_level_is_the_mean() {
    bake_white r32f --size 7x3x13 --mips -o v.raw
    equal "$(stat -c %s v.raw)" $((4 * (7 * 3 * 13 + 3 * 1 * 6 + 3 + 1)))
    od -An -v -f -w4 v.raw | awk 'NR <= 273 { sum += $1 } END { exit ($1 - sum / 273) ^ 2 > 1e-12 }'
}

# Rounded first, these would be 0 0 0 1, whose mean rounds to 0.
test_mips_come_from_the_floats() {
    volbake bake -q -c 'r=(0.4 + (voxel.x > 2)) / 255' --size 4x1 --format r8 --mips -o v.raw
    equal "$(od -An -tu1 v.raw | xargs)" "0 0 0 1 0 1 1"
}

test_the_first_row_is_the_top_of_an_atlas() {
    local options=(-q -c 'rgb=voxel / 255' --size 4x3x6 --format rgba8 --columns 3)
    volbake bake "${options[@]}" -o upright.png
    volbake bake "${options[@]}" --flip y -o flipped.png
    equal "$(convert upright.png -crop 1x1+9+3 rgb:- | od -An -tu1 | xargs)" "1 0 5"
    equal "$(convert flipped.png -crop 1x1+9+3 rgb:- | od -An -tu1 | xargs)" "1 2 5"
}

test_impossible_files_are_refused_before_any_device_is_needed() {
    local bake=(volbake bake -c r=1 --device 99)
    expect 2 '1 to 16384' "${bake[@]}" --size 4x4x0 -o v.ktx2
    expect 2 '1 to 16384' "${bake[@]}" --size 4x4x4294967297 -o v.ktx2
    expect 2 '4 GiB' "${bake[@]}" --size 813 --format rg32f -o v.ktx
    expect 2 '16384 pixels' "${bake[@]}" --size 1024 -o v.png
    expect 2 'no-mips' "${bake[@]}" --mips -o v.nrrd
    equal "$(ls -A)" ""
}

test_each_target_writes_its_files_and_advice() {
    local engine
    for engine in unity unreal godot bevy three; do
        expect 0 '[Rr]epeat' volbake bake value-worley --size 8x8x6 --mips --target $engine \
            --output-dir $engine
    done
    expect 0 "'r', 'g'" volbake bake value-worley --size 8x8x6 --target blender --output-dir blender
    equal "$(find . -type f -printf '%P\n' | sort | xargs)" "$(echo bevy/value-worley.ktx2{,.meta} \
        blender/value-worley.vdb godot/value-worley.ctex3d three/value-worley.ktx2 \
        unity/value-worley.asset{,.meta} unreal/value-worley.exr)"
    volbake convert -q bevy/*.ktx2 -o expected.raw
    volbake convert -q godot/*.ctex3d -o - | cmp - expected.raw
    volbake convert -q unity/*.asset -o - | cmp - expected.raw
    volbake convert -q unreal/*.exr -o - | cmp -n $((8 * 8 * 6 * 8)) - expected.raw
    equal "$(volbake info --json bevy/*.ktx2 | jq -r '"\(.format) \(.levels)"')" "rg32f 4"
    equal "$(volbake info --json three/*.ktx2 | jq -r '"\(.format) \(.levels)"')" "rg32f 1"
}

test_tiling_is_told_from_real_noise() {
    local noise
    for noise in 'value(cells=2)' 'perlin(cells=1)' 'perlin(cells=8, octaves=3)' \
        'worley(cells=3)' 'worley(cells=2, output=id)' 'white()'; do
        volbake bake -q -c "r=$noise" -c "g=$noise * (1 - p.y)" --size 32 --format rg8 -o v.ktx2
        volbake info v.ktx2 >info.txt
        contains info.txt 'tiles on x: yes'
        contains info.txt 'tiles on y: no, a seam in g '
        contains info.txt 'tiles on z: yes'
    done
}

run_tests "$@"
