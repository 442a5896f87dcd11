# shellcheck shell=sh
# Shared by the end-to-end tests. tests/run.sh sets ROOT, BUILD and SHARED, and puts the
# programs on PATH. A test file sources this, defines functions, and names each with `check`.

# shellcheck disable=SC2034 # the test files use it
MEASURED=$ROOT/tests/measured
SKIP_STATUS=77
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

# check NAME FUNCTION [ARGUMENT]...: one test, in an empty folder; any failing command fails it.
check() {
    check_name=$1
    shift
    rm -rf "$SCRATCH/case"
    mkdir "$SCRATCH/case"
    (
        set -e
        cd "$SCRATCH/case"
        "$@"
    ) >"$SCRATCH/log" 2>&1
    case $? in
    0) echo "ok - $check_name" ;;
    "$SKIP_STATUS") echo "ok - $check_name # SKIP $(tail -n 1 "$SCRATCH/log")" ;;
    *)
        echo "not ok - $check_name"
        head -n 60 "$SCRATCH/log" | sed 's/^/# /'
        ;;
    esac
}

fail() {
    echo "$*"
    exit 1
}

skip() {
    echo "$*"
    exit "$SKIP_STATUS"
}

# For other people's material, such as published articles, which the project may not hold.
need_shared() {
    [ -d "$SHARED" ] || skip "the reference folder is not there"
}

need_command() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# exits STATUS COMMAND...: runs it, leaving its output in the files `out` and `err`.
exits() {
    exits_wanted=$1
    shift
    exits_got=0
    "$@" >out 2>err || exits_got=$?
    [ "$exits_got" -eq "$exits_wanted" ] ||
        fail "status $exits_got, not $exits_wanted, from: $*
$(cat out err)"
}

contains() {
    grep -qF -e "$2" "$1" || fail "$1 lacks '$2':
$(cat "$1")"
}

lacks() {
    [ -f "$1" ] || fail "there is no $1"
    if grep -qF -e "$2" "$1"; then
        fail "$1 holds '$2':
$(cat "$1")"
    fi
}

# holds FILE: the file is exactly standard input.
holds() {
    diff -u - "$1"
}

absent() {
    [ ! -e "$1" ] || fail "$1 should not exist"
}

# bytes HEX...: prints them. One argument may hold several.
bytes() {
    # shellcheck disable=SC2048 # split at spaces
    for bytes_hex in $*; do
        printf '%b' "\\0$(printf %o "0x$bytes_hex")"
    done
}
