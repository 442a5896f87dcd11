#!/bin/sh
# run.sh BUILD TEST...: runs cmocka programs and end-to-end scripts side by side, shows what
# failed, and closes with the totals. Both kinds report in TAP.
set -u

if [ "$1" = --one ]; then
    log=$LOGS/$(echo "$2" | tr / _).log
    "$2" >"$log" 2>&1 </dev/null
    status=$?
    if [ $status -ne 0 ] && ! grep -q '^not ok' "$log"; then
        echo "not ok - $2 ended with status $status" >>"$log"
    elif ! grep -q -e '^ok' -e '^not ok' "$log"; then
        echo "not ok - $2 ran no test" >>"$log"
    fi
    # cmocka marks a skipped test "not ok N # SKIP".
    if grep '^not ok' "$log" | grep -qv '# SKIP'; then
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
