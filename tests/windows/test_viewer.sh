#!/bin/bash
# The real window under Wine, with real key presses.
export VOLBAKE_TEST_DISPLAY=$DISPLAY
# shellcheck source=tests/viewer/window.sh
source "$VOLBAKE_SOURCE/tests/viewer/window.sh"
# shellcheck source=tests/windows/wine.sh
source "$VOLBAKE_SOURCE/tests/windows/wine.sh"

bash "$VOLBAKE_SOURCE/tests/viewer/test_tuning.sh"

# shows WHAT INDEX CHANNEL [BAKE OPTION...]
shows() {
    await "slice=z$2 " "channel=$3 "
    capture
    on_linux bake -q fog.yaml "${@:4}" -o expected.raw
    expect_voxels "$1" shot.png 24x20 expected.raw 24x20x16 z "$2" "$3"
}

write_fog
open_window fog fog.yaml --window 900x700 -o 'my fog & mist.raw'
shows 'the first frame' 8 r
xdotool key Down g
shows keys 7 g
reloading xdotool key n
shows 'the next seed' 7 g --seed 1

xdotool key s
eventually grep -q '^volbake bake' trace
same 'my fog & mist.raw' expected.raw
rm 'my fog & mist.raw'
grep '^volbake bake' trace >pasted.bat
WINEPATH=${exe%/*} expect 0 '' wine cmd /c pasted.bat
same 'my fog & mist.raw' expected.raw

reloading sed -i 's/worley(cells=4)/worley(cells=3)/' fog.yaml
shows 'an edit' 7 g --seed 1
reloading xdotool key ctrl+z
quit_with q

# opens TITLE [FILE]: as Explorer starts the program, in a console of its own.
opens() {
    wine start /wait /unix "$exe" "${@:2}" &
    viewer=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name "$1 - volbake")
    xdotool windowfocus --sync "$window"
    quit_with q
}
opens Presets
opens fog "Z:${PWD//\//\\}\\fog.yaml"
on_linux bake -q fog.yaml -o 'slices/{slice}.png'
opens slices "Z:${PWD//\//\\}\\slices"
