/*
 * atari-lines SEED                    writes a file for ENTER, of made-up and damaged lines
 * atari-lines SEED SAVED.BAS LISTED   compares what BASIC made of that file with what we do
 *
 * Nearly half the lines are damaged. The last one nests about as deeply as BASIC allows, since an
 * error there ends ENTER. The second form prints "same" or "differs" for each line, and the names.
 */
#include "common/atari_basic/program.h"
#include "common/charset/atari.h"
#include "common/host/file.h"

#define LINES 150
#define LONGEST 90
#define MOST_DEPTH 3

/*
 * The grammar, as choices with "|" between them. A small letter is a rule; the first choice of each
 * leads to no deeper one.
 */
static const char *const rules[26] = {
    ['a' - 'a'] = "m1)|me)|me,e)|q(e)",
    ['b' - 'a'] = "||| ",
    ['c' - 'a'] = "0|1|10|255|3.5|.5|1E5|1.5E-7|00012.50|1234567891|1E97|dd.dddEdd|ddddd|.0ddE-dd",
    ['d' - 'a'] = "0|1|2|3|4|5|6|7|8|9",
    ['e' - 'a'] = "t|t|t|tbobe",
    ['f' - 'a'] = "ATN|COS|PEEK|SIN|RND|FRE|EXP|LOG|CLOG|SQR|SGN|ABS|INT|PADDLE|STICK|PTRIG|STRIG",
    ['g' - 'a'] = "ASC|VAL|LEN|ADR",
    ['i' - 'a'] = "A|B|I|X1|TOTAL|NOTE|SINE|E|ORB|LEN|TO|AND1",
    ['k' - 'a'] = "=|<|>|<=|>=|<>",
    ['l' - 'a'] = "z|z|z:z|z:z:z",
    ['m' - 'a'] = "A(|M(|NOTA(|SINA(",
    ['o' - 'a'] = "+|-|*|/|^|k| AND | OR |OR",
    ['q' - 'a'] = "A$|B$|NOTE$|LEN1$|STR1$",
    ['s' - 'a'] = "q|\"\"|\"hi: there\"|\"A,B\"|qb(e)|q(e,e)|STR$b(e)|CHR$(e)",
    ['t' - 'a'] = "c|uc|ui|uv|u(e)|ufb(e)|ug(s)|USR(e,e)|usks",
    ['u' - 'a'] = "||||||-|+|NOT |NOT",
    ['v' - 'a'] = "i|i|me)|me,e)",
    ['x' - 'a'] = "i|q",
    ['z' - 'a'] =
        "END|v=e|v=e|q=s|q(e)=s|LETbv=e|IFbe THENbz|IF e THEN c|FORbi=e TO e|F.i=e TO e STEP e|"
        "NEXTbi|N.i|GOTObe|GO TO e|G.e|GOSUBbe|GOS.e|RETURN|RET.|ON e GOTO e,e|ON e GOSUB e|TRAP e|"
        "PRINT|PRINTbe|PR.s;e,|?#e;s|?s,;e|? #e|LPRINT s;e|INPUT x|I.#e,x,x|INPUT#e;x|READ x,x|"
        "RESTORE|RES.e|DATAb1, A:B|REM|.\"X |DIM a|DIM a,a|COM a|LIST|L.e,e|LIST s|LIST s,e,e|RUN|"
        "RUN s|ENTER s|LOAD s|S.s|OPEN #e,e,e,s|CL.#e|XIO e,#e,e,e,s|GET #e,i|PUT #e,e|STATUS #e,v|"
        "NOTE #e,v,v|P.#e,v,v|POKE e,e|GR.e|C.e|PLOT e,e|DR.e,e|POS.e,e|SE.e,e,e|SO.e,e,e,e|"
        "LOC.e,e,i|BYE|CONT|CLR|DEG|RAD|NEW|STOP|POP|DOS|CSAVE|CLOAD",
};

static uint64_t state;

static size_t random_below(size_t limit)
{
    state = state * UINT64_C(6364136223846793005) + 1;
    return (size_t)(state >> 33) % limit;
}

static void expand(char rule, int depth, struct buf *out)
{
    const char *choice = rules[rule - 'a'];
    size_t count = 1;
    for (const char *at = choice; *at != '\0'; at++)
        count += *at == '|';
    for (size_t n = depth > MOST_DEPTH && strchr("aestv", rule) != NULL ? 0 : random_below(count);
         n > 0; n--)
        choice = strchr(choice, '|') + 1;
    for (bool is_quoted = false; *choice != '\0' && *choice != '|'; choice++) {
        is_quoted ^= *choice == '"';
        if (*choice >= 'a' && !is_quoted)
            expand(*choice, depth + (*choice == 'e'), out);
        else
            buf_add_byte(out, (uint8_t)*choice);
    }
}

