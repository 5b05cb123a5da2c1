# shellcheck shell=bash
# Shared by the viewer's tests: frames compared with baked voxels.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"
export VOLBAKE_VIEW_TRACE=1
unset DISPLAY WAYLAND_DISPLAY

# field NAME: from the last frame in the file `trace`.
field() {
    grep '^frame' trace | tail -n 1 | tr -d '\r' | sed -nE "s/.* $1=(\[[^]]*\]|[^ ]*).*/\1/p"
}

# voxels RAW WxHxD AXIS INDEX CHANNEL [TILES] [SKIP]: a slice of an rgba8 file, as a screen shows it.
voxels() {
    od -An -v -tu1 -w4 -j "${7:-0}" "$1" |
        awk -v size="$2" -v axis="$3" -v at="$4" -v channel="$5" -v tiles="${6:-1}" '
            { value[NR - 1] = $(index("rgba", channel)) }
            END {
                split(size, n, "x")
                columns = axis == "x" ? n[3] : n[1]
                rows = axis == "y" ? n[3] : n[2]
                for (row = 0; row < rows * tiles; row++) for (column = 0; column < columns * tiles; column++) {
                    u = column % columns
                    v = axis == "y" || n[3] == 1 ? row % rows : rows - 1 - row % rows
                    x = axis == "x" ? at : u
                    y = axis == "y" ? at : v
                    z = axis == "x" ? u : axis == "y" ? v : at
                    print value[x + n[1] * (y + n[2] * z)]
                }
            }'
}

# pixels PNG GEOMETRY COLUMNSxROWS [COLOUR]: the middle of each cell of that part of the picture.
pixels() {
    convert "$1" -crop "$2" +repage -sample "$3!" -channel "${4:-R}" -separate -depth 8 gray:- |
        od -An -v -tu1 -w1 | tr -d ' '
}

# expect_voxels WHAT PNG COLUMNSxROWS RAW ...: the last frame's slice is exactly those voxels.
expect_voxels() {
    voxels "${@:4}" >expected
    (($(sort -u expected | wc -l) > 4)) || fail "$1: the voxels are too plain to prove anything"
    pixels "$2" "$(field image0)" "$3" | cmp -s - expected || fail "$1: the pixels are not the voxels"
}

write_fog() {
    cat >fog.yaml <<'YAML'
size: 24x20x16
format: rgba8
params:
  level: {value: 0.5, min: 0, max: 1}
channels:
  r: perlin(cells=3) * (0.5 + level)
  g: worley(cells=4)
  b: value(cells=5)
  a: p.x * p.y
YAML
}
