#!/bin/bash
# A driver that misbehaves is found before it bakes anything, and one that does not is checked once.
# shellcheck source=tests/drivers/mock.sh
source "$VOLBAKE_SOURCE/tests/drivers/mock.sh"

export MOCK_DEVICES='Faulty GPU|~llvmpipe' MOCK_VERSION='4.5 Mock 1.0'

was_checked() {
    (($(logged ^link) > 1)) || fail "the device was not checked"
}

was_not_checked() {
    equal "$(logged ^link)" 1
}

test_devices_fails_if_any_one_program_does_nothing() {
    export MOCK_DEVICES='Faulty GPU'
    expect 0 '' volbake devices
    local program programs
    programs=$(logged ^link)
    ((programs >= 9)) || fail "the check has only $programs programs"
    for ((program = 1; program <= programs; program++)); do
        MOCK_DEAD_PROGRAM=$program expect 1 '' volbake devices
        contains "$out" FAILED
    done
}

test_auto_says_so_and_goes_on_to_the_next_device() {
    export MOCK_DEAD_PROGRAM=2 MOCK_DEVICES='Faulty GeForce|Sound GPU|~llvmpipe'
    bakes_on 'Sound GPU'
    contains "$err" 'Faulty GeForce, failed the check'
    # A failure is not remembered as a success.
    MOCK_DEVICES='Faulty GeForce|~llvmpipe' bakes_on llvmpipe
    contains "$err" 'Faulty GeForce, failed the check'
}

test_any_other_choice_is_an_error() {
    export MOCK_DEAD_PROGRAM=2
    expect 3 'Faulty GPU, failed the check' bake --device gpu
    expect 3 'Faulty GPU, failed the check' bake --device 0
    MOCK_DEVICES='Faulty GPU' expect 3 'Faulty GPU, failed the check' bake
    [[ ! -e a.raw ]] || fail "a volume was written"
}

test_a_lost_z_offset_never_reaches_a_volume() {
    export MOCK_LOSES_Z=1
    MOCK_VERSION='4.5 Mesa 26.1' bakes_on 'Faulty GPU'
    bakes_on llvmpipe
    contains "$err" 'Faulty GPU, failed the check'
}

test_a_success_is_remembered_for_that_driver_and_version() {
    bakes_on 'Faulty GPU'
    was_checked
    bakes_on 'Faulty GPU'
    was_not_checked
    MOCK_VERSION='4.5 Mock 1.1' bakes_on 'Faulty GPU'
    was_checked
    MOCK_DEVICES='Other GPU' bakes_on 'Other GPU'
    was_checked
    MOCK_DEAD_PROGRAM=2 expect 1 '' volbake devices
}

test_llvmpipe_is_exempt_but_not_a_driver_on_top_of_it() {
    bakes_on llvmpipe --device cpu
    was_not_checked
    [[ ! -e cache/volbake ]] || fail "something was remembered"
    MOCK_DEVICES='~zink (llvmpipe)' bakes_on 'zink (llvmpipe)'
    was_checked
}

test_an_unwritable_cache_is_no_error() {
    touch file
    for cache in "$PWD/file/cache" "$PWD/file"; do
        bakes_on 'Faulty GPU' -q
        equal "$(cat "$err")" ''
        was_checked
    done
}

run_tests "$@"
