#!/bin/sh
# The exact words of each doubt, and its place.
. "$ROOT/tests/e2e/lib.sh"

# says TOOL: standard input is a listing, a row of dashes, and the messages that it must get.
says() {
    cat >case
    sed '/^---$/,$d' case >l
    "$1" --check l 2>err || true
    grep -v '^ ' err >said || true
    sed '1,/^---$/d' case | holds said
}

check "lookalike letters and digits" says zxtap <<'END'
10 PR1NT "A"
20 LET a=1O
30 G0 TO 10
40 BORDER 25S
50 PRINT AT 1B,0;"A"
---
l:1:4: error: expected a statement, not 'PR1NT'
l:1:6: note: this 'PR1NT' may be a slip for 'PRINT'
l:2:11: error: expected ':' or the end of the line, not 'O'
l:2:11: note: this '1O' may be a slip for '10'
l:3:4: error: expected a statement, not 'G0'
l:3:5: note: this 'G0' may be a slip for 'GO'
l:4:13: error: expected ':' or the end of the line, not 'S'
l:4:13: note: this '25S' may be a slip for '255'
l:5:14: error: expected ',', not 'B'
l:5:14: note: this '1B' may be a slip for '18'
END

check "a colon, a bracket and a quote" says zxtap <<'END'
10 LET a=1; PRINT a
20 PRINT AT 0,0:"A"
30 LET a=INT (RND*6
40 PRINT "HELLO
---
l:1:11: error: expected ':' or the end of the line, not ';'
l:1:11: note: this ';' may be a slip for ':'
l:2:17: error: expected a statement, not '"'
l:2:16: note: this ':' may be a slip for ';'
l:3:20: error: expected ')' at the end of the line
l:3:20: note: a ')' may have been lost here
l:3:18: note: or a ')' may have been lost here
l:4:10: error: this string has no closing quote
l:4:16: note: a '"' may have been lost here
END

check "slips in line numbers" says zxtap <<'END'
10 PRINT 1
2O PRINT 2
30 PRINT 3
l00 PRINT 4
110 PRINT 5
720 PRINT 6
130 PRINT 7
---
l:2:1: warning: line 2 comes after line 10; it is stored in its place by number [-Wline-order]
l:2:2: error: expected a statement, not 'O'
l:2:2: note: this '2O' may be a slip for '20'
l:4:1: error: expected a line number; -l numbers a listing that has none
l:4:1: note: this 'l00' may be a slip for '100'
l:7:1: warning: line 130 comes after line 720; it is stored in its place by number [-Wline-order]
l:6:1: note: this '720' may be a slip for '120', which fits between its neighbours
END

check "a repeated line number" says zxtap <<'END'
10 PRINT 1
20 PRINT 2
20 PRINT 3
40 PRINT 4
---
l:3:1: warning: line 20 is given again, and this replaces the earlier one [-Wrepeated-line]
l:2:1: note: the earlier one is here
l:3:1: note: this '20' may be a slip for '30', which fits between its neighbours
END

check "variables that are never set" says zxtap <<'END'
10 LET score=0: LET n$="A"
20 PRINT scare;n;O;q(1);FN f(1)
---
l:2:10: warning: 'scare' is read but never set; did you mean 'score'? [-Wunset-variable]
l:1:8: note: 'score' is set here, and never read
l:2:16: warning: 'n' is read but never set; did you mean 'n$'? [-Wunset-variable]
l:2:18: warning: 'O' is read but never set; did you mean '0'? [-Wunset-variable]
l:2:20: warning: 'q' is used as an array, but has no DIM [-Wunset-variable]
l:2:28: warning: 'FN f' has no DEF FN [-Wunset-variable]
END

check "a keyword that reads as a name" says zxtap <<'END'
10 PRINT FLA5H 1;"A";TA8 8;"B"
---
l:1:10: warning: 'FLA5H 1' is read but never set; did you mean 'FLASH 1'? [-Wunset-variable]
l:1:22: warning: 'TA8 8' is read but never set; did you mean 'TAB 8'? [-Wunset-variable]
END

check "a name that is set and never read" says zxtap <<'END'
10 LET alt=0
20 LET a1t=alt+1
30 PRINT alt
---
l:2:8: warning: 'a1t' is set here and never read; it may be a slip for 'alt' [-Wscanning-slip]
END

check "a capital among small letters" says zxtap <<'END'
10 FOR i=1 TO 9: LET a=i*i: LET b=a+i: PRINT a;b;i
20 LET a=a+b+I: PRINT a: NEXT i
---
l:2:14: warning: 'I' is a capital, among names in small letters; it may be a slip for '1' [-Wscanning-slip]
END

check "missing lines" says zxtap <<'END'
10 GO SUB 300
20 RESTORE 45
30 IF RND>.5 THEN GO SUB 300
50 GO TO 900
800 RETURN
---
l:1:11: warning: there is no line 300, so this means line 800 [-Wmissing-line]
l:3:26: note: there is no line 300, so this means line 800
l:2:12: warning: there is no line 45, so this means line 50 [-Wmissing-line]
l:4:10: warning: there is no line 900, nor any after it; did you mean 800? [-Wmissing-line]
END

check "a jump to a negative line" says zxtap <<'END'
10 GO TO -10
---
l:1:11: warning: there is no line -10 [-Wmissing-line]
END

check "FOR and NEXT" says zxtap <<'END'
10 FOR i=1 TO 3
20 NEXT j
30 FOR k=1 TO 3
---
l:2:9: warning: NEXT j has no FOR; did you mean 'i'? [-Wunmatched-loop]
l:1:8: note: the loop starts here
l:3:8: warning: FOR k has no NEXT [-Wunmatched-loop]
END

check "READ past the DATA" says zxtap <<'END'
10 FOR i=USR "a" TO USR "a"+7: READ b: POKE i,b: NEXT i
20 DATA 1,2,3,4,5,6,7
30 PRINT "\a"
---
l:1:37: warning: by here READ takes 8 items, but the DATA has only 7 for it [-Wout-of-data]
END

check "constants out of range" says zxtap <<'END'
10 POKE 23692,256: PLOT 256,176
20 PRINT AT 22,32;"A"
30 INK 10: PAPER 12: BORDER 8: BRIGHT 2: OVER 2
---
l:1:15: warning: the value of a POKE runs from 0 to 255 [-Wout-of-range]
l:1:25: warning: x runs from 0 to 255 [-Wout-of-range]
l:1:29: warning: y runs from 0 to 175 [-Wout-of-range]
l:2:13: warning: the row of AT runs from 0 to 21 [-Wout-of-range]
l:2:16: warning: the column of AT runs from 0 to 31 [-Wout-of-range]
l:3:8: warning: INK runs from 0 to 9 [-Wout-of-range]
l:3:18: warning: PAPER runs from 0 to 9 [-Wout-of-range]
l:3:29: warning: BORDER runs from 0 to 7 [-Wout-of-range]
l:3:39: warning: BRIGHT takes 0, 1 or 8 [-Wout-of-range]
l:3:47: warning: OVER runs from 0 to 1 [-Wout-of-range]
END

check "stray addresses" says zxtap <<'END'
10 POKE 28658,8
20 PRINT PEEK 13672
30 POKE 40000,1: PRINT PEEK 40000
---
l:1:9: warning: 28658 is in memory that this program never uses; did you mean 23658, FLAGS2 (caps lock)? [-Wstray-address]
l:2:15: warning: 13672 is in ROM; did you mean 23672, FRAMES (the clock)? [-Wstray-address]
END

check "lost graphics" says zxtap <<'END'
10 FOR i=0 TO 7: POKE USR "a"+i,255: NEXT i
20 PRINT "AA"
30 PRINT AT 1,1;""
40 PRINT "[inverse A]"
---
l:4:11: warning: this reads like an instruction to the typist, not the characters to type [-Wlost-graphics]
l:2:10: warning: the program draws its own graphics and never prints one; did you mean "\a\a"? [-Wlost-graphics]
l:3:17: warning: this prints nothing at a chosen place; has a graphic been lost? [-Wlost-graphics]
END

check "slips in strings" says zxtap <<'END'
10 PRINT "HIGH SC0RE": PRINT "GAME 0VER IN 198O"
20 PRINT "3E01CDO11622A05C"
30 PRINT "THE 5TH OF 8BIT 1UP": PRINT "A":
---
l:1:18: warning: '0' in a word may be a slip for 'O' [-Wscanning-slip]
l:1:36: warning: '0' in a word may be a slip for 'O' [-Wscanning-slip]
l:1:47: warning: 'O' in a number may be a slip for '0' [-Wscanning-slip]
l:2:17: warning: 'O' among hex digits may be a slip for '0' [-Wscanning-slip]
l:3:42: warning: no statement follows this ':'; it may be a slip for ';' [-Wscanning-slip]
END

check "the ZX80" says zx80tok <<'END'
10 LET A=1O
20 PRINT "AAAA";B
30 POKE 16414,300
40 LET D=PEEK(16896)
50 GO TO 15
60 NEXT I
---
l:1:11: error: expected the end of the line, but found 'O'
l:1:11: note: this '1O' may be a slip for '10'
l:2:10: warning: these letters are the keys of graphics, and spell no word; did you mean "▒▒▒▒"? [-Wlost-graphics]
l:6:9: warning: NEXT I has no FOR [-Wunmatched-loop]
l:2:17: warning: 'B' is read but never set; did you mean '8'? [-Wunset-variable]
l:5:10: warning: there is no line 15, so this means line 20 [-Wmissing-line]
l:3:15: warning: the value of a POKE runs from 0 to 255 [-Wout-of-range]
l:4:15: warning: 16896 is in memory that this program never fills; did you mean 16396, D_FILE (where the screen starts)? [-Wstray-address]
END

check "the ZX80's line numbers, brackets and quotes" says zx80tok <<'END'
10 LET A=RND(6
2O PRINT A
30 PRINT "A
40 PRINT A:"B"
---
l:1:15: error: expected ')', but found the end of the line
l:1:15: note: a ')' may have been lost here
l:2:1: warning: line 2 comes after line 10; it is stored in its place by number [-Wline-order]
l:2:2: error: expected a statement, but found 'O'
l:2:2: note: this '2O' may be a slip for '20'
l:3:10: error: this string has no closing quote
l:3:12: note: a '"' may have been lost here
l:4:11: error: the ZX80 has no ':' between statements: it takes one statement a line
l:4:11: note: this ':' may be a slip for ';'
END

check "ACTION! words" says actionc <<'END'
BYTE va1ue
PROC Main()
  value=1
  1F value=5 THEN PrintE("HI") FI
RETURN
---
l:3:3: error: 'value' is not declared; did you mean 'va1ue'?
l:1:6: note: this 'va1ue' may be a slip for 'value'
l:4:3: error: a statement cannot start with '1'
l:4:3: note: this '1F' may be a slip for 'IF'
l:4:14: error: this 'THEN' belongs to no IF
l:4:32: error: this 'FI' belongs to no IF
END

check "ACTION! brackets" says actionc <<'END'
PROC Main(
  BYTE i
  i=1
RETURN
---
l:2:8: error: expected a parameter's type or ')' after this
l:1:11: note: a ')' may have been lost here
END

check "an ACTION! quote and comment" says actionc <<'END'
PROC Main()
  PrintE("HI)
  PutE() :a new row
RETURN
---
l:2:10: error: this string has no closing quote, or more than 255 characters
l:2:13: note: a '"' may have been lost here
l:3:11: error: 'a' is not declared
l:3:10: note: this ':' may be a slip for ';'
END

check "ACTION! names that compile" says actionc <<'END'
BYTE count,counts
PROC Sp1ash() RETURN
PROC Main()
  BYTE i
  counts=0
  FOR i=0 TO 9 DO PrintBE(count+i) i==+I OD
RETURN
---
l:2:8: warning: 'Sp1ash' is never used, and may be a slip for 'Splash' [-Wscanning-slip]
l:6:40: warning: 'I' is written 'i' everywhere else; it may be a slip for '1' [-Wscanning-slip]
l:6:27: warning: 'count' is read but never set; did you mean 'counts'? [-Wunset-variable]
END

check "ACTION! code blocks" says actionc <<'END'
PROC Shape() [$FF $8B $8B $FF $3B]
PROC Main() [$A2 $00 $EB $86 $CB $60]
---
l:2:24: warning: $EB is no 6502 instruction; it may be a slip for $E8 [-Wscanning-slip]
END

check "ACTION! constants" says actionc <<'END'
BYTE consol=58279
PROC Main()
  Poke(712,256) Plot(320,0) SetColor(5,0,0)
  Poke(599,34) consol=8
RETURN
---
l:1:13: warning: 58279 is in ROM; did you mean 53279, CONSOL (the console keys)? [-Wstray-address]
l:3:12: warning: the value of a Poke runs from 0 to 255 [-Wout-of-range]
l:3:22: warning: a column runs from 0 to 319 [-Wout-of-range]
l:3:38: warning: a colour register runs from 0 to 4 [-Wout-of-range]
l:4:8: warning: 599 is in the OS's work space; did you mean 559, SDMCTL (display DMA)? [-Wstray-address]
END

check "AND and OR" says actionc <<'END'
INT x=[0],y=[0]
PROC Main()
  IF (x=1 AND y=2) OR (x=2 AND y=1) OR
     (x=3 OR y=4) OR (x=4 AND y=3) THEN PutE() FI
  IF x=1 AND x=2 THEN PutE() FI
RETURN
---
l:4:11: warning: the 3 nearest tests of this form have AND, not OR [-Wand-or]
l:5:10: warning: with AND this test is always false; did you mean OR? [-Wand-or]
END

check "lost ATASCII" says actionc <<'END'
PROC Main()
  PrintE("......") PrintE("Wait...")
RETURN
---
l:2:10: warning: this string has only the marks that stand in for lost graphics characters [-Wlost-graphics]
actionc: note: no string has inverse video either, so that may have been lost too
END
