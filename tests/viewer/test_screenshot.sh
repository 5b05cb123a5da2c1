#!/usr/bin/env bash
# Frames drawn with no display show the voxels that a bake writes.
# shellcheck source=tests/viewer/pixels.sh
source "$VOLBAKE_SOURCE/tests/viewer/pixels.sh"

shoot() {
    expect 0 '^frame' volbake view --screenshot shot.png --window 800x600 "$@"
    cp "$err" trace
}

bake_fog() {
    write_fog
    volbake bake -q fog.yaml --mips -o fog.raw -o fog.ktx2
}

test_slices_of_a_preset_are_its_voxels() {
    bake_fog
    shoot fog.yaml
    equal "$(identify -format %wx%h shot.png)" 800x600
    expect_voxels "the first view" shot.png 24x20 fog.raw 24x20x16 z 8 r
    shoot fog.yaml --axis x --slice 23 --show g
    expect_voxels "along x" shot.png 16x20 fog.raw 24x20x16 x 23 g
    shoot fog.yaml --mips --level 1 --slice 2 --show b
    expect_voxels "a mip" shot.png 12x10 fog.raw 12x10x8 z 2 b 1 $((24 * 20 * 16 * 4))
}

test_slices_of_a_file_are_its_voxels() {
    bake_fog
    shoot fog.ktx2 --axis y --slice 3 --show a
    expect_voxels "along y" shot.png 24x16 fog.raw 24x20x16 y 3 a
    cp fog.ktx2 plain
    shoot plain --axis y --slice 3 --show a
    expect_voxels "a file with no extension" shot.png 24x16 fog.raw 24x20x16 y 3 a
    head -c $((24 * 20 * 16 * 4)) fog.raw >top.raw
    shoot top.raw --input-size 24x20x16 --input-format rgba8 --slice 0
    expect_voxels "a raw file" shot.png 24x20 fog.raw 24x20x16 z 0 r
}

test_a_volume_that_does_not_fit_keeps_whole_slices() {
    bake_fog
    shoot fog.yaml --max-memory 16K --slice 5
    expect_voxels "slice 5" shot.png 24x20 fog.raw 24x20x16 z 5 r
}

test_rgb_shows_three_channels() {
    bake_fog
    shoot fog.yaml --show rgb
    for colour in r g b; do
        same <(pixels shot.png "$(field image0)" 24x20 $colour) <(voxels fog.raw 24x20x16 z 8 $colour)
    done
}

test_a_glows_slice_is_its_colour_over_black() {
    local colour='vec3(1, p.x, 0)' alpha='step(0.5, p.y)'
    volbake bake -q -c "rgb=$colour * $alpha" --size 24x20x16 --format rgba8 -o faded.raw
    shoot -c "rgb=$colour" -c "a=$alpha" --size 24x20x16 --format rgba8 --look glow --mode slice --show rgb
    same <(pixels shot.png "$(field image0)" 24x20 g) <(voxels faded.raw 24x20x16 z 8 g)
}

test_tiling_repeats_the_slice() {
    bake_fog
    shoot fog.yaml --tile
    IFS='x+' read -r width height x y <<<"$(field image0)"
    same <(pixels shot.png "$((3 * width))x$((3 * height))+$((x - width))+$((y - height))" 72x60) \
        <(voxels fog.raw 24x20x16 z 8 r 3)
}

test_the_overlay_tints_the_voxels_that_reach_the_threshold() {
    bake_fog
    shoot fog.yaml --threshold 0.5
    paste <(pixels shot.png "$(field image0)" 24x20 R) <(pixels shot.png "$(field image0)" 24x20 B) \
        <(voxels fog.raw 24x20x16 z 8 r) |
        awk '($1 > $2) != ($3 >= 128) { wrong++ } $3 >= 128 { above++ }
            END { exit wrong || !above || above == NR }'
}

test_signed_data_is_blue_and_orange() {
    shoot -c 'r=p.x * 2 - 1' --size 16
    mapfile -t red < <(pixels shot.png "$(field image0)" 2x1 R)
    mapfile -t blue < <(pixels shot.png "$(field image0)" 2x1 B)
    ((blue[0] > red[0] + 50 && red[1] > blue[1] + 50))
}

