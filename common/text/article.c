#include "common/text/article.h"

#include <string.h>

#include "common/text/article_marks.h"
#include "common/text/warnings.h"

/* Fewer lines than this are a quotation, if there is anything longer. */
#define SMALLEST_LISTING 3
/* A listing this many times the size of any other is the article's. */
#define DOMINANCE 5
/* More text than this between two lines is the article, not a page header. */
#define LONGEST_FURNITURE 160
/* No search looks over more rows than this, which keeps the whole linear. */
#define FARTHEST_LOOK 300

struct listing {
    size_t first, end; /* rows */
    size_t lines;      /* rows that are surely code */
    long last_number;
};

struct article {
    struct tool *tool;
    const struct language *language;
    struct rows rows;
    enum mark *marks;
    VEC(struct listing) listings;
};

/* What lies between two rows of code. */
struct gap {
    size_t blanks;
    size_t words_len; /* bytes of the rows that do not hang on the first */
    bool has_heading, has_fence;
};

static bool is_code(enum mark mark)
{
    return mark >= MARK_LIKELY;
}

static bool is_basic(const struct article *article)
{
    return article->language->layout != LAYOUT_FREE;
}

static struct gap measure_gap(const struct article *article, size_t from, size_t to)
{
    struct gap gap = { 0 };
    for (size_t i = from; i < to; i++) {
        enum mark mark = article->marks[i];
        gap.blanks += mark == MARK_BLANK;
        gap.has_heading = gap.has_heading || mark == MARK_HEADING;
        gap.has_fence = gap.has_fence || mark == MARK_FENCE;
        if (mark == MARK_PROSE && (gap.blanks > 0 || gap.has_fence || !is_basic(article)))
            gap.words_len += article->rows.items[i].len;
    }
    return gap;
}

/* Whether the next few lines go on from the listing's numbers, so this one is only out of order. */
static bool numbers_recover(const struct article *article, const struct listing *listing,
                            size_t row)
{
    size_t looked = 0;
    for (size_t i = row + 1; i < article->rows.count && i < row + 40 && looked < 2; i++) {
        if (article->marks[i] != MARK_CODE)
            continue;
        looked++;
        if (row_number(&article->rows.items[i], NULL) > listing->last_number)
            return true;
    }
    return false;
}

static bool continues(const struct article *article, const struct listing *listing, size_t row)
{
    if (row - listing->end > FARTHEST_LOOK)
        return false;
    struct gap gap = measure_gap(article, listing->end, row);
    bool apart = gap.blanks > 0 || gap.has_fence;
    if (gap.words_len > LONGEST_FURNITURE || (gap.has_heading && apart))
        return false;
    if (!is_basic(article))
        return !gap.has_fence || gap.words_len == 0;
    if (!apart || row_number(&article->rows.items[row], NULL) > listing->last_number)
        return true;
    return listing->lines >= SMALLEST_LISTING && numbers_recover(article, listing, row);
}

static void find_runs(struct article *article)
{
    for (size_t i = 0; i < article->rows.count; i++) {
        if (!is_code(article->marks[i]))
            continue;
        size_t count = article->listings.count;
        bool joins = count > 0 && continues(article, &article->listings.items[count - 1], i);
        /* A doubtful row can go on with a listing, but only by standing directly under it. */
        if (article->marks[i] == MARK_LIKELY && joins &&
            measure_gap(article, article->listings.items[count - 1].end, i).blanks > 0)
            continue;
        if (!joins)
            VEC_PUSH(&article->listings, (struct listing){ .first = i, .last_number = -1 });
        struct listing *listing = &article->listings.items[article->listings.count - 1];
        listing->end = i + 1;
        if (article->marks[i] == MARK_CODE) {
            listing->lines++;
            listing->last_number = row_number(&article->rows.items[i], NULL);
        }
    }
}

static size_t largest_index(const struct article *article)
{
    size_t largest = 0;
    for (size_t i = 0; i < article->listings.count; i++) {
        if (article->listings.items[i].lines > article->listings.items[largest].lines)
            largest = i;
    }
    return largest;
}

static void drop_quotations(struct article *article)
{
    if (article->listings.count == 0)
        return;
    size_t most = article->listings.items[largest_index(article)].lines;
    size_t kept = 0;
    for (size_t i = 0; i < article->listings.count; i++) {
        if (article->listings.items[i].lines >= MAX(1, MIN(most, SMALLEST_LISTING)))
            article->listings.items[kept++] = article->listings.items[i];
    }
    article->listings.count = kept;
}

