#!/bin/bash
# What the built-in presets promise, measured on their voxels.
# shellcheck source=tests/support/testing.sh
# shellcheck disable=SC2016 # the dollars are jq's
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

mapfile -t presets < <(volbake presets | cut -d ' ' -f 1)
((${#presets[@]} > 0)) || fail 'there are no built-in presets'

# measure PRESET [OPTION...]: leaves the volume in volume.ktx2 and its statistics in info.json.
measure() {
    volbake bake -q "$@" -o volume.ktx2 --report report.json
    volbake info --json volume.ktx2 >info.json
    measured=$*
}

# require FILTER [FILE]: the jq filter must give true.
require() {
    local file=${2:-info.json}
    jq -e "$1" "$file" >/dev/null || fail "$measured: not $1"$'\n'"$(jq -c 'del(.recipe)' "$file")"
}

# The channels that the preset sets, as in "rgb", but not a normal's z, which stays near 1.
channels_of() {
    local skipped='\n'
    [[ $1 != cobbles ]] || skipped+=b
    volbake presets "$1" | sed -nE '/^channels:/,$s/^ +([rgba]+):.*/\1/p' | tr -d "$skipped"
}

# The axes on which the description lets it have a seam.
seams_of() {
    case $(volbake presets "$1" | grep '^description:') in
    *'does not tile'*) echo xyz ;;
    *'tiles on x and z only'*) echo y ;;
    esac
}

# Measures again where the whole volume's contrast says little. A flame is red right to its edge, or
# filtering would give it a dark rim, so it is judged over black. A plume is hot only at its foot.
part_to_judge() {
    local part
    case $1 in
    fire) part='rgba=vec4(v.rgb * v.a, v.a)' ;;
    smoke-plume) part='rg=vec2(v.r, sample(v, p * vec3(0.5, 0.25, 0.5) + vec3(0.25, 0, 0.25)).g)' ;;
    *) return ;;
    esac
    mv volume.ktx2 v.ktx2
    measure --input v=v.ktx2 -c "$part"
}

looks_right() {
    local used
    used="[.channels[] | select(.name | inside(\"$(channels_of "$1")\"))]"
    measure "$@"
    require ".tiles | to_entries | all(.value != false or (.key | inside(\"$(seams_of "$1")\")))"
    require '[.presets[0].clipped[]] | all(. < 0.01)' report.json
    part_to_judge "$1"
    require "$used | length > 0 and all(.deviation > 0.05 and .max - .min > 0.4)"
}

# Options that keep a preset's bake short. Each size costs a shader, so the tests share these.
# Frame 0 of a loop would hide what `evolve` does.
quick() {
    case $1 in
    value-worley) echo --size=96 ;;
    cumulus | nebula | cobbles) echo --scale=0.375 ;;
    fire) echo --scale=0.5 --frame=5 ;;
    rolling-fog | smoke-plume) echo --frame=5 ;;
    esac
}

test_every_file_is_built_in_and_described() {
    local file
    for file in "$VOLBAKE_SOURCE"/presets/*.yaml; do
        volbake presets "$(basename "$file" .yaml)" | same - "$file"
        contains "$file" '^description: .'
        contains "$file" '^version: 2$'
        # A 2D texture needs no look.
        contains "$file" '^look: |^size: \[[0-9]+, [0-9]+\]$'
        ! grep -E '\{value:' "$file" | grep -vE 'min: .*max: ' || fail "$file has a slider without ends"
    done
}

test_each_has_contrast_is_not_clipped_and_tiles() {
    local preset seed
    for preset in "${presets[@]}"; do
        for seed in 0 1; do
            # shellcheck disable=SC2046 # a word for each option
            looks_right "$preset" --seed "$seed" $(quick "$preset")
        done
    done
}

# A NaN, as from dividing by a parameter at 0, fails the bake. Parameters that set cell counts need
# a shader for each value, so those are only checked.
test_every_slider_works_at_both_ends() {
    local preset name low high value count=0
    for preset in "${presets[@]}"; do
        while read -r name low high; do
            for value in "$low" "$high"; do
                if [[ $name =~ ^(cells|scale)$ ]]; then
                    expect 0 '' volbake check "$preset" --set "$name=$value"
                else
                    # shellcheck disable=SC2046
                    expect 0 '' volbake bake "$preset" --set "$name=$value" $(quick "$preset") --scale 0.25 -o "./$value.raw"
                fi
            done
            [[ $name =~ ^(cells|scale)$ ]] || differ "./$low.raw" "./$high.raw"
            count=$((count + 1))
        done < <(volbake presets "$preset" |
            sed -nE 's/^  (\w+): \{value: .*, min: (.*), max: ([^}]*)\}.*/\1 \2 \3/p')
    done
    ((count > 0)) || fail 'no slider was found'
}

