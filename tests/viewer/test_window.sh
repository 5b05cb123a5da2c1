#!/usr/bin/env bash
# Drives the real window on an X server of its own, and checks its pixels against baked voxels.
# shellcheck source=tests/viewer/window.sh
source "$VOLBAKE_SOURCE/tests/viewer/window.sh"

# shows WHAT AXIS INDEX CHANNEL [BAKE OPTION...]
shows() {
    await "slice=$2$3 " "channel=$4 "
    capture
    volbake bake -q fog.yaml "${@:5}" -o expected.raw
    local cells=24x20
    [[ $2 == x ]] && cells=16x20
    expect_voxels "$1" shot.png $cells expected.raw 24x20x16 "$2" "$3" "$4"
}

# As editors save: a new file takes the name.
edit() {
    sed "$1" fog.yaml >saved.yaml
    mv saved.yaml fog.yaml
}

write_fog
open_window fog fog.yaml --window 900x700 -o "it's tuned.raw"
shows "the first frame" z 8 r

point_at image0 50
xdotool click --repeat 3 --delay 1 4
shows "the wheel" z 11 r
xdotool key Down g
shows "keys" z 10 g
drag slider1 50 0
shows "the slice slider" z 0 g
xdotool key x End r
shows "another axis" x 23 r
xdotool key z

await 'slice=z0 '
point_at image0 10 12
await 'probe=[x 2  y 17  z 0 '
[[ $(field probe) == *"($(voxels expected.raw 24x20x16 z 0 r | sed -n $((2 * 24 + 3))p))  G "* ]] ||
    fail "the value under the cursor"

# Zooming keeps the voxel under the cursor, and so does dragging the picture.
image=$(field image0)
xdotool keydown ctrl click --repeat 2 --delay 1 4 keyup ctrl
await "image0=$((2 * ${image%%x*}))x" 'probe=[x 2  y 17 '
IFS='x+' read -r width height x y <<<"$(field image0)"
xdotool mousedown 1 mousemove_relative 70 40 mouseup 1
await "image0=${width}x$height+$((x + 70))+$((y + 40))" 'probe=[x 2  y 17 '
xdotool key f
await "image0=$image"

point_at parameter0 80
reloading xdotool mousedown 1
reloading point_at parameter0 -5
xdotool mouseup 1
shows "a parameter's slider" z 0 r --set level=0
reloading xdotool key n
shows "the next seed" z 0 r --set level=0 --seed 1

xdotool key s
eventually grep -q '^volbake bake' trace
cmp "it's tuned.raw" expected.raw || fail "the file is not what was shown"
rm "it's tuned.raw"
eval "$(grep '^volbake bake' trace | tr -d '\r') -q"
cmp "it's tuned.raw" expected.raw || fail "the printed command bakes another file"

reloading edit 's/perlin(cells=3)/perlin(cells=4)/'
shows "an edit, which keeps the view and the tuning" z 0 r --set level=0 --seed 1

edit 's/worley/wroley/'
await 'problem=[fog.yaml:7:'
capture
(($(convert shot.png -fill black +opaque '#F2706A' -fill white -opaque '#F2706A' \
    -format '%[fx:int(mean*w*h)]' info:) > 500)) || fail "the mistake is not in the window"
pixels shot.png "$(field image0)" 24x20 | sed -n 1,240p |
    cmp -s - <(voxels expected.raw 24x20x16 z 0 r | sed -n 1,240p) || fail "the last good volume is gone"
reloading edit 's/wroley/worley/; s/value: 0.5/value: 0.25/'
shows "a mended preset, whose new value beats the slider" z 0 r --seed 1

echo 'float shade(float x) { return x; }' >shade.glsl
reloading edit 's/^  r: \(.*\)/  r: shade(\1)/; 1i include: [shade.glsl]'
reloading sed -i 's/return x/return 1.0 - x/' shade.glsl
shows "an edited include" z 0 r --seed 1
sed -i 's/return/retrun/' shade.glsl
await 'problem=[shade.glsl:1:'
reloading sed -i 's/retrun/return/' shade.glsl

xdotool windowsize "$window" 1040 760
await size=1040x760
shows "a resized window" z 0 r --seed 1

xdotool key Tab
await mode=volume
capture
mv shot.png before.png
xdotool mousemove --window "$window" 300 300 mousedown 1 mousemove_relative 120 30 mouseup 1
await yaw=-1.700
capture
! cmp -s <(convert before.png rgb:-) <(convert shot.png rgb:-) || fail "the camera does not orbit"
mv shot.png before.png
xdotool mousedown 3 mousemove_relative -- -200 40 mouseup 3
await sun=-65,28
capture
! cmp -s <(convert before.png -crop 600x600+0+0 rgb:-) <(convert shot.png -crop 600x600+0+0 rgb:-) ||
    fail "the sun does not move"
for look in smoke glow solid flow cloud; do
    xdotool key d
    await look=$look
done
xdotool key Tab r
shows "back from the volume" z 0 r --seed 1

frames=$(grep -c '^frame' trace)
sleep 1
(($(grep -c '^frame' trace) == frames)) || fail "it draws while idle"

xdotool key q
await asking=1
quit_with d
contains trace '^volbake bake fog.yaml --seed 1 -o '
