#!/bin/sh
# run.sh SECONDS SEEDS FOLDER TARGET...: fuzzes each target in turn, and prints a row for each.
# FOLDER/NAME/ keeps the corpus, so that the next run goes on from it, and any failing input.
set -eu
seconds=$1
seeds=$2
folder=$3
shift 3

# The short strings in the source that reads this kind of input.
dictionary() {
    find "$1" common/text common/charset common/zx80 -name '*.c' -exec cat {} + |
        LC_ALL=C grep -o '"[]!#$&-[^-~][] !#$&-[^-~]\{0,14\}"' | sort -u
}

# Both this and -entropic=0 are for speed. Give the target a failing input for the full report.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=16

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
    *listing | *article | errata | manifest) dictionary "$part" ;;
    *) dictionary common/media ;;
    esac >"$here/dictionary"

    # shellcheck disable=SC2086 # FUZZ_FLAGS is a list
    "$target" -max_total_time="$seconds" -max_len=2048 -timeout=60 -entropic=0 \
        -dict="$here/dictionary" -artifact_prefix="$here/" -print_final_stats=1 \
        ${FUZZ_FLAGS:-} "$here/corpus" "$seeds/$name" ${cases:+"$cases"} >"$here/log" 2>&1 || {
        status=1
        grep -e '^SUMMARY' -e '^broken property' -e 'Test unit written' "$here/log" || :
    }
    awk -v name="$name" '
        $3 == "cov:" { if ($4 > edges) grew = substr($1, 2); edges = $4 }
        /^stat::number_of_executed_units/ { runs = $2 }
        END { printf "%s: %d runs, %d edges, the last new one at run %d\n", name, runs, edges, grew }
    ' "$here/log"
done
exit $status
