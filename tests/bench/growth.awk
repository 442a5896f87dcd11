# From a race of two, the second on ten times the input.
NR == 1 { ms = $1; kb = $2 }
NR == 2 {
    printf "%s, ten times the input: %.2f ms and %.1f MB, from %.2f ms and %.1f MB; ",
        what, $1, $2 / 1024, ms, kb / 1024
    printf "%.1f and %.1f times; target at most 10\n", $1 / ms, $2 / kb
}
