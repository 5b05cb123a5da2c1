#!/bin/bash
# Prints a page of the manual with the text between each `<!-- generated: WHAT -->` and
# `<!-- end -->` taken afresh from the program.
# Usage: tools/docs-tables.sh VOLBAKE PAGE
# shellcheck disable=SC2016 # the backquotes are Markdown's
set -euo pipefail
volbake=$1 page=$2

# table HEADING: turns the indented lines of `volbake functions` into rows.
table() {
    local rows
    rows=$(sed -zE 's/\n {28}/  /g' | sed -nE 's/\|/\\|/g; s/^  ((\S+ )*\S+) *(.*)/| `\1` | \3 |/p')
    [[ -z $rows ]] || printf '\n| %s | Meaning |\n|---|---|\n%s\n' "$1" "$rows"
}

arguments_of() {
    "$volbake" functions "$1" | sed '1,/^Arguments/d'
}

# perlin has no arguments of its own.
print_shared-arguments() {
    arguments_of perlin | table 'Argument, with its default first'
}

print_noise() {
    "$volbake" functions "$1" | sed -n '2s/^ *\(.*\)/\n\1./p'
    { grep -vxFf <(arguments_of perlin) <(arguments_of "$1") || true; } |
        table 'Its own argument, with the default first'
}

print_group() {
    "$volbake" functions | sed -n "/^$1/,/^\$/p" | table Name
}

print_preset() {
    "$volbake" presets "$1" | awk '
        sub(/^description: /, "") { description = $0 }
        sub(/^format: /, "") { format = $0 }
        sub(/^frames: /, "") { frames = ", " $0 " frames" }
        sub(/^size: /, "") { gsub(/[][]/, ""); size = gsub(/, /, " × ") ? $0 : $0 "³" }
        /^  [a-z_]+: \{value:/ {
            gsub(/[{}:,]/, "")
            params = params (params ? ", " : " Parameters: ") "`" $1 "` " $3 " (" $5 " to " $7 ")"
        }
        END { printf "\n%s.\n\n%s, `%s`%s.%s%s\n", description, size, format, frames, params, params ? "." : "" }
    '
}

generated=false
while IFS= read -r line; do
    [[ $line != '<!-- end -->' ]] || generated=false
    $generated || printf '%s\n' "$line"
    if [[ $line =~ ^'<!-- generated: '([a-z-]+)' '?(.*)' -->'$ ]]; then
        "print_${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
        echo
        generated=true
    fi
done <"$page"
