/*
 * atari-pages typo2|compute|none WRAP SLIPS LISTING...
 *
 * Prints each listing as a magazine would, with line codes and in rows of 38, and builds that page.
 * With SLIPS above 0, it does so that many times for each kind of slip, with one slip at a random
 * place of the page. WRAP is one of:
 *
 *     none       a row for each line
 *     column     cut at 38, with the blanks at the ends of rows lost
 *     indented   the same, with the rows of a line under its number
 *     trimmed    the blanks at the starts of rows are lost too
 *     words      broken at the last blank that fits, which is lost
 *
 * A page is right if it builds to the listing's own bytes, and wrong if it builds to others. One
 * that is refused is mended if the errata from --suggest make it right, and misled if they make it
 * wrong. With VERBOSE set, each page that is neither right nor mended is shown.
 */
#include "ataritok/ataritok.h"
#include "common/charset/atari.h"
#include "common/host/file.h"

#define COLUMNS 38
#define MARGIN 3

static const char *const wraps[] = { "none", "column", "indented", "trimmed", "words", NULL };
enum {
    UNWRAPPED,
    COLUMN,
    INDENTED,
    TRIMMED,
    WORDS
};

static const char *const kinds[] = { "lookalike",    "other digit", "other key", "lost",
                                     "doubled",      "added",       "swapped",   "in the code",
                                     "lost inverse", "lost blanks", "no slip" };
enum {
    LOOKALIKE,
    OTHER_DIGIT,
    OTHER_KEY,
    LOST,
    DOUBLED,
    ADDED,
    SWAPPED,
    IN_CODE,
    LOST_INVERSE,
    LOST_BLANKS,
    NO_SLIP
};

enum outcome {
    RIGHT,
    WRONG,
    MENDED,
    MISLED,
    REFUSED,
    OUTCOMES
};

static size_t random_below(size_t limit)
{
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + 1;
    return (size_t)(state >> 33) % limit;
}

static size_t row_length(int wrap, const uint8_t *line, size_t len)
{
    for (size_t at = COLUMNS; wrap == WORDS && len > COLUMNS && at > 0; at--) {
        if (line[at] == ' ')
            return at;
    }
    return wrap == UNWRAPPED ? len : MIN(len, COLUMNS);
}

/* From ATASCII lines to ATASCII rows. `roles` says of each byte whether it is a code's or a line's.
 */
static void print_page(struct bytes lines, size_t margin, int wrap, struct buf *page,
                       struct buf *roles)
{
    for (size_t at = 0; at < lines.len; at++) {
        size_t end = (size_t)((const uint8_t *)memchr(lines.data + at, ATARI_EOL, lines.len - at) -
                              lines.data);
        buf_add(page, lines.data + at, margin);
        buf_add(roles, "cc ", margin);
        for (at += margin; at < end;) {
            size_t len = row_length(wrap, lines.data + at, end - at), kept = len, first = 0;
            while (kept > 0 && at + len < end && wrap != WORDS && lines.data[at + kept - 1] == ' ')
                kept--;
            while (wrap == TRIMMED && first < kept && lines.data[at + first] == ' ')
                first++;
            buf_add(page, lines.data + at + first, kept - first);
            buf_fill(roles, 'l', kept - first);
            at += len;
            at += wrap == WORDS && at < end && lines.data[at] == ' ';
            buf_add_byte(page, ATARI_EOL);
            buf_fill(page, ' ', wrap == INDENTED && at < end ? margin : 0);
            buf_fill(roles, ' ', page->len - roles->len);
        }
    }
}

/* What is read in place of the character; or 0 if this kind of slip cannot be made there. */
static int misread(int kind, int c)
{
    static const char pairs[] = "O0I1l1S5B8Z2G6D0Q0;:,.$S3856681709EFMNUV";
    if (kind == OTHER_DIGIT)
        return is_digit(c) ? '0' + (int)random_below(10) : 0;
    if (kind == IN_CODE)
        return 'A' + (int)random_below(26);
    if (kind != LOOKALIKE)
        return ' ' + (int)random_below('Z' - ' ' + 1);
    size_t at = random_below(strlen(pairs));
    return pairs[at] == c ? pairs[at ^ 1] : 0;
}

