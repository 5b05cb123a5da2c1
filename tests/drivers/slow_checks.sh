#!/bin/bash
# The digests on a second driver, and every program that they and the viewer use through glslang.
# .ci/run calls this; it takes too long for the suite.
# shellcheck source=tests/drivers/others.sh
source "$VOLBAKE_SOURCE/tests/drivers/others.sh"

check_digests() {
    dump_shaders
    cmake -P "$VOLBAKE_SOURCE/tests/bake/test_digests.cmake" 2> >(grep -v '^ATTENTION: default value' >&2)
    glslang_accepts CS
}

test_zink() {
    use_zink
    check_digests
}

test_zink_as_gpu() {
    use_zink
    pose_as_gpu
    VOLBAKE_TEST_DEVICE=gpu check_digests
}

test_viewer_shaders() {
    dump_shaders
    expect 0 '' volbake view cloud-shape --size 32 --screenshot shot.png
    local look
    for look in cloud glow solid flow; do
        expect 0 '' volbake view cloud-shape --size 32 --look $look --screenshot shot.png
    done
    local sources=("$VOLBAKE_SOURCE"/shaders/viewer/*.{vert,frag}) dumped=([VF]S_*.glsl)
    ((${#dumped[@]} >= ${#sources[@]})) || fail "only ${#dumped[@]} shaders were compiled"
    glslang_accepts CS VS FS
}

run_tests "$@"
