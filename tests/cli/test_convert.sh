#!/bin/bash
# convert and info.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

noise=(-c 'r=perlin(cells=2)' -c 'g=value(cells=3)' --size 12x10x6 -q)

without_device() {
    __EGL_VENDOR_LIBRARY_FILENAMES=/none DISPLAY='' WAYLAND_DISPLAY='' volbake "$@"
}

fact() {
    without_device info --json "$1" "${@:3}" | jq -c "$2"
}

test_the_same_format_is_copied_without_a_device() {
    local format
    for format in rg16f bc5; do
        volbake bake "${noise[@]}" --format $format --mips -o a.ktx2 -o a.dds
        without_device convert -q a.ktx2 -o b.dds -o b.ktx2
        same a.dds b.dds
        same a.ktx2 b.ktx2
    done
}

test_converting_floats_equals_baking_and_keeps_the_recipe() {
    volbake bake "${noise[@]}" -o floats.ktx2
    local change
    for change in '--format rg8' '--format rgba16f --mips' '--format bc5' '--mips' \
        '--axes zxy --flip x'; do
        read -ra change <<<"$change"
        volbake convert -q floats.ktx2 "${change[@]}" -o converted.ktx2 -o converted.raw
        volbake bake "${noise[@]}" "${change[@]}" -o - | same - converted.raw
        volbake bake -q converted.ktx2 -o - | same - converted.raw
    done
}

# The raw file holds every code of 8 and of 16 bits.
test_unorm_gets_a_new_format_without_a_device_as_in_a_bake() {
    volbake bake -q -c 'r=(voxel.x + 256 * voxel.y) / 65535' --size 256x256 --format r16 -o codes.raw
    local row old size new channels
    for row in 'r8 256x512 r r'{16,16f,32f} 'rgba16 64x16x16 rgba rgba'{8,16f,32f} \
        'rgba16 64x16x16 rg rg16' 'rgba8 64x32x16 r bc4'; do
        read -r old size channels new <<<"$row"
        without_device convert -q codes.raw --input-format "$old" --input-size "$size" -o old.ktx2
        volbake bake -q --input v=old.ktx2 -c "$channels=v.$channels" --format "$new" -o baked.raw
        without_device convert -q old.ktx2 --format "$new" -o - | same - baked.raw
    done
}

test_a_recipe_that_would_lie_is_left_out() {
    volbake bake "${noise[@]}" --format rg8 --flip x -o a.ktx2
    expect 0 'left out' volbake convert a.ktx2 --format rg32f -o b.ktx2
    equal "$(fact b.ktx2 .recipe)" null
    expect 0 'left out' volbake convert a.ktx2 --flip x -o c.ktx2 -o c.raw
    volbake bake "${noise[@]}" --format rg8 -o - | same - c.raw
}

test_levels_are_kept_or_dropped() {
    volbake bake "${noise[@]}" --mips -o a.ktx2
    volbake convert -q a.ktx2 --format rg8 -o b.ktx2
    equal "$(fact b.ktx2 .levels)" 4
    without_device convert -q a.ktx2 --no-mips -o c.ktx2
    volbake bake "${noise[@]}" -o d.ktx2
    same c.ktx2 d.ktx2
    expect 2 'mips' volbake convert a.ktx2 -o a.nrrd
}

test_dropping_channels_is_said() {
    volbake bake "${noise[@]}" -o a.dds
    expect 0 'first 1 of 2' volbake convert a.dds --format r32f -o r.raw
    volbake bake -q -c 'r=perlin(cells=2)' --size 12x10x6 -o - | same - r.raw
}

test_a_padded_raw_file_is_described_by_options() {
    printf '\x00\x33\x66_\x99\xcc\xff_' >in.raw
    local layout=(--input-size 3x2 --input-format r8 --input-row-align 4)
    without_device convert -q in.raw "${layout[@]}" -o - | same - <(printf '\x00\x33\x66\x99\xcc\xff')
    without_device convert -q - "${layout[@]}" --flip y -o - < <(cat in.raw) |
        same - <(printf '\x99\xcc\xff\x00\x33\x66')
    equal "$(fact in.raw '.channels[0] | [.min, .max, (.mean * 1000 | round)]' "${layout[@]}")" \
        '[0,1,500]'
    expect 2 'input-size' volbake info in.raw
}

test_info_finds_the_seam() {
    volbake bake -q -c 'r=perlin(cells=2)' -c 'g=p.y' --size 32 -o a.ktx2
    equal "$(fact a.ktx2 '[.size, .format, .tiles]')" \
        '[[32,32,32],"rg32f",{"x":true,"y":false,"z":true}]'
    expect 0 '' without_device info a.ktx2
    contains "$out" 'tiles on y: no, a seam in g '
    contains "$out" 'perlin'
}

test_info_compares_two_volumes() {
    volbake bake -q -c r=p.x -c g=p.y --size 64x4 --format rg8 -o a.ktx2
    volbake bake -q -c 'r=p.x / 2' -c g=p.x --size 256x1 -o b.raw
    expect 0 '' volbake info --json a.ktx2 b.raw --input-size 256x1 --input-format rg32f
    equal "$(jq -c '.differences | map([.mean, .histogram] | map(. * 20 | round / 20 + 0))' "$out")" \
        '[[-0.25,0.5],[0,0.75]]'
    expect 0 '' volbake info a.ktx2 a.ktx2
    contains "$out" 'B - A .* 0.0% apart'
}

test_what_a_recipe_says_reaches_other_containers() {
    echo '{size: [2, 3, 4], axes: zxy, voxel-size: [1, 2, 3], channels: {r: 1}}' >a.yaml
    volbake bake -q a.yaml -o a.ktx2
    volbake convert -q a.ktx2 -o a.nrrd
    contains a.nrrd 'directions: \(3,0,0\) \(0,1,0\) \(0,0,2\)'
}

test_slices_have_the_name_of_their_folder() {
    volbake bake "${noise[@]}" --format rg8 -o 'cloud/{slice}.png' -o 'fog_{slice}.tga' -o a.raw
    local slices
    for slices in cloud cloud/ 'cloud/{slice}.png' "$PWD/cloud/{slice}.png"; do
        equal "$(volbake convert "$slices" --extension dds --list-outputs)" cloud.dds
        volbake bake -q --input "i=$slices" -c rg=i.rg --format rg8 -o b.ktx2
        volbake bake -q b.ktx2 -o - | same - a.raw
    done
    equal "$(volbake convert 'fog_{slice}.tga' --extension dds --list-outputs)" fog.dds
}

test_a_raw_file_may_have_a_header_and_three_channels() {
    printf 'HEAD\1\2\3\4\5\6' >in.bytes
    local expected='1 2 3 255 4 5 6 255'
    equal "$(without_device convert -q in.bytes --input-offset 4 --input-size 2x1 --input-format rgb8 -o - |
        od -An -t u1 | xargs)" "$expected"
    echo '{inputs: {i: {file: in.bytes, offset: 4, size: 2x1, format: rgb8}}, channels: {rgb: i.rgb}}' >a.yaml
    volbake bake -q a.yaml --format rgba8 -o a.ktx2
    equal "$(volbake bake -q a.ktx2 -o - | od -An -t u1 | xargs)" "$expected"
}

test_a_missing_or_cut_file_fails() {
    expect 1 'missing.ktx2' volbake info missing.ktx2
    volbake bake "${noise[@]}" -o a.ktx2
    truncate -s -1 a.ktx2
    expect 1 'a.ktx2' volbake convert a.ktx2 -o b.dds
    holds a.ktx2
}

run_tests "$@"