/* "Continued on page 54": whole paragraphs come between, and then the numbers go on. */
static void join_continued(struct article *article)
{
    size_t kept = MIN(article->listings.count, 1);
    for (size_t i = 1; i < article->listings.count; i++) {
        struct listing *before = &article->listings.items[kept - 1];
        struct listing next = article->listings.items[i];
        if (!is_basic(article) || next.lines < SMALLEST_LISTING ||
            row_number(&article->rows.items[next.first], NULL) <= before->last_number ||
            measure_gap(article, before->end, next.first).has_heading) {
            article->listings.items[kept++] = next;
            continue;
        }
        before->end = next.end;
        before->lines += next.lines;
        before->last_number = next.last_number;
    }
    article->listings.count = kept;
}

static bool ends_paragraph(const struct article *article, size_t row)
{
    return row >= article->rows.count || article->marks[row] <= MARK_HEADING;
}

/* Whether a blank row follows every row, as where a page makes each one a paragraph. */
static bool is_double_spaced(const struct article *article, const struct listing *listing)
{
    size_t spaced = 0;
    for (size_t i = listing->first + 1; i < listing->end; i++)
        spaced += article->marks[i] == MARK_CODE && article->marks[i - 1] == MARK_BLANK;
    return listing->lines > 1 && spaced + 1 >= listing->lines;
}

static bool starts_with_known_name(const struct article *article, const struct listing *listing,
                                   const struct row *row)
{
    const char *name = row->chars + row->first;
    size_t len = 0;
    while (is_letter(name[len]) || is_digit(name[len]) || name[len] == '_')
        len++;
    size_t here = (size_t)(row - article->rows.items);
    for (size_t i = MAX(listing->first, here - MIN(here, FARTHEST_LOOK));
         i < MIN(listing->end, here + FARTHEST_LOOK) && len > 0; i++) {
        const struct row *other = &article->rows.items[i];
        for (size_t at = 0; article->marks[i] == MARK_CODE && at + len <= other->len; at++) {
            if (other->chars[at] == article->language->comment)
                break;
            if (strncmp(other->chars + at, name, len) == 0 && !is_letter(other->chars[at + len]) &&
                (at == 0 || !is_letter(other->chars[at - 1])))
                return true;
        }
    }
    return false;
}

/* In a free language a row of numbers or of declared names is code; other words are not. */
static bool is_free_furniture(const struct article *article, const struct listing *listing,
                              size_t index)
{
    const struct row *row = &article->rows.items[index];
    if (article->marks[index] != MARK_UNSURE && article->marks[index] != MARK_PROSE)
        return article->marks[index] == MARK_HEADING;
    if (article->marks[index] == MARK_PROSE)
        return !row_has_any(row, "=\"[]");
    bool alone = ends_paragraph(article, index - 1) && ends_paragraph(article, index + 1);
    return alone && row_plain_words(row, article->language) > 0 && !row_has_any(row, "\"';") &&
           !starts_with_known_name(article, listing, row);
}

/* In BASIC, a paragraph with no line in it and no sign of one. The rest is for the unwrapper. */
static bool is_basic_furniture(const struct article *article, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const struct row *row = &article->rows.items[i];
        if (is_code(article->marks[i]) ||
            (article->marks[i] == MARK_UNSURE && row_has_any(row, "\"=;$\\")))
            return false;
    }
    return true;
}

static void find_tail(const struct article *article, struct listing *listing)
{
    size_t step = is_double_spaced(article, listing) && is_basic(article) ? 2 : 1;
    for (size_t next = listing->end + step - 1; !ends_paragraph(article, next); next += step) {
        const struct row *row = &article->rows.items[next];
        bool is_words =
            article->marks[next] == MARK_PROSE || (row_plain_words(row, article->language) > 0 &&
                                                   !starts_with_known_name(article, listing, row));
        if (is_basic(article) ? step == 2 && article->marks[next] != MARK_UNSURE : is_words)
            break;
        listing->end = next + 1;
    }
}

/* Markdown sets a listing off with blanks, which are no part of its rows. */
static size_t common_indent(const struct article *article, const struct listing *listing)
{
    size_t indent = SIZE_MAX;
    for (size_t i = listing->first; i < listing->end; i++) {
        if (is_code(article->marks[i]))
            indent = MIN(indent, strspn(article->rows.items[i].chars, " \t"));
    }
    return indent;
}

