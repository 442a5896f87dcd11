#include "common/text/article.h"

#include <string.h>

#include "common/text/article_marks.h"
#include "common/text/vocabulary.h"
#include "common/text/warnings.h"

/* Fewer lines than this are a quotation, if there is anything longer. */
#define SMALLEST_LISTING 3
/* A listing this many times the size of any other is the article's. */
#define DOMINANCE 5
/* More text than this between two lines is the article, not a page header. */
#define LONGEST_FURNITURE 160
#define LONGEST_NOTICE 50
/* No search looks over more rows than this, which keeps the whole linear. */
#define FARTHEST_LOOK 300

/* What lies between two rows of code. */
struct gap {
    size_t blanks;
    size_t words_len; /* bytes of the rows that do not hang on the first */
    bool has_text, has_heading, has_fence;
    bool says_continued;
    bool introduces; /* it ends as "Add these lines:" does */
};

static struct gap measure_gap(const struct article *article, size_t from, size_t to)
{
    struct gap gap = { 0 };
    for (size_t i = from; i < to; i++) {
        enum mark mark = article->marks[i];
        const struct row *row = &article->rows.items[i];
        if (mark >= MARK_HEADING && (gap.blanks > 0 || gap.has_fence))
            gap.introduces = row->chars[row->last - 1] == ':' && row_starts_sentence(row);
        gap.blanks += mark == MARK_BLANK;
        gap.has_text = gap.has_text || mark >= MARK_HEADING;
        gap.says_continued = gap.says_continued || (row->last - row->first < LONGEST_NOTICE &&
                                                    row_mentions(row, "continue"));
        gap.has_heading = gap.has_heading || mark == MARK_HEADING;
        gap.has_fence = gap.has_fence || mark == MARK_FENCE;
        if (mark == MARK_PROSE && (gap.blanks > 0 || gap.has_fence || !is_basic(article)))
            gap.words_len += row->len;
    }
    gap.introduces = gap.introduces && !gap.says_continued;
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

/* In a free language: a statement that follows the end of a routine. */
static bool is_dead_code(const struct article *article, const struct listing *listing, size_t index)
{
    const struct row *last = &article->rows.items[listing->end - 1];
    const struct row *row = &article->rows.items[index];
    const char *word = row->chars + row->first;
    size_t len = word_length(word, row->last - row->first);
    return is_word(last->chars + last->first,
                   word_length(last->chars + last->first, last->last - last->first), "RETURN") &&
           *word != article->language->comment && !article->language->is_keyword(word, len);
}

static bool continues(const struct article *article, const struct listing *listing, size_t row)
{
    if (row - listing->end > FARTHEST_LOOK)
        return false;
    struct gap gap = measure_gap(article, listing->end, row);
    bool apart = gap.blanks > 0 || gap.has_fence;
    if (!is_basic(article) && gap.says_continued)
        return true;
    if (gap.words_len > LONGEST_FURNITURE || (gap.has_heading && apart) || gap.introduces)
        return false;
    if (!is_basic(article))
        return !gap.has_text || !(gap.has_fence || (apart && is_dead_code(article, listing, row)));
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
        struct gap gap = measure_gap(article, before->end, next.first);
        if (!is_basic(article) || next.lines < SMALLEST_LISTING ||
            row_number(&article->rows.items[next.first], NULL) <= before->last_number ||
            gap.has_heading || gap.introduces) {
            article->listings.items[kept++] = next;
            continue;
        }
        before->end = next.end;
        before->lines += next.lines;
        before->last_number = next.last_number;
    }
    article->listings.count = kept;
}

static struct span start_of(const struct article *article, size_t index)
{
    return row_span(&article->rows, &article->rows.items[article->listings.items[index].first]);
}

static void name_listings(const struct article *article)
{
    for (size_t i = 0; i < article->listings.count; i++)
        diag_note(article->diag, start_of(article, i), "listing %zu has about %zu lines", i + 1,
                  article->listings.items[i].lines);
}

static bool copy_picks(const struct article *article, const char *name, struct arguments picks,
                       struct text *out)
{
    for (size_t i = 0; i < picks.count; i++) {
        long pick;
        if (!parse_number(picks.items[i], strlen(picks.items[i]), &pick) || pick < 1 ||
            (size_t)pick > article->listings.count) {
            diag_file_error(article->diag, STATUS_USAGE, name,
                            "--pick takes a number from 1 to %zu here, not '%s'",
                            article->listings.count, picks.items[i]);
            name_listings(article);
            return false;
        }
        article_copy(article, article->listings.items[pick - 1], out);
    }
    return true;
}

static bool copy_main_listing(const struct article *article, const char *name, struct text *out)
{
    struct diag *diag = article->diag;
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
    article_copy(article, article->listings.items[largest], out);
    return true;
}

bool article_cut(struct tool *tool, const char *name, const struct text *text,
                 const struct language *language, struct arguments picks, struct text *out)
{
    struct article article = { .diag = &tool->diag, .language = language, .rows = rows_of(text) };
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

static bool is_sentence(const struct row *row, const struct language *language)
{
    enum {
        SENTENCE_WORDS = 5
    };
    return !row_is_blank(row) && row_plain_words(row, language) >= SENTENCE_WORDS &&
           !row_stands_alone(row, language) && (!row_opens_line(row) || row_has_any(row, ".,")) &&
           !is_code(article_mark(row, language));
}

struct span article_find_prose(const struct text *listing, const struct language *language,
                               bool only_at_start)
{
    for (size_t at = 0; at < text_len(listing) && language->layout != LAYOUT_LABELLED;) {
        struct row row = row_at_offset(listing, at);
        at += row.len + 1;
        if (strncmp(row.chars + row.first, "```", 3) == 0 || is_sentence(&row, language))
            return text_span(listing, row.offset + row.first, row.last - row.first);
        if (only_at_start && !row_stands_alone(&row, language) &&
            is_code(article_mark(&row, language)))
            break;
    }
    return NO_SPAN;
}
