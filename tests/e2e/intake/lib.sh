# shellcheck shell=sh
# A small listing for each tool, as the file `clean`, and a way to compare another with it.
. "$ROOT/tests/e2e/lib.sh"

write_clean() {
    case $1 in
    actionc)
        cat <<'END'
; Stars
BYTE ARRAY shape=[1 2 3 4
5 6 7 8]
CARD total

PROC Scatter()
  BYTE i
  FOR i=0 TO 8-1
  DO
    IF shape(i)<5 THEN total==+1 FI
  OD
RETURN

PROC Main()
  total=0
  Scatter ()
  PrintE("ALL   DONE")
RETURN
END
        ;;
    *)
        cat <<'END'
10 REM NIM
20 LET S=21
30 PRINT "THERE ARE   ";S;" STICKS. HOW MANY DO YOU TAKE?"
40 INPUT T
50 IF T<1 OR T>3 OR T>S THEN GO TO 40
60 LET S=S-T
70 IF S>0 THEN GO TO 30
80 PRINT "I LOSE"
90 REM THE END
END
        ;;
    esac >clean
    "$1" - -o want <clean
}

# cut_rows WIDTH INDENT: wraps standard input at a column, as print does.
cut_rows() {
    awk -v width="$1" -v indent="$2" '{
        for (row = $0; length(row) > width; row = indent substr(row, width + 1))
            print substr(row, 1, width)
        print row
    }' | sed 's/ *$//'
}

# gives_same TOOL ARGUMENT...
gives_same() {
    exits 0 "$@" -o got
    cmp want got
}

# for_each_tool NAME FUNCTION [ARGUMENT]...: the function gets the tool first.
for_each_tool() {
    each_name=$1
    each_function=$2
    shift 2
    for each_tool in zx80tok zxtap actionc; do
        check "$each_name ($each_tool)" "$each_function" $each_tool "$@"
    done
}