static void copy_listing(const struct article *article, struct listing listing, struct text *out)
{
    find_tail(article, &listing);
    size_t indent = common_indent(article, &listing);
    bool by_paragraph = is_basic(article) && !is_double_spaced(article, &listing);
    bool leaving_out = false;
    bool warned = false;
    for (size_t i = listing.first, paragraph_end = i; i < listing.end; i++) {
        const struct row *row = &article->rows.items[i];
        if (article->marks[i] == MARK_FENCE || (by_paragraph && row_is_blank(row)))
            continue;
        if (by_paragraph && i >= paragraph_end) {
            for (paragraph_end = i + 1; !ends_paragraph(article, paragraph_end);)
                paragraph_end++;
            leaving_out = is_basic_furniture(article, i, paragraph_end);
        } else if (!is_basic(article)) {
            leaving_out = is_free_furniture(article, &listing, i);
        }
        if (leaving_out && !warned)
            diag_warn(&article->tool->diag, W_SKIPPED_ROW, row_span(&article->rows, row),
                      SKIPPED_ROW_MESSAGE);
        warned = leaving_out || (warned && row_is_blank(row));
        if (!leaving_out)
            rows_copy(&article->rows, row, MIN(indent, strspn(row->chars, " \t")), out);
    }
}

static struct span start_of(const struct article *article, size_t index)
{
    return row_span(&article->rows, &article->rows.items[article->listings.items[index].first]);
}

static void name_listings(const struct article *article)
{
    for (size_t i = 0; i < article->listings.count; i++)
        diag_note(&article->tool->diag, start_of(article, i), "listing %zu has about %zu lines",
                  i + 1, article->listings.items[i].lines);
}

static bool copy_picks(const struct article *article, const char *name, struct arguments picks,
                       struct text *out)
{
    for (size_t i = 0; i < picks.count; i++) {
        long pick;
        if (!parse_number(picks.items[i], strlen(picks.items[i]), &pick) || pick < 1 ||
            (size_t)pick > article->listings.count) {
            diag_file_error(&article->tool->diag, STATUS_USAGE, name,
                            "--pick takes a number from 1 to %zu here, not '%s'",
                            article->listings.count, picks.items[i]);
            name_listings(article);
            return false;
        }
        copy_listing(article, article->listings.items[pick - 1], out);
    }
    return true;
}

static bool copy_main_listing(const struct article *article, const char *name, struct text *out)
{
    struct diag *diag = &article->tool->diag;
    size_t count = article->listings.count;
    size_t largest = largest_index(article);
    for (size_t i = 0; i < count; i++) {
        if (i != largest &&
            article->listings.items[i].lines * DOMINANCE > article->listings.items[largest].lines) {
            diag_file_error(diag, STATUS_BAD_INPUT, name,
                            "there are %zu listings here; choose one with --pick NUMBER", count);
            name_listings(article);
            return false;
        }
    }
    if (count > 1) {
        diag_file_warn(diag, W_OTHER_LISTING, name,
                       "there are %zu listings here; taking listing %zu, the longest by far "
                       "(--pick NUMBER chooses)",
                       count, largest + 1);
        name_listings(article);
    }
    copy_listing(article, article->listings.items[largest], out);
    return true;
}

bool article_cut(struct tool *tool, const char *name, const struct text *text,
                 const struct language *language, struct arguments picks, struct text *out)
{
    struct article article = { .tool = tool, .language = language, .rows = rows_of(text) };
    article.marks = memory_alloc(article.rows.count * sizeof *article.marks);
    for (size_t i = 0; i < article.rows.count; i++)
        article.marks[i] = article_mark(&article.rows.items[i], language);
    find_runs(&article);
    drop_quotations(&article);
    join_continued(&article);

    bool ok = false;
    if (article.listings.count == 0)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name, "there is no listing in this article");
    else if (picks.count > 0)
        ok = copy_picks(&article, name, picks, out);
    else
        ok = copy_main_listing(&article, name, out);
    VEC_FREE(&article.listings);
    VEC_FREE(&article.rows);
    free(article.marks);
    return ok;
}

/* Only the rows before the first line count: after that, words may be a wrapped remark. */
struct span article_find_prose(const struct text *listing, const struct language *language)
{
    enum {
        SENTENCE_WORDS = 5
    };
    struct rows rows = rows_of(listing);
    struct span found = NO_SPAN;
    for (size_t i = 0; i < rows.count && found.source == NULL; i++) {
        const struct row *row = &rows.items[i];
        if (language->layout != LAYOUT_FREE && row_stands_alone(row, language))
            continue;
        if (language->layout == LAYOUT_LABELLED || article_mark(row, language) >= MARK_LIKELY)
            break;
        if (row_plain_words(row, language) >= SENTENCE_WORDS && !row_opens_line(row))
            found = row_span(&rows, row);
    }
    VEC_FREE(&rows);
    return found;
}
