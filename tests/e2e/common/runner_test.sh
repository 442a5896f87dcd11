#!/bin/sh
# tests/run.sh itself: a test program that goes wrong in any way must not pass.
. "$ROOT/tests/e2e/lib.sh"

# gives STATUS TOTALS SCRIPT
gives() {
    printf '#!/bin/sh\n%s\n' "$3" >program
    chmod +x program
    exits "$1" "$ROOT/tests/run.sh" . ./program
    contains out "$2"
    [ "$1" -eq 0 ] || contains out 'FAIL ./program'
}
check "a pass and a skip" gives 0 '1 passed, 0 failed, 1 skipped' 'echo 1..2; echo ok 1; echo "not ok 2 # SKIP"'
check "a failure" gives 1 '0 passed, 1 failed' 'echo not ok 1; exit 1'
check "a crash after a skip" gives 1 '0 passed, 1 failed, 1 skipped' 'echo "not ok 1 # SKIP"; kill -9 $$'
check "a crash in mid-row" gives 1 '1 passed, 1 failed' 'echo ok 1; printf working; exit 99'
check "an exit before the last test" gives 1 '1 passed, 1 failed' 'echo 1..2; echo ok 1'
check "no test at all" gives 1 '0 passed, 1 failed' true
