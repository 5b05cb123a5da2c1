#!/bin/bash
# Which device is taken, and how much memory it is thought to have, on hardware that is mocked.
# shellcheck source=tests/drivers/mock.sh
source "$VOLBAKE_SOURCE/tests/drivers/mock.sh"

intel='Mesa Intel(R) UHD Graphics 630 (CFL GT2)'
nvidia='NVIDIA GeForce RTX 3060 Laptop GPU/PCIe/SSE2'
apu='AMD Radeon Graphics (renoir, LLVM 15.0.6)'

test_a_laptop_bakes_on_its_discrete_gpu() {
    export MOCK_DEVICES="$intel|$nvidia|~llvmpipe"
    bakes_on "$nvidia"
    bakes_on "$nvidia" --device gpu
    bakes_on "$intel" --device 0
    bakes_on llvmpipe --device cpu
    equal "$(logged ^open)" 1
}

test_no_driver_is_started_in_vain() {
    MOCK_DEVICES="$nvidia|$intel|~llvmpipe" bakes_on "$nvidia"
    equal "$(logged ^open)" 1
    MOCK_DEVICES="~llvmpipe|$intel" bakes_on "$intel"
    equal "$(logged ^open)" 1
    MOCK_DEVICES="$intel|$apu" bakes_on "$intel"
}

test_under_wsl_the_software_device_is_a_gpu() {
    export MOCK_DEVICES="~D3D12 ($nvidia)"
    bakes_on "D3D12 ($nvidia)" --device gpu
    equal "$(jq .software report.json)" false
    expect 3 GALLIUM_DRIVER=llvmpipe bake --device cpu
}

test_a_hardware_device_that_gives_llvmpipe_is_the_cpu() {
    export MOCK_DEVICES=llvmpipe
    bakes_on llvmpipe --device cpu
    expect 3 'no GPU' bake --device gpu
}

test_an_apu_also_has_the_system_memory() {
    local large=(bake density-gradient --size 128 -o)
    export MOCK_DEVICES="$apu|~llvmpipe" MOCK_VIDEO_MIB=16
    expect 1 '--device cpu' volbake "${large[@]}" apu.raw
    MOCK_SYSTEM_MIB=31744 expect 0 renoir volbake "${large[@]}" apu.raw
    expect 0 llvmpipe volbake "${large[@]}" cpu.raw --device cpu
    same apu.raw cpu.raw
}

run_tests "$@"
