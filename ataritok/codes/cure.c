/*
 * Finds the slip in a line that does not fit its code.
 *
 * Every small change is tried: a character misread, lost, added or swapped with the next, a run of
 * blanks, inverse video that plain text has lost, two lookalikes at once, and a slip in the code
 * itself. About one change in 676 fits by chance, and the grammar refuses most of those. The rest
 * are weighed in bits, by how rare such a slip is and how unlikely the line that it leaves:
 *
 *     LU 40 ? "GAME 0VER"       O for 0 is common, and leaves two words: it is the cure
 *                               any other change that fits is rarer, and leaves 0VER
 */
#include "ataritok/codes/codes.h"

#include "common/charset/atari.h"
#include "common/proof/lookalike.h"

/* How rare each kind of slip is at one place, in bits. */
enum {
    LOOKALIKE = 3,
    LIKE_SHAPE = 4,
    INVERSE_STRING = -4, /* the model pays for each change of video */
    INVERSE_WORDS = 0,   /* and a bit for each word */
    LOST = 6,            /* which character it was, the model pays for */
    DOUBLED = 5,
    SWAPPED = 5,
    OTHER_DIGIT = 6,
    RUN_OF_BLANKS = 5,
    MISCOUNTED_RUN = 8,
    OTHER_CASE = 9,
    OTHER_LETTER = 10,
    OTHER_CHARACTER = 11,
    ADDED = 11,
    OTHER_GRAPHIC = 14,

    /* These are added to those. */
    IN_CODE_LETTERS = -5, /* no sense helps a reader there */
    ALWAYS_LOST = -5,
    SECOND_SLIP = 6,
    LOOSE_SPACING = 1,
    UNLISTED = 8,      /* it fits only as LIST would not space it */
    OUT_OF_ORDER = 12, /* for its number */
    ODD_STEP = 3,

    /* None of these changes is the cure; and what makes that likelier. */
    UNEXPLAINED = 16,
    UNSURE_BREAK = -2,
    AMONG_SEVERAL = -3,
    GRAPHIC_WITHOUT_INVERSE = -2, /* machine code in a string has both */

    COMMON_SLIP = 6,   /* up to here, a change is also tried as LIST would space the line */
    WORTH_SHOWING = 5, /* behind the best */
};

#define TRUST 0.75 /* in the model, which is surer than it should be */
#define SEVERAL_LINES 2
#define SURE_ODDS 2.5 /* for a cure to be ready, against all other explanations together */
#define LONGEST_RUN 40

struct cure_search {
    const struct line_model *model;
    const struct faulty_line *faulty;
    struct buf trial, listed;
    VEC(struct cure) found;
};

/* Characters that differ by a stroke, in the Atari's font or in a dot-matrix printer's. */
static bool have_like_shapes(int a, int b)
{
    static const char *const families[] = { "CG", "EF", "FP",  "PR", "BR", "HMN", "MW", "UV",
                                            "VY", "KX", "ILT", "IJ", "CO", "<(",  ">)", "+*",
                                            "/7", "_-", "ce",  "eo", "nh", "uv" };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (strchr(families[i], a) != NULL && strchr(families[i], b) != NULL)
            return true;
    }
    return is_digit(a) && is_digit(b) && lookalike_digits((char)a, (char)b);
}

/* For reading `read` where `printed` stood. */
static int misreading_bits(int printed, int read)
{
    if (printed < ' ' || printed > 'z' || read < ' ' || read > '~')
        return printed == (read ^ ATARI_INVERSE) ? OTHER_CASE : OTHER_GRAPHIC;
    if (strchr(lookalikes_of((char)read), printed) != NULL ||
        strchr(lookalikes_of((char)printed), read) != NULL)
        return LOOKALIKE;
    if (have_like_shapes(printed, read))
        return LIKE_SHAPE;
    if (is_digit(printed) && is_digit(read))
        return OTHER_DIGIT;
    if (to_upper(printed) == to_upper(read))
        return OTHER_CASE;
    bool is_same_case = is_letter(printed) && is_letter(read) && (printed >= 'a') == (read >= 'a');
    return is_same_case ? OTHER_LETTER : OTHER_CHARACTER;
}

