#!/bin/bash
# No default gives a wrong voxel, or loses or leaks what the user has.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

samples=$VOLBAKE_SOURCE/tests/cli/samples

# numbers TYPE: standard input as od reads it, on one line.
numbers() {
    od -An -v -t "$1" | xargs
}

test_a_format_that_volbake_chose_may_not_clip() {
    local signed=(-c 'rgb=curl()' --size 8 -q)
    expect 1 'outside 0..1' volbake bake "${signed[@]}" -o c.png
    contains "$err" 'format rgba8'
    expect 1 'outside 0..1' volbake bake -q -c 'r=p.x - 0.5' --size 8 --format r16f --target godot -o c.png
    volbake bake "${signed[@]}" -o volume.ktx2
    expect 1 'outside 0..1' volbake convert volume.ktx2 --target godot -o c.png
    holds volume.ktx2
    volbake bake "${signed[@]}" --format rgba8 -o c.png
    volbake bake -q -c 'rgb=curl() * 0.5 + 0.5' --size 8 -o d.png
}

test_a_report_or_depfile_replaces_no_source() {
    echo 'channels: {r: p.x}' | tee marble.yaml unnamed >smoke.yaml
    echo '{"size": 4, "channels": {"r": 1}}' >preset.json
    echo 'float f() { return 1.0; }' >library.inc
    volbake bake -q smoke.yaml --size 4 -o a.png -o a.raw -o b.ktx2
    mv b.ktx2 volume
    local option file
    for option in --report --depfile; do
        for file in marble.yaml unnamed preset.json library.inc a.png a.raw volume; do
            cp $file "$scratch/before"
            expect 2 'would overwrite' volbake bake $option $file smoke.yaml
            same $file "$scratch/before"
        done
    done
    for _ in 1 2; do
        volbake bake -q smoke.yaml --size 4 -o channels.raw --report channels.json --depfile channels.d
    done
}

test_a_report_is_json_whatever_the_paths() {
    volbake bake -q -c r=1 --size 2 -o $'caf\xe9 "é".raw' --report r.json
    iconv -f UTF-8 -t UTF-8 r.json >/dev/null
    equal "$(jq -r '.presets[0].outputs[0]' r.json)" 'caf� "é".raw'
}

test_a_files_own_mips_are_converted_level_by_level() {
    local own
    own=$(volbake convert -q "$samples/own-mips.ktx2" -o - | numbers u1)
    [[ $own == *' 100 200' ]] || fail "the sample holds $own"
    equal "$(volbake convert -q "$samples/own-mips.ktx2" --format r16 -o - | numbers u2)" \
        "$(for value in $own; do echo $((value * 257)); done | xargs)"
    equal "$(volbake convert -q "$samples/own-mips.ktx2" --mips -o - | tail -c 2 | numbers u1)" '0 0'
}

test_a_piped_volume_keeps_its_recipe() {
    volbake bake -q value-worley --size 4 -o a.ktx2
    volbake convert -q a.ktx2 --format rg8 -o named.ktx2
    volbake convert -q - --format rg8 -o piped.ktx2 < <(cat a.ktx2)
    same named.ktx2 piped.ktx2
    contains piped.ktx2 worley
    volbake bake -q - -o again.ktx2 < <(cat a.ktx2)
    same a.ktx2 again.ktx2
}

test_an_endless_pipe_is_refused() {
    expect 2 'larger than the limit' volbake check - < <(yes)
}

test_a_file_is_known_by_its_content() {
    volbake bake -q value-worley --size 4 -o a.ktx2 -o a.raw
    cp a.ktx2 volume.yaml
    volbake presets value-worley >preset.ktx2
    volbake bake -q volume.yaml -o - | same - a.raw
    volbake bake -q preset.ktx2 --size 4 -o - | same - a.raw
    expect 2 'carries no recipe' volbake bake a.raw
}

test_no_recipe_leaves_it_out() {
    volbake bake -q value-worley --size 4 --format rg8 --no-recipe -o a.ktx2 -o a.ktx -o a.nrrd -o a.png
    volbake bake -q value-worley --size 4 -o b.ktx2
    volbake convert -q b.ktx2 --no-recipe -o c.ktx2
    equal "$(grep -l worley ./*)" ./b.ktx2
}