test_an_input_stands_beside_the_result() {
    write_fog
    volbake bake -q fog.yaml --size 24x20 -o photo.png -o photo.raw
    printf 'format: rgba8\ninputs: {photo: photo.png}\nchannels: {rgba: 1 - photo}\n' >negative.yaml
    volbake bake -q negative.yaml -o negative.raw
    shoot negative.yaml --show g
    expect_voxels "the result" shot.png 24x20 negative.raw 24x20x1 z 0 g
    same <(pixels shot.png "$(field image1)" 24x20) <(voxels photo.raw 24x20x1 z 0 g)
    expect 2 photo.png volbake view negative.yaml --screenshot photo.png
}

# expect_ball VIEW OPTION...: it hangs in a blue sky, and is brighter on the side of the sun.
expect_ball() {
    shoot --size 48 --look cloud "$@"
    local sky_red sky_blue lit shaded
    sky_red=$(pixels shot.png 1x1+10+10 1x1 R) sky_blue=$(pixels shot.png 1x1+10+10 1x1 B)
    lit=$(pixels shot.png 1x1+296+246 1x1) shaded=$(pixels shot.png 1x1+216+326 1x1)
    ((sky_blue > sky_red + 40 && lit > 200 && lit > shaded + 40)) ||
        fail "the sky is $sky_red and $sky_blue, the ball $lit and $shaded"
}

test_the_ray_march_lights_a_ball() {
    expect_ball -c 'r=saturate(6 - 15 * length(p - 0.5))'
    expect_ball -c 'r=saturate(6 - 15 * length(p - 0.5))' --max-memory 64K
    expect_ball -c 'r=length(p - 0.5) - 0.4'
}

# picture VIEW OPTION...: a small frame that is all picture.
picture() {
    expect 0 '^frame' volbake view --screenshot shot.png --window 200x200 --mode volume "$@"
    cp "$err" trace
}

# colour_at X Y: sets red, green and blue to the mean of a few pixels.
colour_at() {
    read -r red green blue < <(convert shot.png -crop "9x9+$(($1 - 4))+$(($2 - 4))" -scale 1x1! \
        -depth 8 rgb:- | od -An -tu1)
}

test_a_full_box_looks_full() {
    local look level
    for look in cloud smoke solid; do
        for level in 1 0.3 'saturate(0.9 + p.x)'; do
            picture -c "r=$level" --size 8 --look $look
            colour_at 100 10
            local behind=$red
            for corner in '40 50' '165 45' '115 170'; do
                colour_at "${corner% *}" "${corner#* }"
                ((red > behind + 25)) || fail "a $look of $level is empty at $corner"
            done
        done
    done
}

test_smoke_is_thinner_than_a_cloud_and_a_glow_has_its_own_colour() {
    local ball='saturate(6 - 15 * length(p - 0.5))'
    picture -c "r=$ball * (0.03 + 0.97 * step(0.6, p.y))" --size 24 --look smoke
    colour_at 100 62
    local dense=$red
    colour_at 100 125
    ((dense > red + 60)) || fail "thin smoke is $red, and dense smoke $dense"
    picture -c 'rgb=vec3(step(0.5, p.y), 0, step(p.y, 0.5))' -c "a=$ball" --size 24 --look glow
    colour_at 100 70
    ((red > 180 && green < 60 && blue < 100))
    colour_at 100 135
    ((blue > 180 && green < 60 && red < 100))
}

test_a_distance_is_a_solid_and_a_preset_names_its_look() {
    picture -c 'r=length(p - 0.5) - 0.4' --size 16
    equal "$(field look)" solid
    colour_at 125 75
    local lit=$red
    colour_at 70 125
    ((lit > 180 && lit > red + 50))
    printf 'size: 8\nlook: glow\nchannels: {r: p.x}\n' >named.yaml
    picture named.yaml
    equal "$(field look)" glow
}

