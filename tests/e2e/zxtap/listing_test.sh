#!/bin/sh
# shellcheck disable=SC2016 # the dollars are BASIC's
. "$ROOT/tests/e2e/lib.sh"

hex() {
    od -An -v -tx1 "$1" | tr -d ' \n'
}

# same_program [OPTION]...: a.bas, built with the options, is the same program as b.bas.
same_program() {
    exits 0 zxtap "$@" a.bas -o a.tap
    exits 0 zxtap b.bas -o b.tap
    cmp a.tap b.tap
}

builds_a_tape() {
    echo '10 PRINT 1' >one.bas
    exits 0 zxtap --name one --autostart 10 one.bas
    holds out </dev/null
    holds err </dev/null
    [ "$(hex one.tap)" = 130000006f6e65202020202020200d000a000d004e0f00ff000a0900f5310e00000100000d3a ] ||
        fail "$(hex one.tap)"
}
check "a listing becomes a tape, in silence" builds_a_tape

measured_cases() {
    for listing in "$MEASURED"/spectrum/cases/*.bas; do
        machine=48k
        [ "${listing##*/}" != ts-onerr-reset.bas ] || machine=ts2068
        exits 0 zxtap --machine $machine -r "$listing" -o case.bin
        [ "$(hex case.bin)" = "$(tr -d ' \n' <"${listing%.bas}.hex")" ] || fail "$listing"
    done
}
check "the measured cases give their bytes" measured_cases

reports_all_errors() {
    printf '10 PR1NT "a"\n20 LET a="x": GO TO 1O\n30 STOP\n' >bad.bas
    echo old >bad.tap
    exits 1 zxtap bad.bas
    holds err <<'END'
bad.bas:1:4: error: expected a statement, not 'PR1NT'
    1 | 10 PR1NT "a"
      |    ^~~~~
bad.bas:1:6: note: this 'PR1NT' may be a slip for 'PRINT'
    1 | 10 PR1NT "a"
      |      ^
bad.bas:2:10: error: expected a number, not a string
    2 | 20 LET a="x": GO TO 1O
      |          ^~~
bad.bas:2:22: error: expected ':' or the end of the line, not 'O'
    2 | 20 LET a="x": GO TO 1O
      |                      ^
END
    echo old | holds bad.tap
}
check "one run reports every error, and leaves the old tape" reports_all_errors

# warns NAME TEXT LISTING-ROW...
warns() {
    name=$1 text=$2
    shift 2
    printf '%s\n' "$@" >w.bas
    exits 0 zxtap w.bas
    contains err "$text [-W$name]"
    exits 1 zxtap -Werror w.bas
    exits 0 zxtap -Werror "-Wno-$name" w.bas
}
check "-Wline-order" warns line-order "line 10 comes after line 20; it is stored in its place by number" \
    '20 STOP' '10 CLS'
check "-Wrepeated-line" warns repeated-line "line 10 is given again, and this replaces the earlier one" \
    '10 STOP' '10 CLS'
check "-Wempty-line" warns empty-line "a number alone stores no line" '5' '10 CLS'
check "-Wpacked-keyword" warns packed-keyword "nothing assigns to 'COST', so a keyword is read out of it" \
    '10 LET T=1: PRINT COST'
check "-Wreplaced-character" warns replaced-character \
    "the Spectrum lacks this character, so the remark gets '-'" '10 REM a–b'
check "-Wunchecked-line" warns unchecked-line "the editor takes only lines 1 to 9999" '0 REM mine'
check "-Wnotation" warns notation "both are read, and --notation basin or plain settles it" \
    '10 PRINT "\{i2}\{16}\{2}"'

sorts_lines() {
    printf '30 STOP\n10 CLS\n20 NEW\n10 RUN\n' >a.bas
    printf '10 RUN\n20 NEW\n30 STOP\n' >b.bas
    same_program
}
check "lines are stored as if they had been typed in" sorts_lines

wrapped_rows() {
    printf '10 PRINT "a long string that goe\ns on";: LET score=score+1000+200\n39\n20 STOP\n' >a.bas
    printf '10 PRINT "a long string that goes on";: LET score=score+1000+20039\n20 STOP\n' >b.bas
    same_program
}
check "wrapped rows are joined" wrapped_rows

basin_errata() {
    printf '10 PRINT "a\\\n     b": PRINT 2\n' >a.bas
    printf -- '- a     b": PRINT 2\n+ ab": PRINT 3\n' >with.errata
    printf -- '- ab": PRINT 2\n+ ab": PRINT 3\n' >without.errata
    for errata in with without; do
        exits 0 zxtap --notation basin --errata $errata.errata --clean a.bas
        echo '10 PRINT "ab": PRINT 3' | holds out
    done
}
check "errata may quote BASin's joined rows with their indents or without" basin_errata

cut_escape() {
    printf '10 PRINT "a string, and then a \\\n{FLASH 1}code"\n' >a.bas
    printf '%s\n' '10 PRINT "a string, and then a \{FLASH 1}code"' >b.bas
    same_program
}
check "an escape cut after its backslash is whole again" cut_escape

like_zmakebas() {
    need_command zmakebas
    cat >z.bas <<'END'
# a comment
@top:
print "\a\::\*`\\\{16}\{0x2}\@ at @sub ";bin 0x1F: \
  gosub @sub
if inkey$<>"" then goto @top
@sub: randomise usr 32768: return
END
    for flags in "-l" "-l -s 100 -i 5 -a @sub -n morethantenletters" "-l -r"; do
        # shellcheck disable=SC2086 # several flags
        zmakebas $flags -o theirs z.bas && zxtap $flags -o ours <z.bas
        cmp theirs ours
    done
}
check "zmakebas's listings and flags give zmakebas's bytes" like_zmakebas

