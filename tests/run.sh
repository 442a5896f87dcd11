#!/bin/sh
# run.sh BUILD TEST...: runs cmocka programs and end-to-end scripts side by side, shows what
# failed, and closes with the totals. Both kinds report in TAP.
set -u

if [ "$1" = --one ]; then
    log=$LOGS/$(echo "$2" | tr ./ __).log
    "$2" >"$log" 2>&1 </dev/null
    status=$?
    # cmocka marks a skipped test "not ok N # SKIP".
    has_failed() { grep '^not ok' "$log" | grep -qv '# SKIP'; }
    # It announces its count first, so a program that exits in mid-run has reported too few.
    planned=$(sed -n 's/^1\.\.//p' "$log" | awk '{ sum += $1 } END { print sum + 0 }')
    reported=$(grep -c -e '^ok' -e '^not ok' "$log")
    if [ $status -ne 0 ] && ! has_failed; then
        printf '\nnot ok - %s ended with status %d\n' "$2" $status >>"$log"
    elif [ "$reported" -eq 0 ] || [ "$reported" -lt "$planned" ]; then
        printf '\nnot ok - %s stopped after %d tests\n' "$2" "$reported" >>"$log"
    fi
    if has_failed; then
        printf 'FAIL %s\n%s\n' "$2" "$(grep -v -e '^ok' -e '# SKIP' "$log" | sed 's/^/    /')"
    else
        echo "ok   $2"
    fi
    exit 0
fi

ROOT=$(cd "$(dirname "$0")/.." && pwd)
BUILD=$(cd "$1" && pwd)
SHARED=${SHARED:-$ROOT/../shared}
LOGS=$BUILD/test-logs
PATH=$BUILD/bin:$PATH
export ROOT BUILD SHARED LOGS PATH CMOCKA_MESSAGE_OUTPUT=TAP
# A sanitizer's exit must not pass for one of the tools' own statuses.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
# A test that runs make must not look for the job server of the make that ran it.
unset MAKEFLAGS MFLAGS MAKELEVEL
shift
if [ $# -eq 0 ]; then
    echo "no tests found" >&2
    exit 2
fi

rm -rf "$LOGS"
mkdir -p "$LOGS"
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || getconf NPROCESSORS_ONLN || echo 1)}
printf '%s\n' "$@" | xargs -n 1 -P "$jobs" "$0" --one
cat "$LOGS"/*.log | awk '
    /^(not )?ok.*# SKIP/ { skipped++; next }
    /^ok/ { passed++ }
    /^not ok/ { failed++ }
    END {
        printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit failed > 0
    }'