test_vectors_turn_in_bake_and_convert() {
    printf 'size: 1x1x2\nvectors: rgb\nchannels: {rgb: "vec3(1, 2, 3)"}\n' >flow.yaml
    volbake bake -q flow.yaml -o flow.ktx2 -o flow.dds
    local turn=(--axes xzy --flip x -q -o -) turned='-1 3 2 1 -1 3 2 1'
    equal "$(volbake bake flow.yaml "${turn[@]}" | numbers f4)" "$turned"
    equal "$(volbake convert flow.ktx2 "${turn[@]}" | numbers f4)" "$turned"
    equal "$(volbake convert flow.dds --vectors rgb "${turn[@]}" | numbers f4)" "$turned"
    equal "$(volbake convert flow.ktx2 --vectors none "${turn[@]}" | numbers f4)" '1 2 3 1 1 2 3 1'
    volbake convert -q flow.ktx2 --axes xzy --flip x -o turned.ktx2
    equal "$(volbake bake -q turned.ktx2 -o - | numbers f4)" "$turned"
}

test_channels_are_kept_in_the_order_given() {
    volbake bake -q -c 'rgba=vec4(1, 2, 3, 4)' --size 1 -o a.ktx2
    equal "$(volbake bake -q a.ktx2 --channels bgra -o - | numbers f4)" '3 2 1 4'
    volbake convert -q a.ktx2 --channels ab -o b.ktx2
    equal "$(volbake convert -q b.ktx2 -o - | numbers f4)" '4 3'
    equal "$(volbake bake -q b.ktx2 -o - | numbers f4)" '4 3'
    expect 2 '--channels' volbake bake density-gradient --format r8
}

test_a_grey_image_is_grey_in_every_channel() {
    volbake convert -q "$samples/grey.png" -o - | numbers u1 >grey
    local expected
    expected=$(awk '{ for (i = 1; i <= NF; i++) print $i, $i, $i, 255 }' grey | xargs)
    equal "$(volbake convert -q "$samples/grey.png" --format rgba8 -o - | numbers u1)" "$expected"
    equal "$(volbake bake -q --input "i=$samples/grey.png" -c rgb=i.rgb --format rgba8 -o - | numbers u1)" "$expected"
}

test_spacing_and_srgb_are_kept_or_their_loss_is_said() {
    volbake convert -q "$samples/ct.nrrd" --format r32f -o x.nrrd
    equal "$(grep -a '^space origin' x.nrrd | tr -d ' ')" "$(grep -a '^space origin' "$samples/ct.nrrd" | tr -d ' ')"
    expect 0 'spacing' volbake convert "$samples/ct.nrrd" -o x.dds
    volbake convert -q "$samples/srgb.dds" -o x.dds
    equal "$(od -An -j 128 -N 4 -t u4 x.dds | xargs)" 29 # DXGI_FORMAT_R8G8B8A8_UNORM_SRGB
    expect 0 'sRGB' volbake convert "$samples/srgb.dds" -o x.raw
}

test_a_field_says_only_that_a_real_channel_is_left_out() {
    expect 0 'no room' volbake bake -c rgb=p -c a=p.x --size 4 -o a.vf
    expect 0 'wrote' volbake bake -c rgb=p --size 4 -o a.vf
    ! grep 'no room' "$err" || fail 'the preset has no alpha to lose'
}

test_octaves_finer_than_the_voxels_are_named() {
    expect 0 'finer than' volbake check -c 'r=perlin(cells=128)' --size 64
    expect 0 'detail: perlin at 9x9x9 cells;' volbake check -c 'r=perlin(cells=9) + perlin(cells=9, seed=1)' --size 8
    expect 0 'finer than' volbake bake -c 'r=perlin(cells=16)' --size 8 -o a.raw
}

test_typed_values_are_checked() {
    expect 2 'NAME=VALUE' volbake check cloud-shape --set cover
    expect 2 'decimal comma' volbake check cloud-shape --set cover=0,5
    expect 2 'CHANNEL=EXPRESSION' volbake check -c 'perlin(cells=4)'
    expect 2 'whole number' volbake check cloud-shape --seed -1
}

run_tests "$@"
