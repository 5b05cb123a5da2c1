# shellcheck shell=bash
# Source it after testing.sh: `volbake` and $VOLBAKE then run $exe under Wine, and `on_linux` runs
# the Linux program. scripts/test-windows prepares both.
exe=$VOLBAKE
# shellcheck disable=SC2154 # from testing.sh
VOLBAKE=$scratch/volbake
printf '#!/bin/bash\nexec wine %q "$@"\n' "$exe" >"$VOLBAKE"
chmod +x "$VOLBAKE"

on_linux() {
    "$VOLBAKE_LINUX" "$@"
}
