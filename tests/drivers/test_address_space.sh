#!/bin/bash
# Under `ulimit -v` a bake either works or is refused up front; the driver never crashes.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

# bake_within MIB
bake_within() (
    ulimit -v $(($1 * 1024))
    MESA_SHADER_CACHE_DISABLE=true volbake bake -c 'r=perlin()' --size 16 --device cpu -o a.raw
)

test_the_limit_that_the_refusal_names_is_enough() {
    expect 1 'only 300 MiB of virtual memory \(ulimit -v\)' bake_within 300
    [[ ! -e a.raw ]] || fail "a volume was written"
    local least extra
    least=$(grep -oP 'at least \K[0-9]+' "$err")
    # Each of glibc's arenas takes 64 MiB, so more room could leave less.
    for extra in 0 16 32 48 64 80 96 112; do
        expect 0 '' bake_within $((least + extra))
    done
}

run_tests "$@"