static double line_bits(const struct cure_search *s, struct buf *listed)
{
    long number = strtol(buf_str(listed), NULL, 10);
    const struct faulty_line *faulty = s->faulty;
    bool is_in_order = number > faulty->before && number < faulty->after;
    bool is_round = number % 10 == 0 || number == faulty->before + 1;
    bool is_even =
        number - faulty->before == faulty->after - number || number == MAX(faulty->before, 0) + 10;
    return TRUST * ataritok_line_bits(s->model, buf_bytes(listed)) +
           (!is_in_order ? OUT_OF_ORDER : ODD_STEP * (!is_round + !is_even));
}

/* Keeps a line that fits, if the grammar takes it. Two that list alike are one cure. */
static void keep(struct cure_search *s, struct bytes line, double slip_bits, bool is_code_wrong)
{
    struct cure cure = { .bits = slip_bits };
    if (!ataritok_relist(line, &cure.listed))
        return;
    cure.bits += line_bits(s, &cure.listed);
    /* What was printed was spaced as LIST does it. */
    if (!ataritok_is_sum(&s->faulty->code,
                         ataritok_sum(s->faulty->code.scheme, buf_bytes(&cure.listed))) &&
        !is_code_wrong)
        cure.bits += UNLISTED;
    if (!is_code_wrong)
        buf_add(&cure.line, line.data, line.len);
    for (size_t i = 0; i < s->found.count; i++) {
        struct cure *same = &s->found.items[i];
        if (!bytes_equal(buf_bytes(&same->listed), buf_bytes(&cure.listed)))
            continue;
        struct cure worse = cure.bits < same->bits ? *same : cure;
        *same = cure.bits < same->bits ? cure : *same;
        buf_free(&worse.line);
        buf_free(&worse.listed);
        return;
    }
    VEC_PUSH(&s->found, cure);
}

/* The line with `count` copies of a code in place of `len` codes at `at`. It lasts until the next.
 */
static struct bytes changed(struct cure_search *s, struct bytes line, size_t at, size_t len,
                            int code, size_t count)
{
    s->trial.len = 0;
    buf_add(&s->trial, line.data, at);
    buf_fill(&s->trial, (uint8_t)code, count);
    buf_add(&s->trial, line.data + at + len, line.len - at - len);
    return buf_bytes(&s->trial);
}

static bool try_sum(struct cure_search *s, struct bytes line, int bits)
{
    const struct line_code *code = &s->faulty->code;
    bool fits = ataritok_is_sum(code, ataritok_sum(code->scheme, line));
    if (fits)
        keep(s, line, bits, false);
    return fits;
}

static void try_line(struct cure_search *s, struct bytes line, int bits)
{
    if (!try_sum(s, line, bits) && bits <= COMMON_SLIP &&
        ataritok_fits_as_listed(&s->faulty->code, line))
        keep(s, line, bits + LOOSE_SPACING, false);
}

/* Tries each code in place of the `len` at `at`, which is 0 or 1. A sum grows evenly with a code.
 */
static void try_codes(struct cure_search *s, struct bytes line, size_t at, size_t len, int bits)
{
    const struct line_code *code = &s->faulty->code;
    size_t base = ataritok_sum(code->scheme, changed(s, line, at, len, 0, 1));
    size_t weight = ataritok_sum(code->scheme, changed(s, line, at, len, 1, 1)) - base;
    for (int c = 0; c <= UINT8_MAX; c++) {
        bool is_likely = len > 0 ? c < 'z' && misreading_bits(c, line.data[at]) <= LIKE_SHAPE
                                 : c != 0 && strchr(" \"(),:", c) != NULL;
        if (c != ATARI_EOL &&
            (is_likely || c == ' ' || ataritok_is_sum(code, base + (size_t)c * weight)))
            try_line(s, changed(s, line, at, len, c, 1),
                     bits + (len > 0 ? misreading_bits(c, line.data[at]) : LOST));
    }
}

