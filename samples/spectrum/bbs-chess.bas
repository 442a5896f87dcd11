# BBS Chess keeps the board of a game that two people play by bulletin board. It checks each
# move, copies the board into memory as plain text for upload, and saves the game to tape.
#
#   f$(8,8)  the board, by rank and file: black in capitals, white in lower case
#   m$       the moves so far, four characters each
#   r$       the home squares of the kings and rooks that have not moved
#   side     who moves next, and me, the player: 1 for white, -1 for black
#   graph    1 draws pieces, 0 letters
#   passing  the file of a pawn that has just gone two squares, or 0
#   a,b,c,d  a move: from file a, rank b to file c, rank d
#   e$       why a move is refused, or ""
#!name "bbschess"
#!autostart 1

1 REM BBS Chess
# A saved game comes back with its variables. A fresh program has none: 128 ends them.
5 IF PEEK (PEEK 23627+256*PEEK 23628)=128 THEN LET game=0: LET graph=1
8 DEF FN s(p$)=(p$>="a")-(p$>"A" AND p$<"a")
9 DEF FN l$(p$)=CHR$ (CODE p$+(32 AND p$>="A" AND p$<="Z"))
10 POKE 23607,60: BORDER 0: PAPER 0: INK 7: BRIGHT 0: OVER 0: CLS
12 PRINT AT 4,10; PAPER 5; INK 0; FLASH 1;" BBS CHESS "

# Glyphs. POKE 23607,249 moves the font so that character c is at 63744+8*c.
# Black, solid: B K N P Q R
20 DATA 64272,16,56,108,92,124,56,124,254
21 DATA 64344,16,56,16,214,254,254,124,254
22 DATA 64368,24,60,94,254,222,62,126,254
23 DATA 64384,0,16,56,56,16,56,124,124
24 DATA 64392,146,214,254,124,56,56,124,254
25 DATA 64400,214,254,254,124,124,124,254,254
# White, in outline: b k n p q r
26 DATA 64528,16,40,68,84,68,40,68,254
27 DATA 64600,16,56,16,238,146,130,68,254
28 DATA 64624,24,36,82,130,242,34,66,254
29 DATA 64640,0,16,40,40,16,40,68,124
30 DATA 64648,146,238,130,68,40,40,68,254
31 DATA 64656,214,170,130,68,68,68,130,254
# The middle of a dark square (#), and the space
32 DATA 64024,255,255,255,255,255,255,255,255
33 DATA 64000,0,0,0,0,0,0,0,0
40 RESTORE 20: FOR n=20 TO 33: READ loc
42 FOR i=loc TO loc+7: READ row: POKE i,row: NEXT i: NEXT n

50 REM Menu
52 FOR y=1 TO 7: PRINT AT y,7; PAPER 5;"                 ": NEXT y: PRINT AT 4,11; PAPER 5; INK 0;"BBS CHESS"
54 POKE 23607,249: PRINT AT 2,8; PAPER 5; INK 0;"R N B Q K B N R";AT 6,8;"r n b q k b n r": POKE 23607,60
56 PRINT AT 9,1;"Play chess by bulletin board."''" Type in both players' moves."'" SAVE keeps the game on tape,"'" with the board as plain text"'" for you to upload."
58 PRINT AT 17,5; INK 6;"N"; INK 7;"  New game";AT 19,5; INK 6;"C"; INK 7;"  Continue ";"this game" AND game;"from tape" AND NOT game
60 GO SUB 9000: IF k$="n" THEN GO TO 100
62 IF k$<>"c" THEN GO TO 60
64 IF game THEN LET e$="": GO TO 1000
70 CLS: PRINT "Start the tape of your game.": LOAD "chessgame"

100 REM New game
110 LET c$="▐#▌ ▐#▌ ▐#▌ ▐#▌": LET s$=" +-+-+-+-+-+-+-+-+"
120 LET m$="": LET e$="": LET r$="a1e1h1a8e8h8": LET side=1: LET passing=0
130 DIM f$(8,8): LET f$(1)="rnbqkbnr": LET f$(2)="pppppppp"
133 LET f$(7)="PPPPPPPP": LET f$(8)="RNBQKBNR"
# Where the kings are: the white one in k(1,), the black one in k(2,).
140 DIM k(2,2): LET k(1,1)=5: LET k(1,2)=1: LET k(2,1)=5: LET k(2,2)=8

