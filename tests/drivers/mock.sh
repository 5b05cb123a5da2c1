# shellcheck shell=bash
# Makes `volbake` run on mock/driver.c, with a cache folder for each test.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

cc -D_GNU_SOURCE -shared -fPIC -o "$scratch/driver.so" \
    "$VOLBAKE_SOURCE/tests/drivers/mock/driver.c" -ldl -lEGL
export MESA_SHADER_CACHE_DIR=${XDG_CACHE_HOME:-${HOME:-$scratch}/.cache}
unset DISPLAY WAYLAND_DISPLAY # or a hidden window would be one more device

volbake() {
    XDG_CACHE_HOME=${cache:-$PWD/cache} MOCK_LOG=$PWD/log LD_PRELOAD="$scratch/driver.so" \
        ASAN_OPTIONS="${ASAN_OPTIONS:-}:verify_asan_link_order=0" "$VOLBAKE" "$@"
}

# Several transfers come from each slab.
bake() {
    : >log
    volbake bake -c 'r=p.z' --size 32 --format r8 --max-memory 64K -o a.raw --report report.json "$@"
}

# bakes_on RENDERER [OPTION...]
bakes_on() {
    expect 0 '' bake "${@:2}"
    equal "$(jq -r .device report.json)" "$1"
    equal "$(od -An -v -tu1 -w1024 a.raw | awk '{print $1}' | xargs)" \
        "$(awk 'BEGIN { for (z = 0.5; z < 32; z++) print int(z / 32 * 255 + 0.5) }' | xargs)"
}

# How many lines of the mock's log match.
logged() {
    grep -c -- "$1" log || true
}
