# Reads a transcription and then scanlist's listing, and prints: the lines; those read exactly; the
# right ones in doubt; the wrong lines; and the wrong ones in doubt. Blanks count only in strings.
function squeezed(line,    parts, count, i, text) {
    count = split(line, parts, "\"")
    for (i = 1; i <= count; i++) {
        if (i % 2 == 1)
            gsub(/ /, "", parts[i])
        text = text parts[i] "\""
    }
    return text
}
NR == FNR && /^# apart/ { is_apart = 1 }
NR == FNR { if (!is_apart && /[^ ]/ && !/^#/) { wanted[squeezed($0)]++; lines++ }; next }
/^#!doubt/ { doubt = 1 }
/^#/ { next }
{
    if (wanted[squeezed($0)]-- > 0) { right++; needless += doubt } else { wrong++; caught += doubt }
    doubt = 0
}
END { print lines + 0, right + 0, needless + 0, wrong + 0, caught + 0 }
