#!/bin/sh
# run.sh SECONDS BARREN SEEDS FOLDER TARGET...: fuzzes each target in turn, until BARREN runs in a
# row find no new edge or its SECONDS are up, and prints a row for each.
# FOLDER/NAME/ keeps the corpus, so that the next run goes on from it, and any failing input.
set -eu
seconds=$1
wanted=$2
seeds=$3
folder=$4
shift 4

# The short strings in the source that reads this kind of input.
dictionary() {
    find "$1" common/text common/charset common/zx8* -name '*.c' -exec cat {} + |
        LC_ALL=C grep -o '"[]!#$&-[^-~][] !#$&-[^-~]\{0,14\}"' | sort -u
}

# For speed. Give the target a failing input for the full report.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=16

# round SECONDS RUNS: keeping only inputs with a new edge, and favouring the quick ones, gives many
# times as many runs. FUZZ_FLAGS=-use_counters=1 keeps those with a new number of passes too.
round() {
    # shellcheck disable=SC2086 # FUZZ_FLAGS is a list
    "$target" -max_total_time="$1" -runs="$2" -max_len=4096 -timeout=60 -reload=0 \
        -use_counters=0 -entropic_scale_per_exec_time=1 -dict="$here/dictionary" \
        -artifact_prefix="$here/" ${FUZZ_FLAGS:-} "$here/corpus" "$seeds/$name" \
        ${cases:+"$cases"} >"$here/log" 2>&1
}

# Adds the last round to the totals. Loading the corpus does not count as runs.
tally() {
    awk -v runs="$runs" -v barren="$barren" '
        $3 != "cov:" { next }
        { run = substr($1, 2) }
        $2 == "INITED" { loaded = run; edges = $4 }
        loaded != "" && $4 > edges { edges = $4; grew = run }
        END { print runs + run - loaded, edges + 0, grew ? run - grew : barren + run - loaded }
    ' "$here/log"
}

status=0
for target; do
    name=$(basename "$target" _fuzz)
    part=$(basename "$(dirname "$target")")
    here=$folder/$name
    cases=tests/fuzz/$part/$name
    [ -d "$cases" ] || cases=
    mkdir -p "$here/corpus"
    case $name in
    script) dictionary player/script ;;
    *listing | *article | errata | manifest | optimiser) dictionary "$part" ;;
    *) dictionary common/media ;;
    esac >"$here/dictionary"

    start=$(date +%s)
    runs=0 edges=0 barren=0 spent=0 failed=
    while [ -z "$failed" ] && [ "$barren" -lt "$wanted" ] && [ "$spent" -lt "$seconds" ]; do
        inputs=$(find "$here/corpus" "$seeds/$name" ${cases:+"$cases"} -type f | wc -l)
        # libFuzzer counts loading as runs, and runs an input twice when it suspects a leak.
        round $((seconds - spent)) $((wanted - barren + 2 * (inputs + 2))) || failed=yes
        read -r runs edges barren <<END
$(tally)
END
        spent=$(($(date +%s) - start))
    done
    if [ -n "$failed" ]; then
        status=1
        grep -a -e '^SUMMARY' -e '^broken property' -e 'Test unit written' "$here/log" || :
    fi
    echo "$name: $runs runs in $spent s, $edges edges, none new in the last $barren runs"
done
exit $status