labels() {
    printf '@a: GO TO @b-c\n9000+5 REM\n@b-c\nRESTORE @a+1\n' >a.bas
    printf '10 GO TO 9005\n9000 REM\n9005 RESTORE 10+1\n' >b.bas
    same_program
    printf '10 GO TO @end\n@end:\n9000 REM @end\n' >a.bas
    printf '10 GO TO 9000\n9000 REM @end\n' >b.bas
    same_program
    printf '@a: CLS\n@a: CLS\n' >twice.bas
    exits 1 zxtap twice.bas
    contains err "twice.bas:2:2: error: the label '@a' is defined twice"
}
check "labels work with line numbers and without" labels

trailing_comments() {
    printf '#!machine 128k  # for PLAY\n@a: # the tune\n10 PLAY "c": GO TO @a\n#!junk 80 # why\n' >a.bas
    printf '#!machine 128k\n10 PLAY "c": GO TO 10\n#!junk 80\n' >b.bas
    same_program
}
check "a comment may follow a label, a setting or hex digits" trailing_comments

bas2tap_notation() {
    printf '10 PRINT "{INK 2}{A}{7F}{-1}{+8}{(C)}{AT 1,2}\\\t{x}"\n' >a.bas
    printf '%s\n' '#!notation plain' '10 PRINT "\{16}\{2}\a©▝█©\{22}\{1}\{2}\\\{6}{x}"' >b.bas
    same_program
    echo '10 PRINT "{A}"' >a.bas
    printf '%s\n' '10 PRINT "\a"' >b.bas
    same_program --notation bas2tap
}
check "bas2tap's notation is recognised, or chosen" bas2tap_notation

basin_notation() {
    cat >a.bas <<'END'
Check 0123ABCD
Auto 10
Var b: Num = 3
Var m: NumArray(2) = 1, 2
  10 PRINT "\{i2vi}\#065\`\a":\
     REM one \
     two
  20 PLAY "c"
END
    cat >b.bas <<'END'
#!autostart 10
#!machine 128k
10 PRINT "\{INK 2}\{INVERSE 1}A£\a": REM one two
20 PLAY "c"
#!var b=3
#!var m(2)=1,2
END
    same_program
    exits 0 zxtap --clean a.bas
    contains out ':REM one two'
    exits 1 zxtap --notation plain a.bas
    contains err "a.bas:1:1: error: this row is BASin's"
}
check "BASin's notation is recognised" basin_notation

lenient() {
    echo '10 load *"m";1;"game"' >a.bas
    printf '%s\n' '10 \{UNCHECKED}\{239}*"m";\{49}\{14}\{0}\{0}\{1}\{0}\{0};"game"' >b.bas
    exits 1 zxtap a.bas
    contains err "--lenient stores it"
    same_program --lenient
}
check "--lenient stores an add-on's syntax" lenient

# fits MACHINE BYTES
fits() {
    awk -v n="$2" 'BEGIN { printf "1 REM "; while (n-- > 6) printf "x"; print "" }' >big.bas
    exits 0 zxtap --machine "$1" big.bas
    sed 's/$/x/' big.bas >bigger.bas
    exits 1 zxtap --machine "$1" bigger.bas
    contains err "it takes $(($2 + 1)) bytes, and the $1 has room for $2"
    absent bigger.tap
}
check "a program too big for the 48K is refused with both sizes" fits 48k 41476
check "a program too big for the 2068 is refused with both sizes" fits ts2068 38532

source_map() {
    printf '10 CLS\n20 IF 1 THEN PRINT 1: PRINT nothing\n' >m.bas
    exits 0 zxtap -g m.bas
    exits 1 player run m.tap
    contains err "m.bas:2:23:"
}
check "-g takes a run-time error back to its statement" source_map

bad_usage() {
    echo '10 STOP' >a.bas
    exits 2 zxtap
    exits 2 zxtap --list --info a.bas
    exits 2 zxtap --name elevenchars a.bas
    exits 2 zxtap --autostart 10000 a.bas
    exits 2 zxtap --code a.bas a.bas
    exits 3 zxtap missing.bas
    : >empty.bas
    exits 1 zxtap empty.bas
    exits 0 zxtap --check a.bas
    absent a.tap
}
check "bad usage, a missing file and --check write nothing" bad_usage

lines_0() {
    printf '0 BORDER 0\n0 CLS\n0 PRINT 1\n' >loader.bas
    exits 0 zxtap loader.bas
    contains err "[-Wunchecked-line]"
    zxtap --list loader.tap | grep '^0' | holds loader.bas
    printf '0 PRINT 1\n20 STOP\n' >slip.bas
    exits 1 zxtap slip.bas
    contains err "slip.bas:1:1: error: line numbers run from 1 to 9999"
}
check "a loader of several lines 0 builds, but one such line is a slip" lines_0

basin_cut_escape() {
    long=$(printf '%40s' '' | tr ' ' x)
    printf '10 PRINT "aaaaaaaaaaaaaaaaaaaaa\\ :%s"\n20 REM %s\n30 REM %s\n' "$long" "$long" "$long" |
        fold -w 32 | zxtap --notation basin -o cut.tap
    zxtap --list cut.tap >listing
    contains listing "a▐x"
}
check "BASin's rule for indents spares an escape that print has cut" basin_cut_escape