200 CLS: PRINT AT 7,3;"Which colour do you play?";AT 10,3; INK 6;"W"; INK 7;"  White (lower case)";AT 12,3; INK 6;"B"; INK 7;"  Black (UPPER CASE)"
210 GO SUB 9000: IF k$<>"w" AND k$<>"b" THEN GO TO 210
220 LET me=(k$="w")-(k$="b"): LET game=1

1000 GO SUB 2000

1500 REM The player's turn
1510 PRINT AT 19,0;TAB 31;" ";AT 19,1; INK 6;e$;AT 20,1; INK 7;"White" AND side=1;"Black" AND side=-1;" to move"
1520 INPUT "Move: "; LINE k$: LET i$=""
# Spaces and capitals do not matter, and the one-key TO, STOP and SAVE count as the words.
1530 FOR i=1 TO LEN k$: LET p$=k$(i)
1540 IF p$>"z" THEN LET i$=i$+("to" AND CODE p$=204)+("stop" AND CODE p$=226)+("save" AND CODE p$=248): GO TO 1560
1550 IF p$>" " THEN LET i$=i$+FN l$(p$)
1560 NEXT i: LET e$=""
1570 IF i$="save" THEN GO TO 4000
1580 IF i$="view" THEN LET graph=NOT graph: GO TO 1000
1590 IF i$="stop" THEN CLS: PRINT "GO TO 1 goes on with the game.": STOP: GO TO 1
1600 GO SUB 8500: IF e$="" THEN GO SUB 5000
1610 IF e$="" THEN GO SUB 6000
1620 IF e$<>"" THEN BEEP .15,-10: GO TO 1500
1630 LET r=b: GO SUB 8000: IF d<>b THEN LET r=d: GO SUB 8000
1640 GO SUB 3000: BEEP .03,20
1650 GO SUB 7000: IF hit THEN LET e$="Check!"
1660 GO TO 1500

2000 REM Draw the screen
2010 CLS: PRINT INK 6;" BBS CHESS"; INK 5;TAB 19;"You: ";"white" AND me=1;"BLACK" AND me=-1
2020 LET t$=("  a b c d e f g h" AND me=1)+("  h g f e d c b a" AND me=-1)
2030 IF graph THEN GO SUB 2200
2040 IF NOT graph THEN GO SUB 2300
2050 FOR r=1 TO 8: GO SUB 8000: NEXT r
2060 IF graph THEN GO SUB 2400
2070 IF NOT graph THEN RESTORE 2100: FOR n=1 TO 6: READ p$,k$: PRINT AT n,20;p$;" ";FN l$(p$);" ";k$: NEXT n
2080 PRINT AT 8,19; INK 6;"Moves";AT 21,1; INK 5;"a2 to a4, save, view or stop"
2090 GO TO 3000
2100 DATA "K","King","Q","Queen","R","Rook","B","Bishop","N","Knight","P","Pawn"

# A dark square reaches halfway into the cells round its piece. Neighbours share those cells,
# so OVER 1 adds each to what is there.
2200 PAPER 7: INK 5: FOR y=1 TO 17: PRINT AT y,1;"                 ": NEXT y
2210 POKE 23607,249: OVER 1: FOR y=2 TO 16 STEP 2: LET x=1+(2 AND y/4<>INT (y/4))
2220 PRINT AT y-1,x;"▗▄▖ ▗▄▖ ▗▄▖ ▗▄▖";AT y,x;c$;AT y+1,x;"▝▀▘ ▝▀▘ ▝▀▘ ▝▀▘": NEXT y
2230 OVER 0: POKE 23607,60: PLOT 11,164: DRAW 129,0: DRAW 0,-129: DRAW -129,0: DRAW 0,129
2240 PAPER 0: INK 7: PRINT AT 18,0;t$: RETURN

# In letters, OVER 1 lays the dark squares between the grid's bars without rubbing them out.
2300 PRINT AT 1,0;t$;AT 17,0;t$: FOR y=2 TO 16 STEP 2: PRINT AT y,1;"! ! ! ! ! ! ! ! !"
2310 PRINT AT y,2+(2 AND y/4<>INT (y/4)); OVER 1;"#   #   #   #": IF y<16 THEN PRINT s$
2320 NEXT y: RETURN

2400 REM The legend of the pieces
2410 PAPER 5: INK 0: FOR y=1 TO 7: PRINT AT y,19;"             ": NEXT y: PRINT AT 4,20;"K Q R B N P"
2420 POKE 23607,249: PRINT AT 2,20;"K Q R B N P";AT 6,20;"k q r b n p": POKE 23607,60
2430 PAPER 0: INK 7: RETURN

