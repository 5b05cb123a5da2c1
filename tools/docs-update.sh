#!/bin/bash
# Makes the generated tables and the pictures of the tutorial, the function reference, the gallery,
# the passes page and the how-to pages again. Needs ImageMagick, jq and volbake's viewer.
# Usage: tools/docs-update.sh [VOLBAKE [tables|tutorial|functions|gallery|passes|howto]...]
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
program=$(realpath "${1:-$root/build/volbake}")
parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(tables tutorial functions gallery passes howto)
PATH=$(dirname "$program"):$PATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p "$root/docs/images"
tiles=()

# tile LABEL FILE: adds a picture to the next strip.
tile() {
    local copy=tile-${#tiles[@]}.png
    convert "$2" -alpha off "$copy"
    tiles+=(-label "$1" "$copy")
}

# strip NAME [SIZE]: puts the tiles side by side in docs/images/NAME.jpg.
strip() {
    montage -font DejaVu-Sans -pointsize 12 -background '#202226' -fill '#e4e6ea' "${tiles[@]}" \
        -tile x1 -geometry "${2:-200x200}+4+4" -strip -quality 85 "$root/docs/images/$1.jpg"
    tiles=()
}

# files NAME SIZE FILE...: a strip of files, labelled with their names.
files() {
    local file
    for file in "${@:3}"; do
        tile "$file" "$file"
    done
    strip "$1" "$2"
}

# baked LABEL EXPRESSION [OPTION...]: a tile of a float in grey, or of a vec3 in colour.
baked() {
    volbake bake -q -c "rgb=$2" --size 200x200 --format rgba8 "${@:3}" -o baked.png
    tile "$1" baked.png
}

# expressions NAME EXPRESSION...
expressions() {
    local expression
    for expression in "${@:2}"; do
        baked "$expression" "$expression"
    done
    strip "$1"
}

# options NAME TEMPLATE OPTION...: each option takes the place of the template's @, and is the label.
options() {
    local option
    for option in "${@:3}"; do
        baked "$option" "${2/@/$option}"
    done
    strip "$1"
}

# Runs the page's own commands, so that its pictures show what they make.
follow() {
    awk -f "$root/tests/docs/page_script.awk" "$root/docs/$1" >page.sh
    bash -e page.sh >page.log 2>&1 || { cat page.log >&2 && false; }
}

update_tables() {
    local page
    for page in "$root"/docs/{functions,gallery}.md; do
        "$root/tools/docs-tables.sh" "$program" "$page" >page.md
        cp page.md "$page"
    done
}

update_tutorial() {
    follow tutorial.md
    files tutorial-puffs 256x256 cells.png puffs.png octaves.png
    files tutorial-sky 200x200 sparse.png dense.png swirled.png reseeded.png
    files tutorial-cloud 400x400 shape.png cloud.png
}

update_functions() {
    local noise frame shape
    options noise-cells 'perlin(@)' cells=4 cells=12 'cells=vec3(16, 3, 3)' seed=1
    options noise-octaves 'autolevel(perlin(@))' octaves=2 octaves=5 'octaves=5, gain=0.8' 'octaves=3, lacunarity=4'
    options noise-fractal 'value(cells=5, octaves=3, @)' fractal={fbm,ridged,billow,pingpong}
    options noise-at 'worley(@)' at=p 'at=p + 0.1 * curl()' 'at=p + 0.1 * perlin(cells=16)' \
        'at=p * vec3(3, 1, 1)'
    options noise-value 'value(cells=6, @)' interp={quintic,cubic,linear} octaves=5
    for noise in perlin simplex supersimplex; do
        options "noise-$noise" "$noise(@)" cells=4 cells=12 octaves=5 'cells=7, fractal=ridged'
    done
    expressions noise-worley-output 'worley(output=f1)' 'worley(output=f2) / 2' 'worley(output='{gap,id}')'
    expressions noise-worley-metric 'worley(metric='{euclidean,squared}')' \
        'worley(metric=manhattan) / 2' 'worley(metric=chebyshev)'
    options noise-worley-jitter 'worley(cells=5, @)' jitter={0,0.3,0.6,1}
    expressions noise-alligator 'alligator()' 'autolevel(alligator(cells=8))' \
        'autolevel(alligator(octaves=5))' 'pow(1 - alligator(octaves=5), 8)'
    options noise-curl '0.5 + curl(@)' cells=4 cells=12 octaves=4
    options noise-curl2 '0.5 + vec3(curl2(@), 0)' cells=4 cells=12 octaves=4
    expressions noise-white 'white()' 'white() > 0.99'
    expressions noise-levels 'perlin(octaves=5)' {autolevel,equalize}'(perlin(octaves=5))'
    for frame in 0 2 4 6; do
        baked "frame $frame of 24" 'worley(evolve=1.5)' --frames 24 --frame $frame
    done
    strip noise-evolve
    for shape in 'sphere(p - 0.5, 0.3)' 'box(p - 0.5, 0.25)' 'torus(p.xzy - 0.5, 0.3, 0.1)' \
        'capsule(p.xy, vec2(0.3), vec2(0.7), 0.1)'; do
        baked "${shape%%(*}" "smoothstep(0.01, 0, $shape)"
    done
    strip noise-shapes
}

# slice LABEL EXPRESSION: a tile of the middle slice of volume.ktx2, which the expression calls v.
# Reading v without `sample` would average all the slices.
slice() {
    local size
    size=$(volbake info --json volume.ktx2 | jq -r '"\(.size[0])x\(.size[1])"')
    volbake bake -q --input v=volume.ktx2 -c "rgb=${2//v./sample(v, p).}" --size "$size" \
        --format rgba8 -o slice.png
    tile "$1" slice.png
}

slices() {
    local channel
    for channel; do
        slice "$channel" "v.$channel"
    done
}

# look LABEL SUBJECT [OPTION...]: a tile of the viewer's picture.
look() {
    volbake view "${@:2}" -q --mode volume --window 512x512 --screenshot view.png
    tile "$1" view.png
}

own_look() {
    look "look: $(volbake presets "$1" | sed -n 's/^look: //p')" volume.ktx2
}

show_preset() {
    case $1 in
    cumulus) own_look "$1" && for seed in 1 2; do look "--seed $seed" "$1" --seed $seed; done ;;
    nebula) own_look "$1" && look '--seed 1' "$1" --seed 1 && slice 'rgb * a' 'v.rgb * sqrt(v.a)' ;;
    cloud-shape | lague-shape | nubis-detail) slices r g b a && own_look "$1" ;;
    cloud-detail | lague-detail) slices r g b && own_look "$1" ;;
    cloud-weather) slices r g b rgb ;;
    cloud-curl) slices r g b && own_look "$1" ;;
    value-worley) slices r g && own_look "$1" ;;
    marble | cobbles) slices rgb a && own_look "$1" ;;
    eroded-shape) slice r '0.5 + 0.5 * v.r / (abs(v.r) + 0.02)' && own_look "$1" ;;
    density-gradient) slices r && slice gba '0.5 + 0.02 * v.gba' && own_look "$1" ;;
    curl-field) slice rgb '0.5 + 0.4 * v.rgb' && own_look "$1" ;;
    caustics) for z in 0 0.125 0.25; do slice "z = $z" "sample(v, vec3(p.xy, $z)).r"; done ;;
    ground-fog)
        baked 'from above, at y = 0.25' 'sample(v, vec3(p.x, 0.25, p.y)).r' --input v=volume.ktx2
        own_look "$1"
        ;;
    axes)
        slice 'x across, y down' 'sample(v, vec3(p.x, p.y, 0.01)).rgb'
        slice 'x across, z down' 'sample(v, vec3(p.x, 0.01, p.y)).rgb'
        slice 'y across, z down' 'sample(v, vec3(0.01, p.x, p.y)).rgb'
        own_look "$1"
        ;;
    *) slices r && own_look "$1" ;;
    esac
}

