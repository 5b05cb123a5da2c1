#!/bin/bash
# What bake writes, and where.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

ramp=(-c 'r=(voxel.x + 5 * voxel.y + 20 * voxel.z) / 255' --size 5x4x3 --format r8)

bytes() {
    od -An -v -tu1 "$1" | xargs
}

test_raw_is_x_then_y_then_z() {
    expect 0 'baked in .* on .' volbake bake "${ramp[@]}" -o -
    equal "$(bytes "$out")" "$(seq 0 59 | xargs)"
    expect 0 '' volbake bake "${ramp[@]}" -q -o ramp.RAW
    equal "$(cat "$out" "$err")" ''
    equal "$(bytes ramp.RAW)" "$(seq 0 59 | xargs)"
}

test_the_default_output_has_the_presets_name() {
    mkdir presets
    echo 'channels: {r: value()}' >'presets/brüme.yaml'
    volbake bake -q presets/brüme.yaml value-worley --size 8
    holds brüme.ktx2 presets value-worley.ktx2
}

test_a_preset_may_come_down_a_pipe() {
    echo 'channels: {r: perlin()}' >a.yaml
    volbake bake -q a.yaml --size 8 -o file.raw
    volbake bake -q - --size 8 -o stdin.raw <a.yaml
    volbake bake -q <(cat a.yaml) --size 8 -o pipe.raw
    same file.raw stdin.raw
    same file.raw pipe.raw
}

test_one_bake_fills_several_containers() {
    volbake bake -q "${ramp[@]}" --zstd -o a.raw -o a.ktx2 -o a.ktx -o a.dds -o a.nrrd -o a.png
    local file
    for file in a.ktx2 a.ktx a.dds a.nrrd a.png; do
        volbake convert -q $file -o - | same - a.raw
    done
}

test_a_png_output_defaults_to_8_bits() {
    expect 0 '8x8 r8' volbake bake -c 'r=value()' --size 8x8 -o a.png
    expect 0 '8x8 r32f' volbake bake -c 'r=value()' --size 8x8 -o a.dds
}

test_several_presets_match_single_runs() {
    echo 'channels: {r: perlin()}' >a.yaml
    echo 'channels: {r: worley()}' >b.yaml
    volbake bake -q a.yaml b.yaml --size 9 --output-dir new/folder --extension dds
    volbake bake -q a.yaml --size 9 -o a.dds
    volbake bake -q b.yaml --size 9 -o b.dds
    same a.dds new/folder/a.dds
    same b.dds new/folder/b.dds
}

test_one_file_is_never_written_twice() {
    mkdir other
    echo 'channels: {r: perlin()}' | tee a.yaml >other/a.yaml
    ln -s a.raw link.raw
    expect 2 'same file' volbake bake a.yaml other/a.yaml
    expect 2 'same file' volbake bake a.yaml value-worley -o a.raw
    expect 2 'same file' volbake bake a.yaml -o a.raw -o other/../link.raw
    expect 2 'same file' volbake bake a.yaml -o a.raw --report a.raw
    expect 2 'same file' volbake bake a.yaml -o - --report -
    expect 2 'same file' volbake bake a.yaml --size 8 -o a.nhdr -o a.raw
    holds a.yaml link.raw other
}

