#!/bin/bash
# Batches of seeds, loops of frames, and flipbooks.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

seeded=(-q -c 'r=equalize(worley(cells=2))' --size 6)
ticking=(-q -c 'r=time + voxel.x' --frames 4)

floats() {
    cat "$@" | od -An -v -t f4 | xargs
}

test_each_seed_gets_the_file_of_its_own_bake() {
    volbake bake "${seeded[@]}" --seed 9..11
    holds volume.0009.ktx2 volume.0010.ktx2 volume.0011.ktx2
    local seed
    for seed in 9 10 11; do
        volbake bake "${seeded[@]}" --seed $seed -o alone.ktx2
        same alone.ktx2 "$(printf volume.%04d.ktx2 $seed)"
    done
    differ volume.0009.ktx2 volume.0010.ktx2
}

# A GPU's volumes wait in memory, so that several files can be written at once.
test_files_that_are_written_side_by_side_are_the_same() {
    local batch=("${seeded[@]}" --seed 1..4 --format bc4 --mips --flip x)
    volbake bake "${batch[@]}" -o 'one/{seed}.dds'
    echo 'leak:_dri.so' >"$scratch/leaks" # Mesa never frees the name that it is given
    export LSAN_OPTIONS=suppressions=$scratch/leaks:print_suppressions=0
    force_gl_renderer=Anything volbake bake "${batch[@]}" -o 'many/{seed}.dds' --report report.json
    equal "$(jq .software report.json)" false
    diff -r one many
    ln -s /dev/full 0002.raw
    force_gl_renderer=Anything expect 1 'No space left' volbake bake "${batch[@]}" -o '{seed}.raw'
    holds 0002.raw many one report.json
}

test_names_must_tell_the_volumes_apart() {
    expect 2 'needs \{seed\}' volbake bake "${seeded[@]}" --seed 1..2 -o a.raw
    expect 2 'needs \{frame\}' volbake bake "${ticking[@]}" --size 2 -o a.raw
    expect 2 'needs \{frame\}' volbake bake "${ticking[@]}" --size 2x2 -o a.raw -o '{frame}.raw'
    expect 2 'no loop' volbake bake "${seeded[@]}" -o '{frame}.raw'
    expect 2 'backwards' volbake bake "${seeded[@]}" --seed 2..1
    expect 2 'limit' volbake bake "${seeded[@]}" --seed 0..4294967295
    expect 2 'at most 4' volbake bake "${ticking[@]}" --frame 2:5
    expect 2 'only a loop' volbake bake "${seeded[@]}" --frame 0
    holds
}

test_a_batch_appears_whole_or_not_at_all() {
    mkdir 0003.raw
    expect 1 '0003.raw' volbake bake "${seeded[@]}" --seed 1..3 -o '{seed}.raw'
    holds 0003.raw
}

test_frames_go_to_numbered_files_that_bake_again() {
    volbake bake "${ticking[@]}" --size 2x1x2 -o 'loop/{frame}.raw' -o 'loop/{frame}.ktx2' --depfile d
    equal "$(floats loop/*.raw)" '0 1 0 1 0.25 1.25 0.25 1.25 0.5 1.5 0.5 1.5 0.75 1.75 0.75 1.75'
    contains d '^loop/0000.raw .* loop/0003.ktx2:'
    volbake bake -q loop/0002.ktx2 -o again.ktx2
    same again.ktx2 loop/0002.ktx2
    volbake bake "${ticking[@]}" --size 2x1x2 --frame 1:3 -o 'part/{frame}.ktx2'
    equal "$(echo part/*)" 'part/0001.ktx2 part/0002.ktx2'
    same part/0002.ktx2 loop/0002.ktx2
}

test_a_flat_loop_is_a_flipbook() {
    volbake bake "${ticking[@]}" --size 2x1 -o book.raw -o book.ktx2
    equal "$(floats book.raw)" '0 1 0.25 1.25 0.5 1.5 0.75 1.75'
    volbake bake -q book.ktx2 -o - | same - book.raw
    equal "$(volbake bake "${ticking[@]}" --size 2x1 --slices 1:3 -o - | floats)" '0.25 1.25 0.5 1.5'
    volbake bake -q -c r=time --frames 4 --size 3x2 -o book.png
    equal "$(identify -format '%wx%h' book.png)" 6x4
    expect 2 'no mips' volbake bake "${ticking[@]}" --size 2x2 --mips -o mips.ktx2
}

test_a_failed_loop_keeps_and_names_its_finished_frames() {
    expect 1 'frames 0 to 1 of volume are done; --frame 2:4' \
        volbake bake -q -c 'r=sqrt(0.4 - time)' --frames 4 --size 2 -o '{frame}.raw'
    holds 0000.raw 0001.raw
}

test_an_interrupted_loop_names_its_finished_frames() {
    mkfifo 0003.raw # nothing reads it, so the loop waits there
    env --default-signal "$VOLBAKE" bake "${ticking[@]}" --size 2 -o '{frame}.raw' 2>"$err" &
    until [[ -e 0002.raw ]]; do
        kill -0 $! || fail "the loop ended"
        sleep 0.05
    done
    kill -INT $!
    wait $! || equal $? 130
    contains "$err" 'frames 0 to [12] of volume are done'
    holds 0000.raw 0001.raw 0002.raw 0003.raw
}

test_outputs_can_be_listed() {
    equal "$(volbake bake "${ticking[@]}" --frames 2 --seed 5..6 --list-outputs | xargs)" \
        'volume.0005.0000.ktx2 volume.0005.0001.ktx2 volume.0006.0000.ktx2 volume.0006.0001.ktx2'
    holds
}

test_scale_keeps_proportions() {
    echo '{size: [8, 4, 6], voxel-size: 0.5, channels: {r: 1}}' >a.yaml
    volbake bake -q a.yaml --scale 0.5 -o a.nrrd
    contains a.nrrd '^sizes: 4 2 3'
    contains a.nrrd '^space directions: \(1,0,0\)'
    expect 0 '' volbake check a.yaml --size 8x4 --scale 1.5
    contains "$out" 12x6x1
    expect 2 'above 0' volbake check a.yaml --scale 0
}

run_tests "$@"
