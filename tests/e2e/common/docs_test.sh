#!/bin/sh
# The commands that the documents show do work.
. "$ROOT/tests/e2e/lib.sh"

# Runs a document's sh blocks as one script. Nobody is here to play, so a game just runs for a while.
follows() {
    awk '/^```/ { inside = $0 == "```sh"; next } inside' "$ROOT/$1" |
        sed -E '/^player (run|test|check) /!s/^player /player run --for 2s /' >commands.sh
    exits 0 sh -e commands.sh
}

readme() {
    ln -s "$ROOT/samples" samples
    follows README.md
    contains out 'TWICE 42'
    holds err </dev/null
}
check "the README's commands" readme

guide() {
    follows docs/proofreading.md
    contains out '1 passed, 0 failed'
    grep '^page.txt:' "$ROOT/docs/proofreading.md" | while read -r shown; do contains err "$shown"; done
}
check "the guide from a page to a tape" guide

originals() {
    need_shared
    cp "$ROOT"/samples/originals/*.errata "$SHARED"/articles/*.txt .
    follows samples/originals/README.md
    contains out 'ACR; DN?'
}
check "the commands that build the published games" originals

folders() {
    (cd "$ROOT" && find common zx80tok zxtap actionc atrtool player -type d -path '*/*') >folders
    while read -r folder; do
        contains "$ROOT/docs/architecture.md" "${folder##*/}/\`"
    done <folders
}
check "the page on the architecture names every folder" folders

links() {
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        grep -o '\]([a-z][^):#]*[)#]' "$page" | sed 's/^](//; s/.$//' >targets
        while read -r target; do
            case $target in
            *.* | */*) [ -e "$(dirname "$page")/$target" ] || fail "$page links to $target" ;;
            esac
        done <targets
    done
}
check "every link leads somewhere" links
