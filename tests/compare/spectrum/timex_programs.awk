# Prints a random program for the Timex 2068 for each seed from `first` to `last`. Most of them take
# their own errors with ON ERR, print the report, and go on at the next line.

function upto(count) { return int(rand() * count) }

# One of the choices, which ` sets apart.
function pick(choices,    list) { return list[1 + upto(split(choices, list, "`"))] }

function number(depth,    kind) {
    kind = upto(depth > 2 ? 5 : 12)
    if (kind < 2) return upto(18)
    if (kind == 2) return pick("a`b`c`PI`RND`.5`.1`-1`255`256`65535`65536`1e9`1e-3`2.5")
    if (kind == 3) return pick("FREE`STICK (1,1)`STICK (2,1)`STICK (1,2)`STICK (2,2)`IN 246")
    if (kind == 4) return "PEEK " pick("23613`23614`23627`23635`23653`23688`23689`23734`23735`23738`26690")
    if (kind < 8) return "(" number(depth + 1) pick("+`-`*`/`/`/`^`=`<") number(depth + 1) ")"
    if (kind == 8) return pick("INT`SQR`ABS`SIN`COS`TAN`ATN`LN`EXP`ASN") " " number(depth + 1)
    if (kind == 9) return pick("STICK`ATTR`POINT") " (" number(depth + 1) "," number(depth + 1) ")"
    if (kind == 10) return "FN f(" number(depth + 1) ")"
    return pick("LEN`CODE`VAL") " (" string(depth + 1) ")"
}

function string(depth,    kind) {
    kind = upto(depth > 2 ? 2 : 6)
    if (kind == 0) return pick("a$`\"1.3\"`\"{a}\"`\"2+~\"`\"m w\"`INKEY$")
    if (kind == 1) return "CHR$ " pick("6`8`9`12`13`32`123`124`125`126`127`144`163`226`" 32 + upto(224))
    if (kind == 2) return "STR$ " number(depth + 1)
    if (kind == 3) return "SCREEN$ (" upto(4) "," upto(8) ")"
    return string(depth + 1) "+" string(depth + 1)
}

function line() { return 100 + 10 * upto(LINES) + (upto(8) == 0) }

# A routine of the ROM, called from code at 60000 with A, BC and DE set, which then restores H'L'.
function call(    address) {
    address = pick("16`2214`2282`2361`2431`4656`6024`9790`10259`688`1458`2184`9731`5846")
    return "POKE 60001," (upto(3) + (address == 16) * 64) ": POKE 60003," upto(30) ": POKE 60004," 1 + upto(20) \
           ": POKE 60009," address % 256 ": POKE 60010," int(address / 256) ": RANDOMIZE USR 6e4: RANDOMIZE 7"
}

function statement(    kind) {
    kind = upto(32)
    if (kind < 4) return "PRINT " number(0) pick(";`,`'") string(0) pick(";`")
    if (kind < 7) return "LET " pick("a`b`c") "=" number(0)
    if (kind == 7) return "LET a$=" string(0)
    if (kind < 10) return "SOUND " upto(15) "," number(1) pick("`;" number(2) "," number(1))
    if (kind == 10) return "DELETE " pick(line() "," line() "`" line() "," line() "`," line())
    if (kind == 11) return "RESET " pick("`*`#" number(2))
    if (kind == 12) return "ON ERR " pick("GO TO 9000`GO TO 9000`GO TO 9000`GO TO 9010`GO TO 9020`RESET")
    if (kind == 13) return "IF " number(1) " THEN " statement()
    if (kind == 14) return pick("GO SUB`GO SUB`GO TO") " " pick("8000`8010`" line())
    if (kind == 15) return pick("RETURN`STOP`CLS`RESTORE`READ a`LPRINT a`NEXT i")
    if (kind == 16) return "FOR i=1 TO " upto(4) ": " statement() ": NEXT i"
    if (kind == 17) return "DIM " pick("d(" upto(40) ")`d$(FREE-" 80 + upto(60) "): DIM d$(1)")
    if (kind == 18) return "LIST " pick("8000`9000`" 100 + 10 * (LINES - 3))
    if (kind == 19) return "INPUT " pick("a`a$`\"{\";b`LINE a$`(a);c")
    if (kind == 20) return pick("INK`PAPER`BORDER`OVER`INVERSE`BRIGHT") " " upto(pick("2`11"))
    if (kind == 21) return "PRINT " pick("AT " upto(24) "," upto(33) "`TAB " upto(40) "`#" upto(5)) ";" string(1) ";"
    if (kind == 22) return "PLOT " upto(256) "," upto(180) ": DRAW " upto(40) - 20 "," upto(40) - 20 pick("`," number(2))
    if (kind == 23) return "CIRCLE " 20 + upto(220) "," 20 + upto(140) "," upto(25)
    if (kind == 24) return pick("OPEN #" upto(6) ",\"" pick("s`k`p`d") "\"`CLOSE #" upto(17))
    if (kind == 25) return pick("CAT`FORMAT`MOVE`ERASE") " \"a\",1"
    if (kind == 26) return "SAVE \"x\" CODE 16384,9: " pick("VERIFY`LOAD") " \"x\" CODE " pick("`18432`16384,5")
    if (kind == 27) return pick("PAUSE 2`BEEP .01," upto(75) "`OUT 245," upto(16) "`RANDOMIZE USR 2361: RANDOMIZE 7")
    if (kind == 28) return "CLEAR " pick("`59999`40000`29000") ": GO SUB 8900"
    if (kind == 29) return call()
    return statement() ": " statement()
}

BEGIN {
    LINES = 25
    for (seed = first; seed <= last; seed++) {
        srand(seed)
        print "#!program"
        print "10 DEF FN f(x)=x/3+1: CLEAR 59999: GO SUB 8900: FOR i=6e4 TO 60016: READ n: POKE i,n: NEXT i"
        print "20 DATA 62,0,1,0,0,17,1,1,205,0,0,217,33,22,43,217,201"
        print upto(6) ? "30 ON ERR GO TO 9000" : "30 REM " seed
        for (i = 0; i < LINES; i++)
            print 100 + 10 * i, statement()
        print "7000 ON ERR RESET : STOP"
        print "8000 LET c=c+1: GO SUB 8000"
        print "8010 PRINT FREE: RETURN"
        print "8900 LET a=3: LET b=7: LET c=.3: LET a$=\"12\": RETURN"
        print "9000 PRINT \"e\";PEEK 23739;: GO TO PEEK 23736+256*PEEK 23737+1"
        print "9010 GO SUB 8900: ON ERR GO TO 9000: ON ERR CONTINUE"
        print "9020 ON ERR RESET : PRINT PEEK 23735: ON ERR CONTINUE"
    }
}
