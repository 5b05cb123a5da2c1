# shellcheck shell=bash
# Shared by the tests of the real window: an X server of their own, and ways to drive and read it.
# $VOLBAKE may be a script that runs the Windows program, and $VOLBAKE_TEST_DISPLAY is then Wine's.
# shellcheck source=tests/viewer/pixels.sh
source "$VOLBAKE_SOURCE/tests/viewer/pixels.sh"

# await TEXT...: until the last frame is settled and its line has each text.
await() {
    local line text
    for _ in {1..600}; do
        line=$(grep '^frame' trace | tail -n 1 | tr -d '\r') || true
        for text in settled=1 "$@"; do
            [[ "$line " == *" $text"* ]] || { sleep 0.05 && continue 2; }
        done
        return
    done
    fail "no frame with: $*"
}

# reloading COMMAND...: runs it, and waits for the version that it causes.
reloading() {
    local version
    version=$(field version)
    "$@"
    for _ in {1..600}; do
        (($(field version) > version)) && await 'problem=[]' && return
        sleep 0.05
    done
    fail "nothing was loaded after: $*"
}

capture() {
    import -window "$window" shot.png
}

# point_at FIELD PERCENT [PERCENT]: moves the pointer into a rectangle of the last frame.
point_at() {
    local width height x y
    IFS='x+' read -r width height x y <<<"$(field "$1")"
    xdotool mousemove --window "$window" $((x + width * $2 / 100)) $((y + height * ${3:-50} / 100))
}

drag() {
    point_at "$1" "$2"
    xdotool mousedown 1
    point_at "$1" "$3"
    xdotool mouseup 1
}

click() {
    point_at "$1" 50
    xdotool click 1
}

# eventually COMMAND...
eventually() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.05
    done
    fail "never true: $*"
}

# open_window TITLE VIEW OPTION...
open_window() {
    : >trace
    "$VOLBAKE" view "${@:2}" >>trace 2>&1 &
    viewer=$!
    started+=("$viewer")
    await
    window=$(xdotool search --onlyvisible --name "$1 - volbake")
    xdotool windowfocus --sync "$window"
}

# quit_with KEY...
quit_with() {
    xdotool key "$@"
    wait "$viewer" || fail "it quit with status $?"
}

started=()
clean_up() {
    (($? == 0)) || tail -n 3 trace >&2
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch" || exit
if [[ -z ${VOLBAKE_TEST_DISPLAY:-} ]]; then
    mkfifo display
    Xvfb -displayfd 3 -screen 0 1100x800x24 -nolisten tcp -noreset 3>display 2>/dev/null &
    started+=($!)
    read -r number <display
fi
export DISPLAY=${VOLBAKE_TEST_DISPLAY:-:$number}
