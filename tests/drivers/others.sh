# shellcheck shell=bash
# Drivers other than llvmpipe that need no GPU.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

# zink over lavapipe takes the paths of Mesa's AMD and Intel drivers.
use_zink() {
    export GALLIUM_DRIVER=zink MESA_LOADER_DRIVER_OVERRIDE=zink LIBGL_ALWAYS_SOFTWARE=1
    export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$scratch}
    export MESA_SHADER_CACHE_DIR=${XDG_CACHE_HOME:-${HOME:-$scratch}/.cache}
    export XDG_CACHE_HOME=$scratch/cache
    expect 0 '' volbake devices
    contains "$out" zink
}

# Under an unknown name, a device gets a GPU's programs and budgets.
pose_as_gpu() {
    export force_gl_renderer=Anything
}

# Mesa saves each shader that it is given in the working folder.
dump_shaders() {
    export MESA_SHADER_DUMP_PATH=$PWD
}

# glslang_accepts CS|VS|FS...: the dumped shaders of these stages. AMD's Windows driver uses glslang.
glslang_accepts() {
    local -A names=([CS]=comp [VS]=vert [FS]=frag)
    local stage shaders
    for stage; do
        shaders=("$stage"_*.glsl)
        [[ -f ${shaders[0]} ]] || fail "no shader of stage $stage was dumped"
        printf '%s\0' "${shaders[@]}" | xargs -0 -P "$(nproc)" glslangValidator -S "${names[$stage]}" \
            >"$out" || fail "glslang rejects a shader:"$'\n'"$(grep -B1 ERROR "$out")"
        echo "glslang accepts ${#shaders[@]} shaders of stage $stage"
    done
}