static void damage(struct buf *line, size_t start)
{
    static const char strays[] = "ABEOT019 .,;:()\"$#=<>+-a?";
    size_t at = start + 1 + random_below(line->len - start);
    size_t how = random_below(4);
    if (how == 0) {
        line->len = at;
    } else if (how == 1 && at < line->len) {
        memmove(line->data + at, line->data + at + 1, --line->len - at);
    } else {
        if (how == 2 || at == line->len) {
            buf_add_byte(line, 0);
            memmove(line->data + at + 1, line->data + at, line->len - at - 1);
        }
        line->data[at] = (uint8_t)strays[random_below(sizeof strays - 1)];
    }
}

static void nest(int room, struct buf *out)
{
    static const char *const forms[][2] = {
        { "(", ")" }, { "A+", "" }, { "A(", ")" }, { "INT(", ")" }, { "LEN(A$(", "))" }
    };
    static const int costs[] = { 2, 3, 5, 5, 8 };
    size_t form = random_below(COUNT_OF(forms));
    buf_add_str(out, room > 0 ? forms[form][0] : "A");
    if (room > 0) {
        nest(room - costs[form], out);
        buf_add_str(out, forms[form][1]);
    }
}

static void generate(struct buf *file)
{
    static const char *const heads[] = { "X=",      "? ",           "? A;",
                                         "POKE 1,", "ON A GOTO 1,", "SOUND 1,1,1," };
    for (int number = 1; number < LINES;) {
        size_t line = file->len;
        buf_printf(file, "%d ", number);
        size_t start = file->len;
        expand('l', 0, file);
        while (random_below(100) < 45)
            damage(file, start);
        buf_add_byte(file, ATARI_EOL);
        if (file->len - line > LONGEST)
            file->len = line;
        else
            number++;
    }
    buf_printf(file, "%d %s", LINES, heads[random_below(COUNT_OF(heads))]);
    nest(46 + (int)random_below(14), file);
    buf_add_byte(file, ATARI_EOL);
}

static struct bytes take_row(struct bytes *rest)
{
    const uint8_t *end = rest->len > 0 ? memchr(rest->data, ATARI_EOL, rest->len) : NULL;
    struct bytes row = { rest->data, end != NULL ? (size_t)(end - rest->data) : 0 };
    *rest =
        (struct bytes){ rest->data + row.len + (end != NULL), rest->len - row.len - (end != NULL) };
    return row;
}

static bool compare(struct bytes entered, struct atari_program saved, struct bytes listed)
{
    struct atari_names names = { 0 };
    struct buf own = { 0 };
    bool agrees = true;
    while (entered.len > 0) {
        struct bytes typed = take_row(&entered), stored = { 0 }, shown = { 0 };
        struct atari_line line;
        atari_tokenize(typed, &names, &line);
        own.len = 0;
        if (line.verdict > ATARI_LINE_REFUSED)
            line.size = 0;
        else
            atari_list_line((struct bytes){ line.bytes, line.size }, &names, &own);
        if (saved.lines.len > 0 && get_le16(saved.lines.data) == line.number &&
            atari_next_line(&saved.lines, &stored))
            shown = take_row(&listed);
        bool is_same = bytes_equal(stored, (struct bytes){ line.bytes, line.size }) &&
                       bytes_equal(shown, buf_bytes(&own));
        printf("%s %s: %.*s\n", is_same ? "same" : "differs",
               line.verdict == ATARI_LINE_TAKEN ? "taken" : "refused", (int)typed.len,
               (const char *)typed.data);
        agrees &= is_same;
    }
    bool has_same_names = bytes_equal(saved.names, buf_bytes(&names.table));
    printf("%s names:\n", has_same_names ? "same" : "differs");
    atari_names_free(&names);
    buf_free(&own);
    return agrees && has_same_names;
}

int main(int argc, char **argv)
{
    long seed;
    if ((argc != 2 && argc != 4) || !parse_number(argv[1], strlen(argv[1]), &seed)) {
        fputs("usage: atari-lines SEED [SAVED.BAS LISTED]\n", stderr);
        return STATUS_USAGE;
    }
    struct buf entered = { 0 }, saved = { 0 }, listed = { 0 };
    struct atari_program program;
    struct diag quiet = { 0 };
    bool ok = true;
    state = (uint64_t)seed * UINT64_C(0x9E3779B97F4A7C15);
    generate(&entered);
    if (argc == 2) {
        fwrite(entered.data, 1, entered.len, stdout);
    } else if (file_read(argv[2], &saved, &quiet) && file_read(argv[3], &listed, &quiet) &&
               atari_program_read(&program, argv[2], buf_bytes(&saved), &quiet)) {
        ok = compare(buf_bytes(&entered), program, buf_bytes(&listed));
    } else {
        puts("differs files: they cannot be read");
        ok = false;
    }
    buf_free(&entered);
    buf_free(&saved);
    buf_free(&listed);
    return ok ? STATUS_OK : STATUS_BAD_INPUT;
}