static bool is_in_run(int kind, int c)
{
    return kind == LOST_BLANKS ? c == ' ' : c >= ATARI_INVERSE + ' ';
}

/* Plain text loses a run of inverse video, and a web page shows a run of blanks as one. */
static size_t lose_run(int kind, struct bytes page, const struct buf *roles, struct buf *out)
{
    for (int tries = 0; tries < 100000; tries++) {
        size_t at = 1 + random_below(page.len - 1), end = at;
        while (!is_in_run(kind, page.data[at - 1]) && roles->data[end] == 'l' &&
               is_in_run(kind, page.data[end]))
            end++;
        if (end < at + 2)
            continue;
        buf_add(out, page.data, at);
        for (size_t i = at; i < (kind == LOST_BLANKS ? at + 1 : end); i++)
            buf_add_byte(out, page.data[i] & ~ATARI_INVERSE);
        buf_add(out, page.data + end, page.len - end);
        return at;
    }
    return SIZE_MAX;
}

/* Returns where the slip is; or SIZE_MAX if the page has no place for one. */
static size_t make_slip(int kind, struct bytes page, const struct buf *roles, struct buf *out)
{
    for (int tries = 0; tries < 100000 && kind != NO_SLIP; tries++) {
        size_t at = random_below(page.len - 1);
        int c = page.data[at], next = page.data[at + 1], other = misread(kind, c);
        if (roles->data[at] != (kind == IN_CODE ? 'c' : 'l') || other == 0 || other == c ||
            (kind == SWAPPED && (roles->data[at + 1] != 'l' || next == c)))
            continue;
        buf_add(out, page.data, at + (kind == DOUBLED || kind == ADDED));
        if (kind != LOST)
            buf_add_byte(out, (unsigned)(kind == DOUBLED ? c : kind == SWAPPED ? next : other));
        buf_fill(out, (uint8_t)c, kind == SWAPPED);
        buf_add(out, page.data + at + 1 + (kind == SWAPPED), page.len - at - 1 - (kind == SWAPPED));
        return at;
    }
    buf_add(out, page.data, page.len);
    return kind == NO_SLIP ? 0 : SIZE_MAX;
}

static void spell(struct bytes page, struct buf *text)
{
    for (size_t at = 0, start = 0; at < page.len; at++) {
        if (page.data[at] != ATARI_EOL)
            continue;
        atari_charset.write(page.data + start, at - start, text);
        buf_add_byte(text, '\n');
        start = at + 1;
    }
}

static bool read_errata(void *context, const char *path, struct bytes *contents, struct diag *diag)
{
    (void)path;
    (void)diag;
    *contents = buf_bytes(context);
    return true;
}

static bool build(struct bytes text, struct buf *errata, struct build_result *result)
{
    const char *path = "errata";
    struct build_request request = { "page", text, .errata = { &path, errata != NULL },
                                     .wants_errata = errata == NULL };
    return ataritok_build(&request, &ataritok_defaults,
                          &(struct file_reader){ errata, .read = read_errata }, result);
}

static void show(const struct build_result *result)
{
    for (size_t i = 0; i < result->diagnostics.count; i++) {
        const struct diagnostic *item = &result->diagnostics.items[i];
        if (item->severity != SEVERITY_WARNING && item->span.source != NULL)
            printf("    %u: %s\n", span_position(item->span).row, item->message);
    }
}

static void show_slip(const char *title, struct bytes page, size_t at)
{
    size_t start = at, end = at;
    while (start > 0 && page.data[start - 1] != ATARI_EOL)
        start--;
    while (end + 1 < page.len && page.data[end] != ATARI_EOL)
        end++;
    struct buf text = { 0 };
    spell((struct bytes){ page.data + start, end + 1 - start }, &text);
    printf("  %s %s", title, buf_str(&text));
    buf_free(&text);
}

static enum outcome judge(struct bytes page, struct bytes wanted, struct build_result *first)
{
    struct buf text = { 0 };
    struct build_result second;
    enum outcome outcome = REFUSED;
    spell(page, &text);
    if (build(buf_bytes(&text), NULL, first)) {
        outcome = bytes_equal(buf_bytes(&first->media), wanted) ? RIGHT : WRONG;
    } else {
        if (build(buf_bytes(&text), &first->errata, &second))
            outcome = bytes_equal(buf_bytes(&second.media), wanted) ? MENDED : MISLED;
        build_result_free(&second);
    }
    buf_free(&text);
    return outcome;
}