test_a_source_is_never_overwritten() {
    volbake bake -q "${ramp[@]}" -o in.ktx2 -o in.raw -o split.nhdr
    printf 'inputs: {a: {file: in.raw, size: 5x4x3, format: r8}}\nchannels: {r: a.r}\n' >a.yaml
    cat ./* >"$scratch/before"
    expect 2 'overwrite' volbake bake in.ktx2
    expect 2 'overwrite' volbake bake a.yaml -o ./in.raw
    expect 2 'overwrite' volbake bake a.yaml -o in.nhdr
    expect 2 'overwrite' volbake bake a.yaml --depfile a.yaml
    expect 2 'overwrite' volbake convert in.ktx2 -o in.ktx2 --format r16
    expect 2 'overwrite' volbake convert split.nhdr -o split.raw --flip x
    cat ./* | same - "$scratch/before"
}

test_slices_concatenate_to_the_whole() {
    local shape layout part
    shape=(-c 'r=equalize(worley(cells=2))' --size 7x7x7 -q)
    for layout in '' '--flip z' '--axes zxy --flip yz' '--axes xzy --format bc4' \
        '--row-align 16 --slice-align 256'; do
        read -ra layout <<<"$layout"
        volbake bake "${shape[@]}" "${layout[@]}" -o whole.raw
        for part in :1 1:5 5:; do
            volbake bake "${shape[@]}" "${layout[@]}" --slices $part -o -
        done | same - whole.raw
    done
}

# A bake orients piece by piece, and convert through a scratch file.
test_a_large_volume_turns_as_its_file_does() {
    local large=(-q -c 'rgb=voxel' --vectors rgb --size 131x129x127) turn
    volbake bake "${large[@]}" -o a.ktx2
    for turn in '--axes zyx --flip xz' '--axes xzy --flip y' '--flip z'; do
        read -ra turn <<<"$turn"
        volbake bake "${large[@]}" "${turn[@]}" -o - | same - <(volbake convert -q a.ktx2 "${turn[@]}" -o -)
    done
}

test_wrong_slices_are_refused() {
    expect 2 'at most 3' volbake bake "${ramp[@]}" --slices 0:4
    expect 2 'at most 5' volbake bake "${ramp[@]}" --axes zyx --slices 2:2
    expect 2 'A:B' volbake bake "${ramp[@]}" --slices 1-2
    expect 2 'raw' volbake bake "${ramp[@]}" --slices 0:1 -o a.ktx2
    expect 2 'mips' volbake bake "${ramp[@]}" --slices 0:1 --mips
    holds
}

test_a_volume_bakes_again_from_its_recipe() {
    local container
    for container in ktx2 ktx nrrd png; do
        volbake bake -q value-worley --size 9x8x6 --seed 3 --format rg8 --flip y -o a.$container
        volbake bake -q a.$container -o b.$container
        same a.$container b.$container
    done
    volbake bake -q a.ktx2 --size 12 -o larger.raw
    volbake bake -q value-worley --size 12 --seed 3 --format rg8 --flip y -o - | same - larger.raw
    volbake bake -q a.ktx2 -o a.dds
    expect 2 'no recipe' volbake bake a.dds -o c.raw
}

test_a_recipe_checks_its_inputs() {
    mkdir moved
    volbake bake -q "${ramp[@]}" -o in.ktx2
    printf 'inputs: {a: in.ktx2}\nchannels: {r: 1 - a.r}\n' >a.yaml
    volbake bake -q a.yaml -o moved/a.ktx2 -o a.raw
    expect 1 'moved/in.ktx2' volbake bake moved/a.ktx2 -o b.raw
    volbake bake -q moved/a.ktx2 --input a=in.ktx2 -o - | same - a.raw
    cp in.ktx2 moved
    volbake bake -q moved/a.ktx2 -o - | same - a.raw
    volbake bake -q "${ramp[@]}" --flip x -o moved/in.ktx2
    expect 2 'digest' volbake bake moved/a.ktx2 -o b.raw
}

test_a_target_says_what_it_changed_and_the_recipe_follows() {
    printf 'size: 8\nformat: r16\nmips: true\nchannels: {r: value()}\n' >fog.yaml
    expect 0 'r32f' volbake bake - --target three -o fog.ktx2 <fog.yaml
    equal "$(volbake info fog.ktx2 --json | jq -c '[.format, .levels]')" '["r32f",1]'
    volbake bake -q fog.ktx2 -o again.ktx2
    same fog.ktx2 again.ktx2
    volbake bake -q fog.yaml --target godot
    expect 0 'fog.png' volbake bake fog.yaml --target godot --format r8 --no-mips
    holds again.ktx2 fog.ctex3d fog.ktx2 fog.png fog.png.import fog.yaml
}

test_clipping_is_reported_above_one_percent() {
    expect 0 '25.0% of channel g' volbake bake -c r=0.5 -c 'g=p.x + 0.25' --size 8 --format rg8
    equal "$(grep -c clipped "$err")" 1
    expect 0 '' volbake bake -c 'r=2 * (voxel.x == 0)' --size 200x2 --format r8
    equal "$(grep -c clipped "$err")" 0
}

test_the_report_is_json() {
    volbake bake -q "${ramp[@]}" -o 'a "b"\c.raw' --report report.json
    equal "$(jq -r '.presets[0].outputs[0]' report.json)" 'a "b"\c.raw'
    equal "$(jq -c '.presets[0].size' report.json)" '[5,4,3]'
    jq -e '(.device | length > 0) and .context_seconds > 0 and .total_seconds > .context_seconds
           and ([.compile_seconds, .gpu_seconds, .pass_seconds, .readback_seconds, .write_seconds]
                | all(type == "number"))' report.json >/dev/null
}

test_a_memory_bound_changes_no_byte() {
    volbake bake -q value-worley --size 70 -o a.raw
    volbake bake -q value-worley --size 70 --max-memory 1MiB -o - | same - a.raw
}

test_every_device_gives_the_known_answer() {
    expect 0 '' volbake devices
    contains "$out" 'known-answer bake: ok'
}

run_tests "$@"
