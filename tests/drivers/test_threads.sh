#!/bin/bash
# Work that is spread over threads gives what one core gives. .ci/run also runs this under
# ThreadSanitizer.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

# write_all COMMAND...: turns, compresses and measures volumes that arrive in many transfers.
write_all() {
    local bake=(bake -q -c 'r=white()' --size 128x128x72 --max-memory 8M)
    "$@" "${bake[@]}" --format r8 --axes zyx -o a.png -o a.nrrd
    "$@" "${bake[@]}" --format bc4 --size 128x128x8 --mips -o a.dds
    "$@" convert -q a.png -o a.raw
    "$@" info a.nrrd >info.txt
}

test_one_core_and_all_write_the_same() {
    local core file
    core=$(grep -oP '^Cpus_allowed_list:\s*\K[0-9]+' /proc/self/status)
    mkdir one all
    (cd one && write_all taskset --cpu-list "$core" "$VOLBAKE")
    (cd all && write_all "$VOLBAKE")
    for file in a.raw a.nrrd a.dds info.txt; do
        same one/$file all/$file
    done
}

run_tests "$@"
