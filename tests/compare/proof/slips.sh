#!/bin/sh
# slips.sh TOOL FOLDER [ROUNDS [code|strings]]: puts one slip of each kind into each listing of the
# folder that builds. Counts the slips that get a new message in their own row, those for which
# --suggest has a ready entry, and those that it mends to the same bytes. The last row weighs each slip by the number of places
# where its kind could have fallen. Misses go to standard error. Needs `make build/tests/slip`.
set -eu
tool=$1
folder=$2
rounds=${3:-1}
where=${4:-code}
slip=$(dirname "$0")/../../../build/tests/slip
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
language=basic
[ "${tool##*/}" != actionc ] || language=action

# The messages in one row of a log, without their columns, which a slip may move.
messages() {
    sed -n "s/^<stdin>:$2:[0-9]*://p" "$scratch/$1"
}

try_slip() {
    made=$("$slip" $language "$where" "$seed" "$1" <"$listing" 2>&1 >"$scratch/slipped") || return 0
    row=${made% *}
    "$tool" - -o "$scratch/got" --suggest "$scratch/errata" <"$scratch/slipped" 2>"$scratch/after" || true
    pointed=0 ready=0 mended=0
    if [ -n "$(messages after "$row")" ] && [ "$(messages after "$row")" != "$(messages before "$row")" ]; then
        pointed=1
        if grep -a -q '^+' "$scratch/errata"; then ready=1; fi
        if [ $ready = 1 ] && "$tool" - -o "$scratch/got" --errata "$scratch/errata" <"$scratch/slipped" 2>/dev/null &&
            cmp -s "$scratch/want" "$scratch/got"; then
            mended=1
        fi
    fi
    [ $mended = 1 ] || echo "$1 pointed=$pointed ready=$ready $listing:$row seed=$seed" >&2
    echo "$1 $pointed $mended ${made#* } $ready"
}

seed=0
for listing in "$folder"/*; do
    "$tool" - -o "$scratch/want" --suggest "$scratch/errata" <"$listing" 2>"$scratch/before" || continue
    # Entries that the program gets as it is are counted by untouched.sh.
    ! grep -a -q '^+' "$scratch/errata" || continue
    for _ in $(seq "$rounds"); do
        # shellcheck disable=SC2016 # $S is a kind of slip
        for kind in 0O O0 1l 1I l1 I1 5S S5 8B B8 ';:' ':;' '(' ')' '"' '$S' '$#' '$t' '0@' '*#' ';3'; do
            seed=$((seed + 1))
            try_slip "$kind"
        done
    done
done | awk '
    function add(kind) { count[kind]++; pointed[kind] += $2; mended[kind] += $3; ready[kind] += $5 }
    !($1 in count) { kinds[++n] = $1 }
    { add($1); add("all"); places += $4; found += $2 * $4 }
    END {
        kinds[++n] = "all"
        for (i = 1; i <= n; i++) {
            k = kinds[i]
            printf "%-3s %5d slips, %5.1f%% pointed at, %5.1f%% mended; %d of %d ready cures are right\n",
                k, count[k], 100 * pointed[k] / count[k], 100 * mended[k] / count[k], mended[k], ready[k]
        }
        printf "by place: %.1f%% pointed at\n", 100 * found / places
    }'
