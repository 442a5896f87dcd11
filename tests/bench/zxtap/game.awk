# Prints a listing of `size` bytes with the mix of a type-in game, and nothing to warn of.
BEGIN {
    count = split("REM move the player, and see what is there|" \
        "LET score=score+bonus*level: LET x=x+dx|" \
        "IF INKEY$=\"p\" AND x<30 THEN LET x=x+1: GO TO #|" \
        "PRINT AT y,x; INK colour;\"\\a\\b\";AT y+1,x;\"  \"|" \
        "FOR i=0 TO 7: READ a: POKE USR \"a\"+i,a: POKE USR \"b\"+i,a: NEXT i|" \
        "DATA 60,126,219,255,189,195,126,60|" \
        "PRINT \"You are in a dark cave. Exits lead north and east.\"|" \
        "IF n$( TO 3)=w$(level) OR LEN n$=0 THEN GO SUB #|" \
        "LET r=INT (RND*#)+1: BEEP .05,r|" \
        "INPUT \"What is your name? \"; LINE n$: CLS|" \
        "IF SCREEN$ (y,x)<>\" \" THEN LET lives=lives-1: RETURN|" \
        "PLOT x,y: DRAW r*COS a,r*SIN a", lines, "|")
    line = "1 LET score=0: LET bonus=5: LET level=1: LET x=9: LET y=9: LET dx=1: " \
        "LET colour=2: LET lives=3: DIM w$(9,3)"
    for (i = 1; done < size; i++) {
        print line
        done += length(line) + 1
        line = 10 * i " " lines[(i - 1) % count + 1]
        sub(/#/, 10 * (i * 7 % 200 + 1), line)
    }
}