static void try_one_slip(struct cure_search *s, struct bytes line, int bits)
{
    for (size_t at = 0; at <= line.len; at++) {
        try_codes(s, line, at, 0, bits);
        if (at == line.len)
            break;
        uint8_t c = line.data[at];
        bool is_doubled = c == ' ' || (at > 0 && c == line.data[at - 1]);
        try_codes(s, line, at, 1, bits);
        try_line(s, changed(s, line, at, 1, 0, 0), bits + (is_doubled ? DOUBLED : ADDED));
        if (at > 0 && c != line.data[at - 1]) {
            struct bytes swapped = changed(s, line, at - 1, 2, c, 2);
            s->trial.data[at] = line.data[at - 1];
            try_line(s, swapped, bits + SWAPPED);
        }
    }
}

/* What no sound line has, while several lines are faulty, the whole text may have lost. */
static int habit_bits(const struct cure_search *s, bool is_kept)
{
    return !is_kept && s->model->faulty_lines >= SEVERAL_LINES ? ALWAYS_LOST : 0;
}

/* A web page shows any run of blanks as one, and a typist miscounts them. */
static void try_runs_of_blanks(struct cure_search *s, struct bytes line)
{
    for (size_t at = 1, len; at < line.len; at += MAX(len, 1)) {
        for (len = 0; at + len < line.len && line.data[at + len] == ' ';)
            len++;
        bool is_at_quote = line.data[at - 1] == '"' || line.data[at] == '"';
        for (size_t count = 0; count <= LONGEST_RUN && (len > 0 || is_at_quote); count++)
            try_sum(s, changed(s, line, at, len, ' ', count),
                    len == 1 ? RUN_OF_BLANKS + habit_bits(s, s->model->has_runs_of_blanks)
                             : MISCOUNTED_RUN);
    }
}

static bool is_edge_of_word(struct bytes line, size_t at)
{
    return at == line.len || is_alnum(line.data[at]) != is_alnum(line.data[at - 1]) ||
           line.data[at] == ' ' || line.data[at] == '"' || line.data[at - 1] == '"';
}

/* Magazines printed inverse video as such, for whole strings, words and the initials of words. */
static void try_inverse_video(struct cure_search *s, struct bytes line)
{
    struct line_scan scan = { 0 };
    for (size_t start = 1; start < line.len; start++) {
        line_scan_character(&scan, line.data[start - 1]);
        if (scan.place == IN_CODE)
            continue;
        struct bytes trial = changed(s, line, 0, 0, 0, 0);
        bool is_first = line.data[start - 1] == '"' ||
                        (start > 4 && memcmp(line.data + start - 4, "REM ", 4) == 0);
        int words = 0;
        for (size_t end = start;
             is_edge_of_word(line, start) && end < line.len && line.data[end] != '"';) {
            s->trial.data[end++] |= ATARI_INVERSE;
            bool is_whole = is_first && (end == line.len || line.data[end] == '"');
            words += is_alnum(line.data[end - 1]) && is_edge_of_word(line, end);
            if (is_edge_of_word(line, end) || end == start + 1)
                try_sum(s, trial,
                        (is_whole ? INVERSE_STRING : INVERSE_WORDS + MIN(words, 4)) +
                            habit_bits(s, s->model->has_inverse));
        }
    }
}

static void try_two_lookalikes(struct cure_search *s, struct bytes line)
{
    struct bytes trial = changed(s, line, 0, 0, 0, 0);
    for (size_t i = 0; i < line.len; s->trial.data[i] = line.data[i], i++) {
        for (const char *a = lookalikes_of((char)line.data[i]); *a != '\0'; a++) {
            s->trial.data[i] = (uint8_t)*a;
            for (size_t j = i + 1; j < line.len; s->trial.data[j] = line.data[j], j++) {
                for (const char *b = lookalikes_of((char)line.data[j]); *b != '\0'; b++) {
                    s->trial.data[j] = (uint8_t)*b;
                    try_sum(s, trial, 2 * LOOKALIKE + SECOND_SLIP);
                }
            }
        }
    }
}

static void try_slip_in_code(struct cure_search *s, struct bytes line)
{
    const struct line_code *code = &s->faulty->code;
    const char *read = code->letters.text;
    struct code_letters own = ataritok_letters(code->scheme, ataritok_sum(code->scheme, line));
    size_t len = strlen(read), at = read[0] == own.text[0];
    if (edit_distance(read, len, own.text, 2) != 1)
        return;
    bool is_swapped = len == 2 && at == 0 && read[1] != own.text[1];
    keep(s, line,
         IN_CODE_LETTERS + (len != 2     ? LOST
                            : is_swapped ? SWAPPED
                                         : misreading_bits(own.text[at], read[at])),
         true);
}