3000 REM The last eight moves
3010 LET last=INT ((LEN m$+4)/8): LET first=1+(last-8 AND last>8)
3020 FOR n=first TO last: LET t$=m$(8*n-7 TO )+"    ": LET k$=" "+STR$ n
3030 PRINT AT 9+n-first,19;k$(LEN k$-1 TO );" ";t$( TO 4);" ";t$(5 TO 8): NEXT n: RETURN

# Rows 1 to 16 give 31 characters and a return each, and row 17 gives 20 and a return: 533 bytes.
# SCREEN$ knows only the font in use, so the board is drawn in letters first.
4000 REM Capture and save
4002 LET was=graph: LET graph=0: GO SUB 2000: LET graph=was
4004 PRINT AT 19,1; FLASH 1;"Copying the board": LET loc=50000
4006 FOR y=1 TO 17: FOR x=0 TO 30-(11 AND y=17): LET p$=SCREEN$ (y,x)
4008 POKE loc,CODE p$: LET loc=loc+1: NEXT x: POKE loc,13: LET loc=loc+1: NEXT y
4010 CLS: PRINT INK 6;" To upload it with Mterm II"
4012 PRINT '"1 Load Mterm II, go to BASIC"''"2 LOAD ""chess""CODE 26710"
4014 PRINT '"3 POKE 23627,107"'"  POKE 23628,106"''"4 RANDOMIZE USR 54016"
4016 PRINT '"5 Call your BBS, and send the"'"  buffer as your message"
4020 PRINT ' INK 5;"Saving the board, then the game."
4022 SAVE "chess"CODE 50000,533
4024 SAVE "chessgame" LINE 1
4030 PRINT ' INK 6;"Both saved. Press a key.": GO SUB 9000: GO TO 1000

5000 REM May the piece go there?
5010 LET p$=f$(b,a): LET t$=f$(d,c): LET dx=c-a: LET dy=d-b: LET castle=0: LET aside=0
5020 IF p$=" " THEN LET e$="There is no piece on "+i$( TO 2): RETURN
5030 IF FN s(p$)<>side THEN LET e$="That is not "+("white" AND side=1)+("black" AND side=-1)+"'s piece": RETURN
5040 IF FN s(t$)=side THEN LET e$="Your own piece is on "+i$(3 TO ): RETURN
5050 LET k$=FN l$(p$): LET straight=NOT dx OR NOT dy: LET slant=ABS dx=ABS dy
5060 IF k$="n" AND ABS (dx*dy)=2 THEN RETURN
5070 IF k$="k" AND ABS dx<2 AND ABS dy<2 THEN RETURN
5080 IF k$="k" AND ABS dx=2 AND NOT dy THEN GO TO 5400
5090 IF k$="p" THEN GO TO 5300
5100 IF straight AND (k$="r" OR k$="q") OR slant AND (k$="b" OR k$="q") THEN LET far=ABS dx+(ABS dy AND NOT dx): GO TO 5200
5110 LET e$="That piece cannot move so": RETURN

5200 FOR n=1 TO far-1: IF f$(b+n*SGN dy,a+n*SGN dx)<>" " THEN LET e$="Another piece is in the way"
5210 NEXT n: RETURN

5300 REM Pawns
5310 IF NOT dx AND t$=" " AND (dy=side OR dy=2*side AND 2*b=9-5*side) THEN LET far=ABS dy: GO TO 5200
5320 IF ABS dx<>1 OR dy<>side THEN GO TO 5110
5330 LET aside=t$=" " AND c=passing AND 2*b=9+side: IF t$=" " AND NOT aside THEN GO TO 5110
5340 RETURN

5400 REM Castling
5410 LET castle=1+(7 AND dx>0): LET count=0
5420 FOR n=1 TO 11 STEP 2: LET count=count+(r$(n TO n+1)=i$( TO 2))+(r$(n TO n+1)=CHR$ (96+castle)+i$(2)): NEXT n
5430 IF count<2 OR a<>5 THEN LET e$="The king or rook has moved": RETURN
5440 LET far=ABS (castle-a): GO SUB 5200: IF e$<>"" THEN RETURN
5450 GO SUB 7000: IF NOT hit THEN LET x=a+SGN dx: GO SUB 7020
5460 IF hit THEN LET e$="No castling through check"
5470 RETURN

