#!/bin/sh
# The commands, links and paths that the manual shows do work.
# shellcheck disable=SC2016 # the quoted dollars and backquotes are for sed and grep
. "$ROOT/tests/e2e/lib.sh"

# blocks KIND PAGE: the rows of the page's code blocks of one kind.
blocks() {
    awk -v fence='```'"$1" '/^```/ { inside = $0 == fence; next } inside' "$ROOT/$2"
}

# Runs a page's sh blocks as one script, and finds each row of its text blocks in the output. A command
# marked "# fails" must exit with 1. Nobody is here to play, so a game just runs for a while.
follows() {
    blocks sh "$1" | sed -E -e '/^player (run|test|check) /!s/^player (--watch )?/player run --for 2s /' \
        -e 's/(.*)# fails$/status=0; \1|| status=$?; [ $status = 1 ]/' >commands.sh
    exits 0 sh -e commands.sh </dev/null
    cat out err >printed
    blocks text "$1" >shown
    while IFS= read -r row; do contains printed "$row"; done <shown
}

# A reader who follows these pages meets no warning.
follows_cleanly() {
    follows "$1"
    [ -s shown ] || fail "$1 shows no output"
    lacks err warning:
}
check "the README's commands" follows_cleanly README.md
check "the ZX80 tutorial" follows_cleanly docs/tutorial-zx80.md
check "the ZX81 tutorial" follows_cleanly docs/tutorial-zx81.md
check "the Spectrum tutorial" follows_cleanly docs/tutorial-spectrum.md
check "the ACTION! tutorial" follows_cleanly docs/tutorial-action.md
check "the Atari BASIC tutorial" follows_cleanly docs/tutorial-atari-basic.md
check "the example of line codes" follows docs/ataritok.md
check "the guide from a page to a tape" follows docs/proofreading.md

originals() {
    need_shared
    cp "$ROOT"/samples/originals/*.errata "$SHARED"/articles/*.txt .
    follows samples/originals/README.md
    contains out 'ACR; DN?'
}
check "the commands that build the published games" originals

folders() {
    (cd "$ROOT" && find common zx80tok zxtap actionc ataritok atrtool player -type d -path '*/*') >folders
    while read -r folder; do
        contains "$ROOT/docs/architecture.md" "${folder##*/}/\`"
    done <folders
}
check "the page on the architecture names every folder" folders

# The anchors that GitHub makes of a page's headings.
anchors() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9\n-'
}

links() {
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        grep -o '\]([a-z#][^):]*)' "$page" | sed 's/^](//; s/)$//' >links
        while IFS='#' read -r file anchor; do
            target=$page
            [ -z "$file" ] || target=$(dirname "$page")/$file
            [ -e "$target" ] || fail "$page links to $file"
            [ -z "$anchor" ] || anchors "$target" | grep -qx -e "$anchor" ||
                fail "$page links to $file#$anchor"
        done <links
    done
}
check "every link leads to a page and a heading" links

paths() {
    grep -ohE '`(common|zx80tok|zxtap|actionc|atrtool|player|tests|mk)/[a-z0-9_/.]*`' \
        "$ROOT"/README.md "$ROOT"/docs/*.md | tr -d '`' | sort -u >paths
    [ -s paths ] || fail "no path was found"
    while read -r path; do
        [ -e "$ROOT/$path" ] || fail "the manual names $path"
    done <paths
}
check "every path that the manual names is in the source" paths
