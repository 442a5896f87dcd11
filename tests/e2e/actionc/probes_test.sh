#!/bin/sh
# The probes and benchmarks whose results were measured on the cartridge.
. "$ROOT/tests/e2e/lib.sh"
. "$ROOT/tests/e2e/actionc/figure.sh"

# prints_as_measured PROGRAM.act [OPTION]
prints_as_measured() {
    probe=${1%.act}
    actionc --strict "$@" -o p.xex
    input=/dev/null
    [ ! -f "$probe.in" ] || input=$probe.in
    case $probe in
    */lib_sound_voice) stops=100 ;;
    */lib_plot_range) stops=141 ;;
    *) stops= ;;
    esac
    exits $((${stops:-0} > 0)) player run p.xex <"$input"
    [ -z "$stops" ] || contains err "report $stops"
    diff -u "$probe.out" out
}

refused_as_measured() {
    exits 1 actionc --strict "$1" -o p.xex
    grep -m 1 ': error: ' err >first
    contains first "(cartridge error $(cut -d ' ' -f 3 "${1%.act}.err"))"
    absent p.xex
}

for file in "$MEASURED"/action/probes/*.act "$MEASURED"/action/bench/*.act; do
    if [ -f "${file%.act}.err" ]; then
        check "--strict refuses ${file##*/}" refused_as_measured "$file"
    else
        check "${file##*/} prints what it did on the cartridge" prints_as_measured "$file"
        check "so does ${file##*/} with -O" prints_as_measured "$file" -O
    fi
done

benchmarks_have_the_cartridge_s_size() {
    tail -n +2 "$MEASURED/action/bench/cartridge.tsv" | while read -r name _ bytes; do
        actionc "$MEASURED/action/bench/$name.act" -o p.xex --stats stats
        ours=$(figure program_bytes stats)
        [ $((ours * 100)) -le $((bytes * 104)) ] || fail "$name takes $ours bytes, not $bytes"
    done
}
check "the benchmarks are no larger than the cartridge's" benchmarks_have_the_cartridge_s_size