test_nubis_detail_has_the_reported_statistics() {
    local near='all((.mean - $mean | fabs) < 0.03 and (.deviation - $deviation | fabs) < 0.03)'
    measure nubis-detail
    require "[0.13, 0.18] as [\$mean, \$deviation] | .channels[:2] | $near"
    require "[0.39, 0.21] as [\$mean, \$deviation] | .channels[2:] | $near"
}

# matches PRESET EXPRESSION: red is the expression of the volume v, within float rounding.
matches() {
    volbake bake -q "$1" --format r32f -o packed.ktx2
    measure --input packed=packed.ktx2 --input v=whole.ktx2 -c "r=abs(packed.r - autolevel($2))"
    require '.channels[0].max < 1e-5'
}

test_the_packed_presets_fold_the_whole_ones() {
    local fine='dot(v.gba, vec3(0.625, 0.25, 0.125))'
    volbake bake -q cloud-shape --format rgba32f -o whole.ktx2
    matches cloud-shape-packed "(v.r + 1 - $fine) / (2 - $fine)"
    volbake bake -q cloud-detail --format rgba32f -o whole.ktx2
    matches cloud-detail-packed "${fine/gba/rgb}"
}

test_coverage_is_the_share_of_the_sky() {
    volbake bake -q cloud-weather --set coverage=0.3 --set rain=0.5 -o weather.ktx2
    measure --input v=weather.ktx2 -c 'rg=v.rg > 0'
    require '(.channels[0].mean - 0.3 | fabs) < 0.005 and (.channels[1].mean - 0.15 | fabs) < 0.005'
}

test_the_gradient_is_the_slope_of_the_density() {
    volbake bake -q density-gradient -o v.ktx2
    measure --input v=v.ktx2 -c 'r=length(v.gba - 64 * (vec3(fetch(v, 1, 0, 0).r, fetch(v, 0, 1, 0).r,
        fetch(v, 0, 0, 1).r) - vec3(fetch(v, -1, 0, 0).r, fetch(v, 0, -1, 0).r, fetch(v, 0, 0, -1).r)))'
    require '.channels[0].max < 0.1'
}

# Sphere tracing is safe while the slope stays within 1. Half floats add a little to it.
test_the_eroded_shape_is_a_safe_distance() {
    volbake bake -q eroded-shape -o v.ktx2
    measure --input v=v.ktx2 -c 'r=length(gradient(v.r) * size)' -c 'g=v.r < 0' \
        -c 'b=(v.r < 0) * (length(p - 0.5) > 0.49)'
    require '.channels | .[0].max < 1.05 and .[1].mean > 0.05 and .[2].max == 0'
}

# texel X Y Z: the four bytes of that voxel of axes.raw.
texel() {
    od -An -tu1 -N4 -j $((4 * ($1 + 64 * ($2 + 64 * $3)))) axes.raw | xargs
}

