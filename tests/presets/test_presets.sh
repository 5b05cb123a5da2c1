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

# The channels that the preset sets, as in "rgb".
channels_of() {
    volbake presets "$1" | sed -nE '/^channels:/,$s/^ +([rgba]+):.*/\1/p' | tr -d '\n'
}

# The axes on which the description lets it have a seam.
seams_of() {
    case $(volbake presets "$1" | grep '^description:') in
    *'does not tile'*) echo xyz ;;
    *'tiles on x and z only'*) echo y ;;
    esac
}

looks_right() {
    local used
    used="[.channels[] | select(.name | inside(\"$(channels_of "$1")\"))]"
    measure "$@"
    require "$used | length > 0 and all(.deviation > 0.05 and .max - .min > 0.4)"
    require ".tiles | to_entries | all(.value != false or (.key | inside(\"$(seams_of "$1")\")))"
    require '[.presets[0].clipped[]] | all(. < 0.01)' report.json
}

# value-worley is a gigabyte at its own size.
own_size() {
    [[ $1 != value-worley ]] || echo --size=96
}

test_every_file_is_built_in_and_described() {
    local file
    for file in "$VOLBAKE_SOURCE"/presets/*.yaml; do
        volbake presets "$(basename "$file" .yaml)" | same - "$file"
        contains "$file" '^description: .'
        contains "$file" '^version: 2$'
        ! grep -E '\{value:' "$file" | grep -vE 'min: .*max: ' || fail "$file has a slider without ends"
    done
}

test_each_has_contrast_is_not_clipped_and_tiles() {
    local preset seed
    for preset in "${presets[@]}"; do
        for seed in 0 1; do
            # shellcheck disable=SC2046 # no word, or one
            looks_right "$preset" --seed "$seed" $(own_size "$preset")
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
                    expect 0 '' volbake bake "$preset" --set "$name=$value" $(own_size "$preset") -o "./$value.raw"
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

run_tests "$@"
