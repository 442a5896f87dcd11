#!/bin/sh
# What every builder has in common: safe writes, depfiles and standard streams.
. "$ROOT/tests/e2e/lib.sh"

source_for() {
    if [ "$1" = actionc ]; then
        echo 'PROC Main() PrintE("HI") RETURN'
    else
        echo '10 PRINT "HI"'
    fi
}

conventions() {
    source_for "$1" >'my game.txt'
    printf -- '- HI\n+ HO\n' >fix.errata
    exits 0 "$1" 'my game.txt' --errata fix.errata -o "out$2" -MF out.d -MP
    cat out err >said
    holds said </dev/null
    printf 'out%s: my\\ game.txt fix.errata\nfix.errata:\n' "$2" | holds out.d

    exits 0 "$1" --check 'my game.txt'
    absent "my game$2"
    exits 0 "$1" 'my game.txt'
    [ -s "my game$2" ]
    source_for "$1" | exits 0 "$1" - -o -
    [ -s out ]

    exits 0 "$1" --version
    contains out "$1"
    exits 0 "$1" --help
    [ "$(wc -l <out)" -le 30 ]
    exits 2 "$1" --no-such-flag x
    exits 2 "$1"
    exits 3 "$1" missing.txt
}

old_output_survives() {
    source_for "$1" >game.txt
    echo old >"game$2"
    echo '10 ) (' >bad.txt
    exits 1 "$1" bad.txt -o "game$2" --diagnostics=json
    contains err '"file":"bad.txt","line":1,'
    # A limit on the size of files stands in for a full disk.
    status=0
    (ulimit -f 0 && exec "$1" game.txt 2>/dev/null) || status=$?
    [ "$status" -eq 3 ]
    echo old | holds "game$2"
    [ -z "$(find . -name '*.tmp')" ]

    exits 2 "$1" game.txt -o game.txt
    source_for "$1" | holds game.txt
    exits 3 "$1" game.txt -o no/such/folder
}

for tool in zx80tok:.o zxtap:.tap actionc:.xex; do
    check "${tool%:*} keeps the conventions" conventions "${tool%:*}" "${tool#*:}"
    check "${tool%:*} leaves the old output whole" old_output_survives "${tool%:*}" "${tool#*:}"
done
