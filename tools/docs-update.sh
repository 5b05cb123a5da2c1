#!/bin/bash
# Makes the generated tables and the pictures of the tutorial, the function reference, the gallery
# and the passes page again. Needs ImageMagick, jq and a volbake with the viewer.
# Usage: tools/docs-update.sh [VOLBAKE [tables|tutorial|functions|gallery|passes]...]
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
program=$(realpath "${1:-$root/build/volbake}")
parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(tables tutorial functions gallery passes)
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
    mogrify -gravity north -crop 480x440+0+0 +repage dome.png cumulus.png
    files tutorial-cloud 408x374 dome.png cumulus.png
}

update_functions() {
    local noise
    options noise-cells 'perlin(@)' cells=4 cells=12 'cells=vec3(16, 3, 3)' seed=1
    options noise-octaves 'autolevel(perlin(@))' octaves=2 octaves=5 'octaves=5, gain=0.8' 'octaves=3, lacunarity=4'
    options noise-fractal 'value(cells=5, octaves=3, @)' fractal={fbm,ridged,billow,pingpong}
    options noise-at 'worley(@)' at=p 'at=p + 0.1 * curl()' 'at=p + 0.1 * perlin(cells=16)' \
        'at=p * vec3(3, 1, 1)'
    options noise-value 'value(cells=6, @)' interp={quintic,cubic,linear} octaves=5
    for noise in perlin simplex; do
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

ray_march() {
    volbake view volume.ktx2 -q --mode volume --window 500x530 "$@" --screenshot view.png
    mogrify -crop 500x500+0+0 +repage view.png
    tile 'ray march' view.png
}

show_preset() {
    case $1 in
    cloud-shape | lague-shape | nubis-detail) slices r g b a && ray_march ;;
    cloud-detail | lague-detail) slices r g b ;;
    cloud-weather | cloud-curl) slices r g b rgb ;;
    value-worley) slices r g ;;
    marble) slices rgb a ;;
    reaction-diffusion) slices r && ray_march --threshold 0.6 ;;
    eroded-shape) slice r '0.5 + 0.5 * v.r / (abs(v.r) + 0.02)' && ray_march ;;
    density-gradient) slices r && slice gba '0.5 + 0.02 * v.gba' && ray_march ;;
    curl-field) for c in r g b rgb; do slice $c "0.5 + 0.4 * v.$c"; done ;;
    caustics) for z in 0 0.125 0.25; do slice "z = $z" "sample(v, vec3(p.xy, $z)).r"; done ;;
    ground-fog)
        baked 'from above, at y = 0.25' 'sample(v, vec3(p.x, 0.25, p.y)).r' --input v=volume.ktx2
        ray_march
        ;;
    axes)
        slice 'x across, y down' 'sample(v, vec3(p.x, p.y, 0.01)).rgb'
        slice 'x across, z down' 'sample(v, vec3(p.x, 0.01, p.y)).rgb'
        slice 'y across, z down' 'sample(v, vec3(0.01, p.x, p.y)).rgb'
        ;;
    *) slices r && ray_march ;;
    esac
}

update_gallery() {
    local preset smaller
    for preset in $(volbake presets | cut -d ' ' -f 1); do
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
