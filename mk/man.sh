#!/bin/sh
# man.sh NAME.SECTION VERSION TOOL... <PAGE.md: prints a page of docs/ as a manual page.
# lowdown converts it. The seds only adapt a web page's habits to those of a manual.
set -eu
name=${1%.*} section=${1##*.} version=$2
shift 2
tools=$(echo "$*" | tr ' ' '|')
date=2027-01-02

# The title becomes the NAME section, and a link to another page becomes its name in the manual.
# A tool's page has its own headings for the synopsis and the description.
markdown=$(sed -E -e "1s/^# ([^:]*: )?/# NAME\\
\\
$name - /" -e "1{$([ "$section" = 1 ] || printf 's/$/\\\n\\\n# DESCRIPTION/;')}" \
    -e '/^## /y/abcdefghijklmnopqrstuvwxyz/ABCDEFGHIJKLMNOPQRSTUVWXYZ/' -e 's/^#(##?) /\1 /' \
    -e "s/\\[\`?($tools)\`?\\]\\(\\1\\.md[^)]*\\)/**\\1**(1)/g" \
    -e "s/\\[([^]]*)\\]\\(($tools)\\.md[^)]*\\)/\\1 (see **\\2**(1))/g" \
    -e 's/\[([a-z0-9-]+)\]\(\1\.md[^)]*\)/**typein-\1**(7)/g' \
    -e 's/\[([^]]*)\]\(([a-z0-9-]+)\.md[^)]*\)/\1 (see **typein-\2**(7))/g' \
    -e 's/\[([^]]*)\]\([#.][^)]*\)/\1/g' -e 's/typein-typein/typein/g')

roff=$(printf '%s\n' "$markdown" | lowdown -s -Tman --out-no-smarty --parse-no-metadata \
    --parse-no-super -M "title=$(echo "$name" | tr '[:lower:]' '[:upper:]')" \
    -M "section=$section" -M "date=$date" -M "source=typein $version")

# A terminal has no fixed-width font to tell code by, so code is bold. Options keep their ASCII
# hyphens and stay whole. The last column of a table takes the width that is left. A heading needs
# no paragraph mark after it, and mandoc warns of one.
printf '%s\n' "$roff" | sed -E -e 's/\\f(C|\(CR)/\\fB/g' -e '/^\./!s/\\?-/\\-/g' \
    -e 's/^(tab\(.\)) expand/\1/' -e 's/^((l )+l)\.$/\1x./' \
    -e :heading -e '/^\.S[HS]$/{n;n;/^\.[LP]P$/d;b heading' -e '}' -e '/^\.TH /a\
.nr HY 0\
.nh\
.ds AD l\
.ad l'
