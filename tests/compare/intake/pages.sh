#!/bin/sh
# pages.sh PAGE.htm...: counts the <pre> blocks with Spectrum BASIC in them that --pick cuts out
# exactly: each of their lines is in a listing that holds nothing from outside the block, and no
# caption. Blanks do not count. The others go to standard error.
set -eu
for page; do
    pick=1
    while listing=$(zxtap --clean --pick $pick "$page" 2>/dev/null) || [ -n "$listing" ]; do
        printf 'PICK %s\n' "$(printf '%s' "$listing" | tr -d ' \n')"
        pick=$((pick + 1))
    done
    tr -d '\r' <"$page" | sed 's/^/TEXT /'
    printf '\nPAGE %s\n' "$page"
done | LC_ALL=C awk '
    function plain(text) {
        gsub(/<\/?[a-zA-Z][^>]*>| |\.\.\.\.\.\.+/, "", text)
        gsub(/&quot;/, "\"", text); gsub(/&lt;/, "<", text); gsub(/&gt;/, ">", text); gsub(/&amp;/, "\\&", text)
        return text
    }
    function judge(block, page, rows, count, own, i, lines, lost) {
        count = split(block, rows, "\n")
        gsub(/\n/, "", block)
        for (i = 1; i <= picks; i++)
            if (index(plain(block), pick[i]) && pick[i] !~ /(Table|Figure)[0-9]/) own = own pick[i]
        for (i = 1; i <= count; i++) {
            if (plain(rows[i]) !~ /^[0-9]+(REM|LET.+=|PRINT|FOR|NEXT|IF|GO|INPUT|POKE|DIM|DATA|CLS|RETURN|STOP|RAND)/) continue
            lines++
            lost += !index(own, plain(rows[i]))
        }
        blocks += lines > 0
        exact += lines > 0 && !lost
        if (lost) print page ": " rows[1] >"/dev/stderr"
    }
    $1 == "PICK" { pick[++picks] = $2 }
    $1 == "TEXT" { text = text substr($0, 6) "\n" }
    $1 == "PAGE" {
        for (n = split(text, parts, /<pre[^>]*>/); n > 1; n--) judge(substr(parts[n], 1, index(parts[n], "</pre>") - 1), $2)
        text = ""
        picks = 0
    }
    END { print exact " of " blocks " blocks are cut exactly" }'
