#!/bin/bash
# Holds src/ to the table of folders in docs/architecture.md.
# shellcheck source=tests/support/testing.sh
source "$VOLBAKE_SOURCE/tests/support/testing.sh"

src=$VOLBAKE_SOURCE/src

# The table's rows as "folder used used ...", in its order.
documented() {
    awk -F '|' '/^\| `src\/[a-z]+` / { gsub(/`|src\/|,/, ""); print $2, $4 }' \
        "$VOLBAKE_SOURCE/docs/architecture.md"
}

files_outside() {
    grep -rlE -- "$2" "$src" | grep -v "^$src/$1/" || true
}

test_every_folder_is_in_the_table() {
    equal "$(documented | awk '{ print $1 }' | sort | xargs)" \
        "$(find "$src" -mindepth 1 -maxdepth 1 -printf '%P\n' | sort | xargs)"
}

test_the_table_runs_one_way() {
    local folder uses used earlier=' '
    while read -r folder uses; do
        for used in $uses; do
            [[ $earlier == *" $used "* ]] || fail "$folder may use $used, which comes after it"
        done
        earlier+="$folder "
    done < <(documented)
}

test_folders_include_only_what_the_table_allows() {
    local folder uses used
    while read -r folder uses; do
        [[ -d $src/$folder ]] || fail "there is no src/$folder"
        while read -r used; do
            [[ " base $folder $uses " == *" $used "* ]] || fail "src/$folder includes from $used"
        done < <(grep -rhoP '^#include "\K[^/"]+(?=/)' "$src/$folder" | sort -u)
    done < <(documented)
    [[ -n $(documented) ]] || fail 'the table has no rows'
}

test_only_the_command_line_prints_or_exits() {
    equal "$(files_outside cli '(^| |\))(printf|fprintf|puts|fputs|putchar|perror|exit)\(')" ''
}

test_only_base_calls_the_operating_system() {
    equal "$(files_outside base '#include <(unistd|fcntl|pthread|signal|dirent|time|sys/.*)\.h>')" ''
}

test_only_the_viewer_uses_cglm() {
    equal "$(files_outside viewer '#include <cglm')" ''
}

test_every_header_can_be_included_at_once() {
    (cd "$src" && printf '#include "%s"\n' */*.h) >all.c
    contains all.c 'job/job.h'
    local flags
    read -ra flags < <(pkg-config --cflags stb)
    cc -fsyntax-only -Werror -D_GNU_SOURCE -I"$src" -I"$VOLBAKE_SOURCE/include" \
        -I"$(dirname "$VOLBAKE")/glad/include" "${flags[@]}" all.c
}

run_tests "$@"
