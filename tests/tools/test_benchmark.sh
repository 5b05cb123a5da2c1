#!/bin/bash
# Tries the benchmark at tiny sizes. Nothing here depends on how long anything takes.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

benchmark() {
    "$VOLBAKE-benchmark" "$@"
}

test_every_group_prints_its_rows_and_leaves_nothing() {
    local time='[0-9.]+ (s|ms|µs)( †)?' row
    local rows=('value-worley 500³' white '333x217x401' rg16f 'BC4, against r8' 'autolevel 256³'
        '3x3 blur, 649x868, one channel' 'convert KTX2 to DDS' 'value-worley, cold'
        'value-worley 256³')
    expect 0 '' benchmark --device cpu --dir . --shrink 16 --runs 1 \
        --only "^($(IFS='|' && echo "${rows[*]}"))$"
    for row in "${rows[@]}"; do
        contains "$out" "^\| $row \| $time \| $time \|"
    done
    equal "$(grep -cE "^\| [^|]+ \| $time \|" "$out")" "${#rows[@]}"
    contains "$out" '^- Device: llvmpipe'
    holds
}

test_batches_the_library_and_an_earlier_volbake() {
    local time='[0-9.]+ (s|ms|µs)'
    expect 0 '' benchmark --device cpu --dir . --shrink 32 --runs 1 --earlier "$VOLBAKE" \
        --only '^16 seeds|frames|32³ into'
    contains "$out" "^\| 16 seeds of cloud-shape, 128³ \| $time \|.* $time \| [0-9.]+x \|$"
    contains "$out" "^\| 8 frames .* \| $time \|"
    contains "$out" "^\| cloud-shape 32³ into memory \| $time \|"
}

test_untiled_baselines_bake_the_same_voxels() {
    volbake bake value-worley -q --size 70x9x5 -o tiled.raw
    for voxels in 1 64; do
        expect 0 '' benchmark untiled auto "$voxels" value-worley 70x9x5 untiled.raw
        contains "$out" gpu_seconds
        same tiled.raw untiled.raw
        rm untiled.raw
    done
}

test_floors_move_every_byte() {
    benchmark context-write auto 2500000 written
    equal "$(stat -c %s written)" 2500000
    equal "$(tr -cd '\0' <written | wc -c)" 0
    seq 400000 >numbers
    benchmark copy numbers copied
    same numbers copied
}

test_the_plain_loop_blurs() {
    # Of 0 1 2 / 3 4 5 with clamped edges, the first pixel becomes (4 * 1 + 4 * 3 + 4) / 17.
    expect 0 '' benchmark blur-loop 3x2 1 1
    contains "$out" '"first_pixel": 1.1765'
}

test_a_failing_command_gets_no_time() {
    cat >no-white <<END
#!/bin/bash
[[ \$* != *white* ]] || { echo 'no white here' >&2; exit 1; }
exec "$VOLBAKE" "\$@"
END
    chmod +x no-white
    expect 1 'no white here' benchmark --volbake no-white --dir . --shrink 32 --only white noise
    contains "$out" '^\| white \| failed \|'
    holds no-white
}

test_wrong_arguments_are_named() {
    expect 2 "no group 'speed'" benchmark speed
    expect 2 "'0' is no whole number" benchmark --runs 0
    expect 2 'no row matches' benchmark --dir . --only nothing
    expect 1 'cannot load FastNoise2' benchmark --dir . --fastnoise2 missing.so
    holds
}

run_tests "$@"
