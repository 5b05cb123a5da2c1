#!/bin/bash
# Runs each fuzzer for a fixed number of inputs from a fixed seed, starting from small valid files.
#
#     VOLBAKE=build/volbake run_briefly.sh build-fuzz
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT

seed_corpus() {
    local bake=("$VOLBAKE" bake -q -c 'rgba=vec4(p, 1)' --size 8x4x2 --format rgba8)
    case $1 in
    preset) cp "$here"/../../presets/*.yaml "$corpus/$1" ;;
    expression) printf '%s' 'mix(i.rgb, curl(cells=l, at=v), f(worley(octaves=n)))' >"$corpus/$1/seed" ;;
    jpeg) convert -size 16x8 gradient:red-blue "$corpus/$1/seed.jpg" ;;
    ktx1) "${bake[@]}" -o "$corpus/$1/seed.ktx" ;;
    bmp) convert -size 16x8 gradient:red-blue -colors 9 -compress None "$corpus/$1/seed.bmp" ;;
    ctex) "${bake[@]}" --size 8x4 --mips -o "$corpus/$1/seed.ctex" ;;
    settings)
        local target
        for target in unity godot bevy; do
            "${bake[@]}" --target $target --output-dir "$corpus/$1"
        done
        ;;
    exr) "${bake[@]}" --format rgba16f -o "$corpus/$1/seed.exr" ;;
    asset | ctex3d | dds | fga | ktx2 | nrrd | png | raw | tga | vf) "${bake[@]}" -o "$corpus/$1/seed.$1" ;;
    esac
}

for source in "$here"/fuzz_*.c; do
    program=$(basename "$source" .c)
    name=${program#fuzz_}
    mkdir "$corpus/$name"
    seed_corpus "$name"
    options=(-seed=1 -runs=3000 -reload=0 -timeout=60 "-artifact_prefix=$1/")
    [[ $name != preset && $name != expression ]] || options+=("-dict=$here/preset.dict")
    if ! "$1/$program" "${options[@]}" "$corpus/$name" 2>"$corpus/log"; then
        tail -n 80 "$corpus/log"
        exit 1
    fi
    echo "$program: $(tail -n 1 "$corpus/log")"
done
