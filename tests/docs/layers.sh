#!/usr/bin/env bash
# Holds the tree in the current folder to docs/architecture.md. Prints each breach, and fails if there is one.
set -euo pipefail
MOST_MODULES=21

# Lines of "FILE HEADER", both as paths from the root.
includes() {
    grep -rE --include='*.[ch]' --include='*.cpp' '^#include "' src reference |
        sed -E 's|:#include "([^"]*)".*| src/\1|; s# src/(reference|kernels)/# \1/#'
}

wrong_layers() {
    includes | awk '
        function layer(path, parts) { split(path, parts, "/"); return parts[1] == "src" ? "src/" parts[2] : parts[1] }
        NR == FNR {
            if (/^## /) in_table = /^## Layers/
            if (in_table && split($0, cells, "|") > 2)
                for (n = split(cells[2], names, "`") - 1; n > 1; n -= 2) row[names[n]] = FNR
            next
        }
        !(layer($1) in row) { print $1 ": its folder is in no layer"; next }
        layer($1) != layer($2) && !(row[layer($2)] > row[layer($1)]) { print $1 ": " $2 " is in no lower layer" }
    ' docs/architecture.md -
}

crowded_folders() {
    find src reference kernels -name '*.[ch]' -o -name '*.cl' | sed -E 's/\.[a-z]+$//' | sort -u | xargs -n 99 dirname |
        sort | uniq -c | awk -v most=$MOST_MODULES '$1 > most { print $2 ": " $1 " modules" }'
}

breaches=$(
    wrong_layers
    crowded_folders
    includes | { tsort 2>&1 >/dev/null || true; }
    grep -rlE --include='*.[ch]' 'box(\.|->)edge\b' src reference | grep -v '^src/core/box\.' |
        sed 's/$/: reads the edges of a box/' || true
)
[[ -z $breaches ]] || { echo "$breaches" && exit 1; }