6000 REM Make the move
6010 LET u$=f$(b): LET v$=f$(d): LET own=1+(side=-1): LET king=FN l$(p$)="k": LET pawn=FN l$(p$)="p"
6020 LET f$(d,c)=p$: LET f$(b,a)=" ": IF aside THEN LET f$(b,c)=" "
6030 IF castle THEN LET f$(b,a+SGN dx)=f$(b,castle): LET f$(b,castle)=" "
6040 IF king THEN LET k(own,1)=c: LET k(own,2)=d
6050 GO SUB 7000: IF NOT hit THEN GO TO 6100
6060 LET f$(d)=v$: LET f$(b)=u$: IF king THEN LET k(own,1)=a: LET k(own,2)=b
6070 LET e$="Your king would be in check": RETURN
6100 IF pawn AND (d=1 OR d=8) THEN GO SUB 6200
6110 FOR n=1 TO 11 STEP 2: IF r$(n TO n+1)=i$( TO 2) OR r$(n TO n+1)=i$(3 TO ) THEN LET r$(n TO n+1)="--"
6120 NEXT n: LET passing=a AND pawn AND ABS dy=2: LET m$=m$+i$: LET side=-side: RETURN

6200 PRINT AT 19,0;TAB 31;" ";AT 19,1; INK 6;"Promote to Q, R, B or N?"
6210 GO SUB 9000: IF k$<>"q" AND k$<>"r" AND k$<>"b" AND k$<>"n" THEN GO TO 6210
6220 LET f$(d,c)=CHR$ (CODE k$-(32 AND side=-1)): RETURN

# Sets hit if the other side attacks the king of the side to move; from 7020, the square x,y.
# It looks outwards: along eight lines, then a knight's move away.
7000 REM Check?
7010 LET x=k(1+(side=-1),1): LET y=k(1+(side=-1),2)
7020 LET hit=0: LET w$=("QRBNKP" AND side=1)+("qrbnkp" AND side=-1): RESTORE 7100
7030 FOR n=1 TO 16: READ i,j: LET u=x: LET v=y
7040 LET u=u+i: LET v=v+j: IF u<1 OR u>8 OR v<1 OR v>8 THEN GO TO 7090
7050 LET k$=f$(v,u): IF n>8 THEN LET hit=hit OR k$=w$(4): GO TO 7090
7060 IF k$=" " THEN GO TO 7040
7070 IF k$=w$(1) OR k$=w$(2+(n>4)) THEN LET hit=1
7080 IF u=x+i AND v=y+j THEN LET hit=hit OR k$=w$(5) OR k$=w$(6) AND n>4 AND j=side
7090 NEXT n: RETURN
7100 DATA 1,0,-1,0,0,1,0,-1,1,1,1,-1,-1,1,-1,-1
7110 DATA 1,2,2,1,-1,2,-2,1,1,-2,2,-1,-1,-2,-2,-1

8000 REM Draw rank r
8010 LET y=9-me*(2*r-9): LET x=9-7*me: LET dark=r/2<>INT (r/2): PRINT AT y,0;r
8020 IF graph THEN POKE 23607,249
8030 FOR l=1 TO 8: LET p$=f$(r,l)
8040 IF graph THEN PRINT AT y,x; PAPER 7-2*dark; INK 0;p$
8050 IF NOT graph THEN PRINT AT y,x;"#" AND dark AND p$=" ";p$ AND (p$>" " OR NOT dark)
8060 LET x=x+2*me: LET dark=NOT dark: NEXT l: POKE 23607,60: RETURN

8500 REM Read "a2 to a4", or "a2a4"
8510 IF LEN i$=6 THEN IF i$(3 TO 4)="to" THEN LET i$=i$( TO 2)+i$(5 TO )
8520 IF LEN i$<>4 THEN LET e$="Type a move like a2 to a4": RETURN
8530 LET a=0: LET b=0: LET c=0: LET d=0: FOR n=1 TO 8
8540 IF i$(1)="abcdefgh"(n) THEN LET a=n
8550 IF i$(2)="12345678"(n) THEN LET b=n
8560 IF i$(3)="abcdefgh"(n) THEN LET c=n
8570 IF i$(4)="12345678"(n) THEN LET d=n
8580 NEXT n: IF NOT a*b*c*d THEN LET e$="Squares run from a1 to h8"
8590 RETURN

9000 REM Wait for a key
9010 PAUSE 0: LET k$=FN l$(INKEY$): RETURN