struct survey {
    int codes, wrap;
    long slips;
    size_t counts[COUNT_OF(kinds)][OUTCOMES];
};

static void try_pages(struct survey *survey, const char *path, struct bytes lines,
                      struct bytes wanted)
{
    static const char *const outcomes[] = { "right", "wrong", "mended", "misled", "refused" };
    struct buf page = { 0 }, roles = { 0 }, slipped = { 0 };
    print_page(lines, survey->codes < CODES_NONE ? MARGIN : 0, survey->wrap, &page, &roles);
    for (long round = 0;
         page.len > 1 && page.data != NULL && round < MAX(survey->slips * NO_SLIP, 1);
         round++, slipped.len = 0) {
        int kind = survey->slips > 0 ? (int)(round % NO_SLIP) : NO_SLIP;
        size_t at = (kind == LOST_INVERSE || kind == LOST_BLANKS ? lose_run : make_slip)(
            kind, buf_bytes(&page), &roles, &slipped);
        if (at == SIZE_MAX)
            continue;
        struct build_result result;
        enum outcome outcome = judge(buf_bytes(&slipped), wanted, &result);
        survey->counts[kind][outcome]++;
        if (outcome != RIGHT && outcome != MENDED && getenv("VERBOSE") != NULL) {
            printf("%s: %s, %s\n", path, kinds[kind], outcomes[outcome]);
            show_slip("printed", buf_bytes(&page), at);
            show_slip("read   ", buf_bytes(&slipped), at);
            show(&result);
        }
        build_result_free(&result);
    }
    buf_free(&page);
    buf_free(&roles);
    buf_free(&slipped);
}

/* A listing that does not build, or that ENTER could not take, is left out. */
static void try_listing(struct survey *survey, const char *path)
{
    struct diag quiet = { 0 };
    struct buf file = { 0 }, lines = { 0 };
    struct build_result own, listed;
    file_read(path, &file, &quiet);
    if (build(buf_bytes(&file), NULL, &own) &&
        ataritok_list(path, buf_bytes(&own.media),
                      &(struct ataritok_list_options){ survey->codes, true }, &lines, &quiet)) {
        if (build(buf_bytes(&lines), NULL, &listed))
            try_pages(survey, path, buf_bytes(&lines), buf_bytes(&listed.media));
        else
            printf("%s: it does not build as it is listed\n", path);
        build_result_free(&listed);
    }
    build_result_free(&own);
    buf_free(&file);
    buf_free(&lines);
}

static void print_row(const char *title, const size_t *counts)
{
    size_t all = 0;
    for (int i = 0; i < OUTCOMES; i++)
        all += counts[i];
    if (all > 0)
        printf("%-12s %6zu %6zu %6zu %6zu %6zu %7zu\n", title, all, counts[RIGHT], counts[WRONG],
               counts[MENDED], counts[MISLED], counts[REFUSED]);
}

int main(int argc, char **argv)
{
    struct survey survey = { -1, -1, .slips = 0 };
    if (argc > 4) {
        survey.codes = choice_find(ataritok_schemes, argv[1], strlen(argv[1]));
        survey.wrap = choice_find(wraps, argv[2], strlen(argv[2]));
    }
    if (survey.codes < 0 || survey.wrap < 0 ||
        !parse_number(argv[3], strlen(argv[3]), &survey.slips)) {
        fputs("usage: atari-pages typo2|compute|none WRAP SLIPS LISTING...\n", stderr);
        return STATUS_USAGE;
    }
    for (int i = 4; i < argc; i++)
        try_listing(&survey, argv[i]);
    size_t total[OUTCOMES] = { 0 };
    puts("              pages  right  wrong mended misled refused");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        print_row(kinds[kind], survey.counts[kind]);
        for (int i = 0; i < OUTCOMES; i++)
            total[i] += survey.counts[kind][i];
    }
    print_row("all", total);
    return 0;
}
