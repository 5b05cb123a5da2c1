#!/bin/bash
# shellcheck source=tests/drivers/others.sh
source "$VOLBAKE_SOURCE/tests/drivers/others.sh"

test_later_transfers_do_not_repeat_the_first() {
    volbake bake -q marble --size 64 --max-memory 4M --device cpu -o llvmpipe.raw
    use_zink
    expect 0 zink volbake bake marble --size 64 --max-memory 4M -o zink.raw
    same llvmpipe.raw zink.raw
}

run_tests "$@"