static int compare_cures(const void *left, const void *right)
{
    const struct cure *a = left, *b = right;
    return (a->bits > b->bits) - (a->bits < b->bits);
}

/* 2 to the power of -bits, near enough, and without the maths library. */
static double chance_of(double bits)
{
    double chance = 1;
    for (; bits >= 1 && chance > 1e-9; bits--)
        chance /= 2;
    return chance * (1 - MIN(bits, 1) / 2);
}

/* How unlikely it is that the line has more wrong with it than one of these changes can mend. */
static double unexplained_bits(struct cure_search *s)
{
    const struct line_model *model = s->model;
    const char *line = buf_str(&s->listed);
    bool has_text = memchr(line, '"', s->listed.len) != NULL || strstr(line, "REM ") != NULL;
    int bits = UNEXPLAINED + UNSURE_BREAK * (int)s->faulty->restored_blanks.count;
    if (model->faulty_lines < SEVERAL_LINES)
        return bits;
    for (size_t i = 0; i < s->listed.len && !model->has_inverse; i++)
        bits += (uint8_t)line[i] < ' ' ? GRAPHIC_WITHOUT_INVERSE : 0;
    return bits + AMONG_SEVERAL +
           (has_text ? habit_bits(s, model->has_inverse && model->has_runs_of_blanks) : 0);
}

static struct cures rank(struct cure_search *s)
{
    struct cures cures = { .count = 0 };
    if (s->found.count == 0)
        return cures;
    qsort(s->found.items, s->found.count, sizeof *s->found.items, compare_cures);
    if (!ataritok_relist(s->faulty->typed, &s->listed))
        buf_add(&s->listed, s->faulty->typed.data, s->faulty->typed.len);
    double best = s->found.items[0].bits;
    double unexplained = line_bits(s, &s->listed) + unexplained_bits(s);
    double others = chance_of(unexplained - best);
    for (size_t i = 0; i < s->found.count; i++) {
        struct cure *cure = &s->found.items[i];
        others += i > 0 ? chance_of(cure->bits - best) : 0;
        if (i < MOST_CURES && cure->bits < MIN(best, unexplained) + WORTH_SHOWING) {
            cures.items[cures.count++] = *cure;
        } else {
            buf_free(&cure->line);
            buf_free(&cure->listed);
        }
    }
    cures.is_sure = best < unexplained && others * SURE_ODDS < 1;
    return cures;
}

struct cures ataritok_find_cures(const struct line_model *model, const struct faulty_line *faulty)
{
    struct cure_search s = { model, faulty, .trial.len = 0 };
    struct bytes line = faulty->typed;
    struct buf other = { 0 };
    try_slip_in_code(&s, line);
    try_one_slip(&s, line, 0);
    try_inverse_video(&s, line);
    try_two_lookalikes(&s, line);
    if (faulty->code.scheme == CODES_TYPO2)
        try_runs_of_blanks(&s, line);
    if (ataritok_relist(line, &other) && !bytes_equal(buf_bytes(&other), line)) {
        try_slip_in_code(&s, buf_bytes(&other));
        try_one_slip(&s, buf_bytes(&other), LOOSE_SPACING);
    }
    /* A row that has lost a character looks as if it had lost a blank. */
    for (size_t i = 0; i < faulty->restored_blanks.count; i++) {
        struct bytes shorter = changed(&s, line, faulty->restored_blanks.items[i], 1, 0, 0);
        other.len = 0;
        buf_add(&other, shorter.data, shorter.len);
        try_one_slip(&s, buf_bytes(&other), LOOSE_SPACING);
    }
    struct cures cures = rank(&s);
    buf_free(&other);
    buf_free(&s.trial);
    buf_free(&s.listed);
    VEC_FREE(&s.found);
    return cures;
}

void ataritok_free_cures(struct cures *cures)
{
    for (size_t i = 0; i < cures->count; i++) {
        buf_free(&cures->items[i].line);
        buf_free(&cures->items[i].listed);
    }
}
