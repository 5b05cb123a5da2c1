#!/bin/bash
# .ci/run also gives glslang every program that the digests use.
# shellcheck source=tests/drivers/others.sh
source "$VOLBAKE_SOURCE/tests/drivers/others.sh"

test_what_volbake_shader_prints() {
    local name
    for name in $(volbake presets | cut -d ' ' -f 1); do
        volbake shader "$name" | awk -v name="$name" \
            '/^#version/ { file = "CS_" name "_" ++count ".glsl" } file { print >file }'
    done
    glslang_accepts CS
}

test_each_kind_of_program_in_both_tunings() {
    dump_shaders
    export LIBGL_ALWAYS_SOFTWARE=1
    expect 0 '' volbake devices
    pose_as_gpu
    expect 0 '' volbake devices
    glslang_accepts CS
}

run_tests "$@"