# The mean difference between neighbouring pixels, with the first shifted by +X+Y.
roughness() {
    convert shot.png -crop 120x120+40+40 +repage \( +clone -roll "$1" \) -compose difference \
        -composite -format '%[fx:int(1000 * mean)]' info:
}

test_streamlines_follow_the_flow() {
    picture -c 'rg=vec2(1, 0 * p.x - 0.01)' --size 16x16 --look flow
    (($(roughness +0+1) > 3 * $(roughness +1+0)))
    picture -c 'rg=vec2(0 * p.x, -1)' --size 16x16 --look flow
    (($(roughness +1+0) > 3 * $(roughness +0+1)))
}

test_a_let_is_shown_by_itself() {
    bake_fog
    sed 's/^channels:/let: {cells: floor(worley(cells=4) * 255 + 0.5) \/ 255}\n&/' fog.yaml >let.yaml
    shoot let.yaml --show cells -o let.png
    expect_voxels "the let" shot.png 24x20 fog.raw 24x20x16 z 8 g
    expect 2 'let \(cells\)' volbake view let.yaml --show cels --screenshot shot.png
    expect 2 "'growth' reads prev" volbake view reaction-diffusion --show growth --screenshot shot.png
}

test_another_file_stands_beside_it() {
    bake_fog
    volbake bake -q fog.yaml --seed 2 -o other.raw
    shoot fog.yaml --seed 2 --compare fog.ktx2
    expect_voxels "the preset" shot.png 24x20 other.raw 24x20x16 z 8 r
    same <(pixels shot.png "$(field compared0)" 24x20) <(voxels fog.raw 24x20x16 z 8 r)
    expect 2 missing.yaml volbake view fog.yaml --compare missing.yaml --screenshot shot.png
}

test_a_frame_of_a_loop_or_a_flipbook_is_the_baked_one() {
    write_fog
    sed -i 's/p.x \* p.y/p.x * p.y * (0.5 + 0.5 * time)/' fog.yaml
    volbake bake -q fog.yaml --frames 4 -o 'f{frame}.raw'
    shoot fog.yaml --frames 4 --frame 3 --show a
    expect_voxels "frame 3" shot.png 24x20 f0003.raw 24x20x16 z 8 a
    expect 2 '0 to 3' volbake view fog.yaml --frames 4 --frame 4 --screenshot shot.png
    # As in a 2D texture, row 0 is at the top.
    volbake bake -q fog.yaml --size 24x20 --frames 4 -o 'flat{frame}.raw'
    volbake bake -q fog.yaml --size 24x20 --frames 4 -o flipbook.ktx2
    shoot fog.yaml --size 24x20 --frames 4 -o flipbook.png --frame 2 --show a
    expect_voxels "a flipbook" shot.png 24x20 flat0002.raw 24x20x1 z 0 a
    shoot flipbook.ktx2 --frame 2 --show a
    expect_voxels "a flipbook's file" shot.png 24x20 flat0002.raw 24x20x1 z 0 a
}

test_with_no_display_it_names_the_option() {
    expect 3 --screenshot volbake view -c r=p.x
}

test_wrong_options_are_refused() {
    local view=(volbake view --size 16 --screenshot shot.png)
    expect 2 '0 to 15' "${view[@]}" -c r=p.x --slice 16
    expect 2 'slice.*volume' "${view[@]}" -c r=p.x --mode cloud
    expect 2 'cloud.*smoke' "${view[@]}" -c r=p.x --look fog
    expect 2 vectors "${view[@]}" -c r=p.x --look flow
    expect 2 --axis "${view[@]}" -c r=p.x --axis w
    expect 2 --level "${view[@]}" -c r=p.x --level 1
    expect 2 --threshold "${view[@]}" -c r=p.x --threshold 0,5
    expect 2 r32f "${view[@]}" -c r=p.x --show g
    expect 2 WxH "${view[@]}" -c r=p.x --window 9x9
    expect 1 NaN "${view[@]}" -c 'r=sqrt(p.z - 0.1)'
    expect 2 '\.png' volbake view -c r=p.x --screenshot shot.jpg
    [[ ! -e shot.png && ! -e shot.jpg ]]
}

run_tests "$@"
