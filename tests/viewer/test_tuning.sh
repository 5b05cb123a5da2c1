#!/usr/bin/env bash
# An artist's session in a small real window: pick a preset, type, undo, save, play and close.
# shellcheck source=tests/viewer/window.sh
source "$VOLBAKE_SOURCE/tests/viewer/window.sh"

# shows WHAT [BAKE OPTION...]
shows() {
    capture
    volbake bake -q fog.yaml "${@:2}" -o expected.raw
    expect_voxels "$1" shot.png 24x20 expected.raw 24x20x16 z 8 r
}

write_fog
sed -i 's/^channels:/let: {cells: worley(cells=4)}\n&/; s/$/ # note\r/' fog.yaml
cp fog.yaml original.yaml
open_window fog fog.yaml --window 700x450 -o fog.png

point_at parameter0 50
reloading xdotool key 0 period 2 5 Return
shows "a number typed over a slider" --set level=0.25
click number9
xdotool key 2 period 0 Return
await 'typing=[2.0]' # it is above the max
reloading xdotool key BackSpace BackSpace BackSpace 1 Return
shows "a number typed into its box" --set level=1
reloading xdotool key ctrl+z
shows "undo" --set level=0.25
reloading xdotool key ctrl+z
await unsaved=0
reloading xdotool key ctrl+y

xdotool key h
await thumbnails=12/12
capture
for seed in 3 7; do
    convert shot.png -crop "$(field thumbnail$seed)" +repage -gravity center -crop 40x40+0-20 $seed.rgb
done
differ 3.rgb 7.rgb
reloading click thumbnail7
shows "a seed from the sheet" --set level=0.25 --seed 7

reloading xdotool key w
await 'let=[cells]'
xdotool key s
eventually grep -q '^volbake bake' trace
volbake bake -q fog.yaml --set level=0.25 --seed 7 -o expected.png
same fog.png expected.png
reloading xdotool key w

# The panel is longer than this window, and the wheel reaches its end.
point_at parameter0 50
xdotool click --repeat 12 --delay 1 5
lets_are_in_view() {
    IFS='x+' read -r _ height _ y <<<"$(field let1)"
    ((y + height <= 450))
}
eventually lets_are_in_view

xdotool key q
await asking=1
xdotool key Escape
await asking=0
same fog.yaml original.yaml
reloading xdotool key ctrl+s
await unsaved=0
same fog.yaml <(sed 's/value: 0.5/value: 0.25/; s/^format.*/&\nseed: 7\r/' original.yaml)
reloading xdotool key n
xdotool key q
await asking=1
quit_with Return
contains fog.yaml '^seed: 8'

write_fog
sed -i 's/(0.5 + level)/(0.5 + level * time)/' fog.yaml
volbake bake -q fog.yaml --frames 4 -o 'f{frame}.raw'
open_window fog fog.yaml --window 700x450 --frames 4
xdotool key space
has_looped() {
    grep -o ' frame=[0-9]*' trace | uniq | tr -dc 0-9 | grep -q 012301
}
eventually has_looped
point_at slider7 70
xdotool click 1
await frame=2
capture
expect_voxels "a frame from the timeline" shot.png 24x20 f0002.raw 24x20x16 z 8 r
quit_with q

open_window Presets --window 700x450
eventually grep -q ' thumbnails=[1-9]' trace
click thumbnail0
await "name=$(volbake presets | awk 'NR == 1 { print $1 }') " thumbnails=0/0
quit_with q
