#!/bin/bash
# The program as Windows' users start it, and as things go wrong for them.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"
# shellcheck source=tests/windows/wine.sh
source "$VOLBAKE_SOURCE/tests/windows/wine.sh"

bake=(bake -q -c 'r=value()' --size 64)

make_old() {
    echo old | tee a.ktx2 >b.raw
}

old_stays() {
    equal "$(cat a.ktx2 b.raw)" $'old\nold'
    holds a.ktx2 b.raw
}

test_no_arguments_is_a_usage_error() {
    expect 2 'no command given' volbake
}

test_drives_backslashes_and_unicode() {
    volbake "${bake[@]}" --output-dir "Z:${PWD//\//\\}\\облака\\雲" -o 'größe.raw'
    on_linux "${bake[@]}" -o - | same - облака/雲/größe.raw
}

test_standard_input_is_binary() {
    on_linux "${bake[@]}" -o a.ktx2 -o a.raw
    volbake convert -q - -o - < <(cat a.ktx2) | same - a.raw
    volbake convert -q - -o - <a.ktx2 | same - a.raw
    expect 0 '' volbake "${bake[@]}" -o NUL
}

test_wildcards_expand_in_files_only() {
    echo 'channels: {r: value()}' | tee a.yaml B.YAML >c.yaml2
    touch r=2x3
    volbake bake -q '*.yaml' --size 8 -c 'r=2*3'
    holds B.YAML B.ktx2 a.ktx2 a.yaml c.yaml2 r=2x3
    expect 2 "unexpected 'a.ktx2'" volbake convert '*.ktx2' -o c.raw
}

test_a_source_is_safe_under_another_case() {
    on_linux "${bake[@]}" -o a.ktx2
    expect 2 'would overwrite the source' volbake convert a.ktx2 -o A.KTX2
    expect 2 'same file' volbake "${bake[@]}" -o b.raw -o B.raw
    holds a.ktx2
}

test_failures_keep_the_old_files() {
    make_old
    expect 1 'no space for a.ktx2' volbake bake -c 'rgba=value()' --size 16384 -o a.ktx2
    expect 1 'NaN' volbake bake -c 'r=sqrt(p.x - 0.5)' --size 8 -o a.ktx2 -o b.raw
    expect 1 'cannot create missing.a.raw' volbake "${bake[@]}" -o b.raw -o 'missing\a.raw'
    expect 1 'cannot write to a<b.raw' volbake "${bake[@]}" -o b.raw -o 'a<b.raw'
    expect 2 'did you mean' volbake bake -c 'r=valeu()' -o b.raw
    old_stays
}

into_closed_pipe() {
    volbake "$@" | true
}

test_a_closed_pipe() {
    make_old
    expect 1 'cannot write to standard output' into_closed_pipe "${bake[@]}" -o a.ktx2 -o -
    old_stays
}

test_without_opengl_4_3() {
    make_old
    MESA_GL_VERSION_OVERRIDE=3.3 expect 3 "Mesa's software driver" volbake "${bake[@]}" -o a.ktx2
    old_stays
}

long_bake=(bake cloud-shape --size 1024 --format r8 --channels r -o a.ktx2 -o b.raw)

# await PATTERN FILE
await() {
    for _ in {1..600}; do
        grep -qasE "$1" "$2" && return
        sleep 0.05
    done
    fail "no '$1' in $2"
}

press_ctrl_c_at_the_bar() {
    await 'a.ktx2 \[[#-]{30}\]' "$scratch/screen"
    printf '\003'
    await interrupted "$scratch/screen"
}

test_a_console_shows_progress_and_takes_ctrl_c() {
    make_old
    { SHELL=bash script -qec "$VOLBAKE ${long_bake[*]}" /dev/null || true; } \
        < <(press_ctrl_c_at_the_bar) >"$scratch/screen"
    contains "$scratch/screen" 'volbake: interrupted'
    old_stays
}

test_a_console_shows_a_histogram() {
    on_linux "${bake[@]}" -o größe.ktx2
    SHELL=bash script -qec "$VOLBAKE info größe.ktx2" /dev/null </dev/null >"$out"
    contains "$out" 'größe'
    contains "$out" '█'
}

# The hidden file goes when Wine's server closes its handle.
test_a_killed_bake_leaves_nothing() {
    make_old
    "$VOLBAKE" "${long_bake[@]}" &
    until compgen -G '.volbake-*' >/dev/null; do kill -0 $! && sleep 0.05; done
    sleep 0.5
    kill -KILL $!
    for _ in {1..100}; do compgen -G '.volbake-*' >/dev/null && sleep 0.05; done
    old_stays
}

run_tests "$@"