test_axes_shows_which_way_is_which() {
    volbake bake -q axes -o axes.raw
    equal "$(texel 0 0 0)" '255 255 255 255'
    equal "$(texel 57 0 0)" '255 0 0 255'
    equal "$(texel 0 44 0)" '0 255 0 255'
    equal "$(texel 0 0 31)" '0 0 255 255'
    # Past the arms' ends, each colour is 153 times its own coordinate.
    equal "$(texel 58 0 0)" '140 1 1 64'
    equal "$(texel 0 45 0)" '1 109 1 64'
    equal "$(texel 0 0 32)" '1 1 78 64'
    equal "$(texel 63 40 20)" '152 97 49 64'
}

# empty_at CHANNEL BORDER PRESET [OPTION...]: the channel holds something, but nothing where the
# expression BORDER is 1. `side` is 1 in the first and last slice of each axis.
empty_at() {
    local side='max(voxel == 0, voxel == size - 1)'
    volbake bake -q "${@:3}" -o v.ktx2
    measure --input v=v.ktx2 -c "r=v.$1" -c "g=v.$1 * (${2//side/$side})"
    require '.channels | .[0].max > 0.3 and .[1].max == 0'
}

# The options that push each of a preset's sliders to its upper end.
all_the_way_up() {
    volbake presets "$1" | sed -nE 's/^  (\w+): \{value: .*, max: ([^}]*)\}.*/--set=\1=\2/p'
}

# shellcheck disable=SC2046 # one word for each slider
test_what_does_not_tile_is_empty_at_its_borders() {
    local top='(voxel.y == size.y - 1)'
    empty_at r 'length(side)' cumulus $(quick cumulus)
    empty_at r 'length(side)' cumulus $(quick cumulus) --seed 1 $(all_the_way_up cumulus)
    empty_at a 'length(side)' nebula $(quick nebula) $(all_the_way_up nebula)
    empty_at a 'length(side.xy)' fire --scale 0.5 $(all_the_way_up fire)
    empty_at r "length(side.xz) + $top" smoke-plume --frame 5 $(all_the_way_up smoke-plume)
    empty_at r "$top" rolling-fog --frame 5 $(all_the_way_up rolling-fog)
}

# step_between FILE FILE: the mean distance between their voxels.
step_between() {
    measure --input a="$1" --input b="$2" -c 'r=length(a - b)'
    jq '.channels[0].mean' info.json
}

# The steps before and after the one that closes the loop are its measure. Half a loop away the
# volume must be quite another, or a preset that hardly moved would pass.
test_the_loops_move_and_close() {
    local preset frames last pair
    for preset in fire rolling-fog smoke-plume; do
        frames=$(volbake presets "$preset" | sed -n 's/^frames: //p')
        last=$((frames - 1))
        volbake bake -q "$preset" --scale 0.5 -o "$preset/{frame}.ktx2"
        for pair in "$((last - 1)) $last" "$last 0" '0 1' "0 $((frames / 2))"; do
            # shellcheck disable=SC2046,SC2086 # two numbers, and two names
            step_between $(printf "$preset/%04d.ktx2 " $pair)
        done | jq -s '{before: .[0], closing: .[1], after: .[2], half: .[3]}' >steps.json
        measured=$preset
        require '(2 * .closing / (.before + .after) - 1 | fabs) < 0.15' steps.json
        require '.half > 1.5 * .closing and .closing > 0' steps.json
    done
}

test_the_cobbles_normals_are_unit_and_as_strong_at_any_size() {
    local size normal='(v.rgb * 2 - 1)'
    for size in 256 768; do
        volbake bake -q cobbles --size "$size" -o v.ktx2
        # The last is positive where normals lean downhill, with green up the image.
        measure --input v=v.ktx2 -c "r=length($normal)" -c "g=length($normal.xy)" \
            -c "ba=$normal.xy * gradient(v.a).xy * size.xy * vec2(-1, 1)"
        require '.channels | .[0].min > 0.99 and .[0].max < 1.01 and .[1].mean > 0.3'
        require '.channels[2:] | all(.mean > 1)'
        jq '.channels[1].mean' info.json >>tilts
    done
    jq -s '{ratio: (.[0] / .[1])}' tilts >tilts.json
    require '(.ratio - 1 | fabs) < 0.05' tilts.json
}

run_tests "$@"