# animation PRESET WINDOW DELAY: its loop as a GIF, with a delay in hundredths of a second. One
# palette without dither keeps the file small.
animation() {
    local frame frames pictures=()
    frames=$(volbake presets "$1" | sed -n 's/^frames: //p')
    for ((frame = 0; frame < frames; frame++)); do
        pictures+=("frame-$frame.png")
        volbake view "$1" -q --mode volume --window "$2" --frame $frame --screenshot "frame-$frame.png"
    done
    convert "${pictures[@]}" -alpha off -append +dither -colors 48 palette.png
    convert -delay "$3" "${pictures[@]}" -alpha off +dither -remap palette.png -fuzz 2% \
        -layers optimize -strip "$root/docs/images/preset-$1.gif"
}

update_gallery() {
    local preset smaller
    animation fire 160x160 3
    animation rolling-fog 400x240 10
    animation smoke-plume 200x300 5
    for preset in $(volbake presets | cut -d ' ' -f 1); do
        [[ ! -e $root/docs/images/preset-$preset.gif ]] || continue
        smaller=()
        [[ $preset != value-worley ]] || smaller=(--size 200)
        volbake bake -q "$preset" "${smaller[@]}" -o volume.ktx2
        show_preset "$preset"
        # Fewer tiles have room to be larger. Each takes three words of the array.
        if ((${#tiles[@]} > 3 * 3)); then
            strip "preset-$preset"
        else
            strip "preset-$preset" 256x256
        fi
    done
}

update_howto() {
    follow howto/flipbook.md
    convert fire.png -background '#101014' -flatten -crop 1024x256+0+0 +repage -strip -quality 85 \
        "$root/docs/images/howto-flipbook.jpg"
    follow howto/vector-field.md
    look curl-field curl-field
    look whirlwind.yaml whirlwind.yaml
    strip howto-vector-field 320x320
}

update_passes() {
    local shown
    follow passes.md
    files passes-inputs 256x256 stone.png jade.png normals.png
    files passes-coral 256x256 seeds.png young.png grown.png
    files passes-ink 256x256 stripes.png bent.png stirred.png
    files passes-glsl 256x256 hills.png mountains.png
    volbake convert -q lit.ktx2 --flip y -o volume.ktx2
    shown='mix(vec3(0.25, 0.45, 0.75), mix(vec3(0.3, 0.35, 0.45), vec3(1), v.g), sqrt(v.r))'
    slices r g
    slice 'r lit by g' "$shown"
    strip passes-light 256x128
}

for part in "${parts[@]}"; do
    "update_$part"
done
