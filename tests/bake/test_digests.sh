#!/usr/bin/env bash
# Checks that a device bakes the bytes in digests.txt. Needs only bash, coreutils and volbake.
#
#     [VOLBAKE=build/volbake] [VOLBAKE_TEST_DEVICE=gpu] test_digests.sh [--write]
#
# Each line is the SHA-256 of the raw voxels, and the arguments of `volbake bake`. --write replaces
# the digests, and adds each new built-in preset at a small size and at its own; delete the second
# line if it is slow. A GPU takes its fastest paths only in the volumes of over 8 million voxels.
# Art is tuned to these bytes: a digest may change only with its recipe. Those of the recipes
# that say `version: 1` are 0.1.0's.
set -euo pipefail

volbake=${VOLBAKE:-volbake}
[[ $volbake != */* ]] || volbake=$(realpath "$volbake")
cd "$(dirname "${BASH_SOURCE[0]}")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# digest_of 'ARGUMENTS' [OPTION...]
digest_of() {
    local arguments
    read -ra arguments <<<"$1"
    "$volbake" bake "${arguments[@]}" "${@:2}" --device "${VOLBAKE_TEST_DEVICE:-auto}" -q \
        -o "$scratch/voxels.raw" </dev/null >&2 &&
        sha256sum <"$scratch/voxels.raw" | cut -d ' ' -f 1
}

unlisted_presets() {
    local name listed
    listed=$(<digests.txt)
    "$volbake" presets | while read -r name _; do
        [[ $listed == *" $name --size "* ]] || echo "$name"
    done
}

write() {
    local name arguments digest cases lines=()
    mapfile -t cases < <(cut -d ' ' -f 2- digests.txt)
    for name in $(unlisted_presets); do
        cases+=("$name --size 22" "$name")
    done
    for arguments in "${cases[@]}"; do
        digest=$(digest_of "$arguments")
        lines+=("$digest $arguments")
    done
    printf '%s\n' "${lines[@]}" >digests.txt
}

checked=0
failures=0

# check LABEL PATTERN [OPTION...]: bakes the lines whose arguments match the pattern.
check() {
    local expected arguments digest before=$checked
    while read -r expected arguments; do
        [[ $arguments =~ $2 ]] || continue
        checked=$((checked + 1))
        if ! digest=$(digest_of "$arguments" "${@:3}") || [[ $digest != "$expected" ]]; then
            echo "FAILED $1: $arguments gives $digest"
            failures=$((failures + 1))
        fi
    done <digests.txt
    if ((checked == before)); then
        echo "FAILED $1: no line matches $2"
        failures=$((failures + 1))
    fi
}

check_all() {
    local name threads hidden
    for name in $(unlisted_presets); do
        echo "FAILED: the preset $name has no digest; run this with --write"
        failures=$((failures + 1))
    done
    check 'as it is' .
    check 'in small slabs' '(points|levelling|passes).yaml$|colours.*mips' --max-memory 16K

    # Only Mesa heeds these variables.
    for threads in 0 3 16; do
        LP_NUM_THREADS=$threads check "with $threads threads" '(points|levelling|passes).yaml$|r8'
    done
    hidden=(buffer_storage clear_texture query_buffer_object texture_barrier clip_control)
    MESA_GL_VERSION_OVERRIDE=4.3 MESA_GLSL_VERSION_OVERRIDE=430 \
        MESA_EXTENSION_OVERRIDE="${hidden[*]/#/-GL_ARB_} -GL_KHR_robustness" \
        check 'with plain OpenGL 4.3' '^recipes/(passes|red.* (r8|r16f|4100x3x2))|rgba16$'

    echo "$checked bakes, $failures failures"
    ((failures == 0))
}

case "$*" in
--write) write ;;
'') check_all ;;
*)
    echo "usage: $0 [--write]" >&2
    exit 2
    ;;
esac
