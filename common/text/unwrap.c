/*
 * Joins the rows of a BASIC listing.
 *
 * Text that is valid as it stands stays as it is. Otherwise each candidate wrap (wrap.c) reads all
 * the rows (reading.c), and those that explain them survive (wrap_choice.c). If none does, the
 * lines were broken by hand, and every break in a string or a remark is open. A break at which the
 * survivors would store different bytes is recorded as an ambiguity.
 */
#include "common/text/unwrap.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/reading.h"
#include "common/text/warnings.h"
#include "common/text/wrap_choice.h"

/* Of one line; later breaks are taken to matter without a parse. */
#define MOST_COMPARED 64

/* How the machines list a program. */
#define SCREEN_COLUMNS 32
#define NUMBER_COLUMNS 4

/* The regular wraps that were tried, and the reading that each gave. */
struct candidates {
    struct wrap_trial *trials;
    struct reading *readings;
    size_t count;
};

/* A column that cut an escape leaves a backslash too. BASin, which drops indents, cuts none. */
static bool may_end_in_half_escape(const struct row *row, const struct language *language)
{
    return language->drop_indents == NULL && memchr(row->chars, '\\', row->len - 1) != NULL;
}

/* Blanks at the end of a remark are stored, unless an editor has put them after most rows. */
static bool is_padding(size_t padded_lines, size_t lines)
{
    return padded_lines > 1 && padded_lines * 2 > lines;
}

/*
 * The usual case, which costs next to no parsing: each row is a line, or is plainly joined to one
 * by a backslash. Only the widest row can hide a break.
 */
static bool is_plainly_unwrapped(const struct text *text, const struct language *language)
{
    long last = -1;
    size_t lines = 0;
    size_t padded = 0;
    struct row widest = { 0 };
    bool is_joined = false;
    for (size_t at = 0, end; at < text_len(text);) {
        struct row row = row_at_offset(text, at);
        bool is_line = row_number(&row, &end) > last && row_has_statement_at(&row, end) &&
                       row.chars[end] != ':';
        at += row.len + 1;
        if (is_line && !is_joined) {
            last = row_number(&row, NULL);
            lines++;
            padded += row.last < row.len;
            widest = row.len > widest.len ? row : widest;
        } else if (is_joined ? is_line && is_blank(row.chars[end])
                             : !row_is_blank(&row) && (!row_stands_alone(&row, language) ||
                                                       is_digit(row.chars[row.first + 1]))) {
            return false;
        }
        is_joined =
            row.len > 0 && row.chars[row.len - 1] == '\\' && row_ends_in_backslash(&row, language);
        if (is_joined && may_end_in_half_escape(&row, language))
            return false;
    }
    struct row next = row_at_offset(text, MIN(widest.offset + widest.len + 1, text_len(text)));
    return !is_padding(padded, lines) && (!row_opens_line(&next) || row_parses(&next, language));
}

static void trim_padding(struct printed_page *page)
{
    struct rows *rows = &page->rows;
    size_t ends = 0;
    size_t padded = 0;
    for (size_t i = 0; i < rows->count; i++) {
        bool ends_line = i + 1 == rows->count || page->kinds[i + 1] == ROW_LINE;
        ends += ends_line;
        padded += ends_line && rows->items[i].last < rows->items[i].len;
    }
    if (!is_padding(padded, ends) && !page->language->spells_spaces)
        return;
    for (size_t i = 0; i < rows->count; i++) {
        struct row *row = &rows->items[i];
        /* The blank in the escape "\: " is half of a graphic. */
        bool in_escape = row->last >= 2 && row->chars[row->last - 2] == '\\' &&
                         strchr(".':", row->chars[row->last - 1]) != NULL;
        uint32_t blank;
        size_t kept = in_escape && row->last < row->len
                          ? utf8_read(row->chars + row->last, row->len - row->last, &blank)
                          : 0;
        row->len = row->last + (uint32_t)kept;
    }
}

/* An empty row in mid-line is a row of spaces only if it lies in a run of them. */
static bool is_below_gap(const struct printed_page *page, size_t index)
{
    const struct row *row = &page->rows.items[index];
    if (row->blanks_above == 0 || page->kinds[index] == ROW_LINE)
        return row->blanks_above > 0;
    bool follows_blank =
        row_width(row - 1) < page->widest || strchr(" \"", row[-1].chars[row[-1].len - 1]) != NULL;
    return row->spaces_above == 0 && (!follows_blank || strchr(" \"", row->chars[0]) == NULL);
}

static void open_page(struct printed_page *page, const struct text *text)
{
    page->rows = rows_of(text);
    rows_drop_blanks(&page->rows);
    page->kinds = memory_alloc(page->rows.count * sizeof *page->kinds);
    for (size_t i = 0; i < page->rows.count; i++)
        page->kinds[i] = row_kind_of(&page->rows.items[i], page->language);
    trim_padding(page);
    for (size_t i = 0; i < page->rows.count; i++) {
        const struct row *row = &page->rows.items[i];
        page->last_line = page->kinds[i] == ROW_LINE ? i : page->last_line;
        if (page->kinds[i] != ROW_ASIDE && !(page->in_article && page->kinds[i] == ROW_WORDS))
            page->widest = MAX(page->widest, row_width(row));
    }
    for (size_t i = 1; i < page->rows.count; i++)
        page->has_gaps |= is_below_gap(page, i);
    spacing_learn(&page->spacing, &page->rows, page->kinds, page->language);
}

static void close_page(struct printed_page *page)
{
    spacing_free(&page->spacing);
    buf_free(&page->line);
    buf_free(&page->stored);
    free(page->kinds);
    VEC_FREE(&page->rows);
}

/* Whether the blanks that a row lacks at the margin could have stood at the start of a row. */
static bool may_be_misplaced(const struct printed_page *page, const struct reading *reading,
                             size_t index)
{
    const struct row *row = &page->rows.items[index];
    const struct row_reading *own = &reading->rows[index];
    /* A run of blanks seldom ends just at the margin. */
    if (own->joint.spaces != 1)
        return own->joint.spaces > 1;
    if (own[-1].use != CONTINUES_LINE ||
        (own->place == IN_CODE && spacing_at(&page->spacing, row) < BLANK_SELDOM))
        return false;
    return own[-1].place == IN_CODE ? spacing_at(&page->spacing, row - 1) < BLANK_SELDOM
                                    : !spacing_cuts_word(&page->spacing, row - 1);
}

/* Whether the lines would fill the machine's screen, if their numbers were flush right again. */
static bool was_flush_right(const struct printed_page *page, const struct reading *reading)
{
    size_t full = 0;
    for (size_t i = 0, end; i < page->rows.count; i++) {
        const struct row *row = &page->rows.items[i];
        if (reading->rows[i].use != STARTS_LINE || row_number(row, &end) < 0 ||
            end - row->first >= NUMBER_COLUMNS)
            continue;
        size_t width = row_width(row) - row_indent(row) + NUMBER_COLUMNS - (end - row->first);
        if (width > SCREEN_COLUMNS)
            return false;
        full += width == SCREEN_COLUMNS && reading_line_end(page, reading, i) > i + 1;
    }
    return full > 1;
}

static struct wrap_trial trial_of(const struct printed_page *page, const struct reading *reading)
{
    const struct wrap *wrap = &reading->wrap;
    struct wrap_trial trial = { *wrap, reading->faults, .breaks = 0 };
    size_t lacking = 0;
    bool is_misplaced = false;
    for (size_t i = 0; i < page->rows.count; i++) {
        const struct row *row = &page->rows.items[i];
        const struct row_reading *own = &reading->rows[i];
        trial.overruns |= wrap->style == WRAP_COLUMN && own->use != LEFT_OUT &&
                          page->kinds[i] != ROW_ASIDE && wrap_row_width(wrap, row) > wrap->width;
        if (own->use != CONTINUES_LINE)
            continue;
        wrap_count_break(&trial, row, &own->joint, spacing_cuts_word(&page->spacing, row));
        is_misplaced |= may_be_misplaced(page, reading, i);
        if (own->place != IN_CODE)
            continue;
        size_t blanks = wrap_blanks_at(row, &own->joint);
        enum blank usual = spacing_at(&page->spacing, row);
        lacking += blanks == 0 && usual == BLANK_ALWAYS;
        /* A stub that is joined against the wrap is not explained by it. */
        trial.oddities += (own->is_unsure && !own->joint.is_tight) ||
                          (blanks > 0 && usual >= BLANK_SELDOM) ||
                          (blanks > 1 && !page->spacing.has_double_blanks);
    }
    /* Where no row starts or ends with a blank, a missing or misplaced one may have started one. */
    trial.is_trimmed =
        !wrap->is_stated && !trial.ends_blank && !rows_have_indents(&page->rows) &&
        ((wrap->style == WRAP_COLUMN && (is_misplaced || lacking + trial.oddities > 0)) ||
         was_flush_right(page, reading));
    trial.oddities += trial.is_trimmed ? 0 : lacking;
    return trial;
}

static void try_regular_wraps(struct candidates *candidates, struct printed_page *page,
                              struct wrap stated)
{
    enum row_role *roles = memory_alloc(page->rows.count * sizeof *roles);
    for (size_t i = 0; i < page->rows.count; i++) {
        enum row_kind kind = page->kinds[i];
        bool is_caption = page->in_article && kind == ROW_WORDS &&
                          row_width(&page->rows.items[i]) > page->widest + WRAP_NARROWEST / 2;
        if (kind == ROW_ASIDE || is_caption)
            roles[i] = ROW_IS_APART;
        else if (kind != ROW_LINE &&
                 (kind != ROW_DAMAGED ||
                  (i > 0 && row_width(&page->rows.items[i - 1]) + 1 >= page->widest)))
            roles[i] = ROW_CONTINUES;
    }
    struct wraps wraps = wrap_candidates(&page->rows, roles, stated, page->language);
    *candidates = (struct candidates){ memory_alloc(wraps.count * sizeof *candidates->trials),
                                       memory_alloc(wraps.count * sizeof *candidates->readings),
                                       wraps.count };
    for (size_t i = 0; i < wraps.count; i++) {
        candidates->readings[i] = reading_of(page, wraps.items[i]);
        candidates->trials[i] = trial_of(page, &candidates->readings[i]);
    }
    VEC_FREE(&wraps);
    free(roles);
}

/* Writes the lines of the chosen reading, and compares each with the rivals'. */
struct writer {
    struct printed_page *page;
    struct unwrapping *job;
    struct reading *reading;
    const struct candidates *rivals;
    struct text *out;

    size_t first, end; /* rows of the line */
    bool parses;
    struct buf stored;
};

static void doubt(struct writer *w, size_t index, const char *other, const struct wrap *rival)
{
    struct arena *arena = w->job->arena;
    const struct row_reading *own = &w->reading->rows[index];
    struct ambiguity ambiguity = { .other = other,
                                   .needs_fault = own->use == STARTS_LINE && own->is_unsure };
    if (rival != NULL) {
        ambiguity.options[0] = wrap_option(arena, &w->reading->wrap);
        ambiguity.options[1] = wrap_option(arena, rival);
    }
    if (w->reading->wrap.style == WRAP_BY_HAND && own->joint.spaces == 1 && other[0] != '\n')
        ambiguity.options[0] = wrap_option(arena, &(struct wrap){ .style = WRAP_WORDS });
    ambiguity_add(w->job, &w->page->rows, &w->page->rows.items[index], ambiguity);
}

/* Doubts the break if this other joint would store other bytes. Returns whether it did. */
static bool doubt_spacing(struct writer *w, size_t index, struct joint other,
                          const struct wrap *rival)
{
    const struct row *row = &w->page->rows.items[index];
    struct row_reading *own = &w->reading->rows[index];
    struct joint joint = own->joint;
    if (wrap_blanks_at(row, &other) == wrap_blanks_at(row, &joint))
        return false;
    bool matters = own->place != IN_CODE;
    if (w->parses && index - w->first <= MOST_COMPARED) {
        const struct buf *stored = &w->page->stored;
        own->joint = other;
        matters = reading_parse(w->page, w->reading, w->first, w->end) &&
                  (stored->len != w->stored.len ||
                   memcmp(stored->data, w->stored.data, stored->len) != 0);
        own->joint = joint;
    }
    if (matters)
        doubt(w, index, ambiguity_blanks(w->job, wrap_blanks_at(row, &other)), rival);
    return matters;
}

static bool may_be_cut_escape(const struct writer *w, size_t index)
{
    const struct row *above = &w->page->rows.items[index - 1];
    const struct wrap *wrap = &w->reading->wrap;
    if (w->reading->rows[index].place == IN_CODE || wrap->is_stated)
        return false;
    return wrap->style == WRAP_BY_HAND ||
           (row_width(above) == w->page->widest &&
            may_end_in_half_escape(above, w->page->language) && above[1].chars[0] != '\\');
}

static void compare_break(struct writer *w, size_t index)
{
    const struct row *row = &w->page->rows.items[index];
    const struct row_reading *own = &w->reading->rows[index];
    bool is_joined = own->use == CONTINUES_LINE;
    const struct wrap none = { .style = WRAP_NONE };
    if (own->is_unsure && (is_joined || !row_parses(row, w->page->language))) {
        bool is_stub = w->reading->wrap.style == WRAP_NONE && !own->after_backslash;
        doubt(w, index,
              is_joined ? "\n" : ambiguity_blanks(w->job, wrap_blanks_at(row, &own->joint)),
              is_stub ? &none : NULL);
        return;
    }
    if (own->after_backslash && may_be_cut_escape(w, index)) {
        doubt(w, index, "\\", &(struct wrap){ WRAP_COLUMN, .width = row_width(row - 1) });
        return;
    }
    for (size_t i = 0; i < w->rivals->count; i++) {
        const struct reading *rival = &w->rivals->readings[i];
        const struct row_reading *other = &rival->rows[index];
        if (!w->rivals->trials[i].survives ||
            (is_joined && own->joint.is_open && own->place != IN_CODE && !other->joint.is_tight))
            continue;
        if ((other->use == CONTINUES_LINE) != is_joined) {
            doubt(w, index,
                  is_joined ? "\n" : ambiguity_blanks(w->job, wrap_blanks_at(row, &other->joint)),
                  &rival->wrap);
            return;
        }
        if (is_joined && doubt_spacing(w, index, other->joint, &rival->wrap))
            return;
        struct joint lossy = other->joint;
        lossy.spaces = wrap_other_spaces(&w->rivals->trials[i], row, lossy.spaces);
        /* In code, only a blank too many can change a name. */
        if (is_joined && (own->place != IN_CODE || lossy.spaces == 0) &&
            doubt_spacing(w, index, lossy, NULL))
            return;
    }
    if (is_joined && own->joint.is_open) {
        struct joint other = own->joint;
        size_t gap = row->blanks_above * (w->reading->wrap.width - w->reading->wrap.indent);
        other.spaces = gap > 0 && other.spaces >= gap ? other.spaces - gap : other.spaces == 0;
        doubt_spacing(w, index, other, NULL);
    }
}

/* Where rows keep their blanks, a remark's last ones may have a row to themselves. */
static void add_blank_rows(struct writer *w)
{
    const struct wrap *wrap = &w->reading->wrap;
    const struct text *text = w->page->rows.text;
    struct row row = w->page->rows.items[w->end - 1];
    while ((wrap->style == WRAP_COLUMN || wrap->style == WRAP_FOLD) &&
           wrap_row_width(wrap, &row) == wrap->width && row.offset + row.len < text_len(text)) {
        row = row_at_offset(text, row.offset + row.len + 1);
        if (!row_is_blank(&row) || row.len <= wrap->indent)
            break;
        text_add_text(w->out, text, row.offset + wrap->indent, row.len - wrap->indent);
    }
}

static void write_line(struct writer *w)
{
    struct printed_page *page = w->page;
    w->parses = w->end > w->first + 1 && reading_parse(page, w->reading, w->first, w->end);
    w->stored.len = 0;
    buf_add(&w->stored, page->stored.data, page->stored.len);
    for (size_t i = w->first; i < w->end; i++) {
        const struct row *row = &page->rows.items[i];
        struct joint joint = i > w->first ? w->reading->rows[i].joint : (struct joint){ 0 };
        bool drops_backslash = i + 1 < w->end && w->reading->rows[i + 1].after_backslash;
        if (i > 0)
            compare_break(w, i);
        for (size_t space = 0; space < joint.spaces; space++)
            text_add_char(w->out, ' ');
        text_add_text(w->out, page->rows.text, row->offset + joint.skip,
                      row->len - joint.skip - drops_backslash);
    }
    add_blank_rows(w);
    text_add_char(w->out, '\n');
}

static void write_lines(struct writer *w)
{
    const struct rows *rows = &w->page->rows;
    for (w->first = 0; w->first < rows->count; w->first = w->end) {
        w->end = reading_line_end(w->page, w->reading, w->first);
        if (w->reading->rows[w->first].use != LEFT_OUT)
            write_line(w);
        else if (w->end < rows->count) /* words after the last line are only the article going on */
            diag_warn(w->job->diag, W_SKIPPED_ROW, row_span(rows, &rows->items[w->first]),
                      SKIPPED_ROW_MESSAGE);
    }
    buf_free(&w->stored);
}

static void join_page(struct printed_page *page, struct unwrapping *job, struct text *out)
{
    struct wrap stated = job->stated;
    struct candidates candidates = { 0 };
    struct reading plain =
        reading_of(page, (struct wrap){ WRAP_NONE, .is_stated = stated.is_stated });
    struct reading by_hand = { .faults = SIZE_MAX };
    struct writer writer = { page, job, &plain, &candidates, out, .first = 0 };
    if (stated.is_stated ? stated.style != WRAP_NONE : plain.faults > 0) {
        if (!stated.is_stated)
            by_hand = reading_of(page, (struct wrap){ .style = WRAP_BY_HAND });
        if (!page->language->spells_spaces || stated.is_stated)
            try_regular_wraps(&candidates, page, stated);
        size_t best = wrap_choose(candidates.trials, candidates.count, by_hand.faults);
        writer.reading = best < candidates.count ? &candidates.readings[best]
                         : stated.is_stated      ? &plain
                                                 : &by_hand;
        /* Faults that no joining mends are only slips. */
        if (!stated.is_stated && plain.faults <= writer.reading->faults) {
            writer.reading = &plain;
            for (size_t i = 0; i < candidates.count; i++)
                candidates.trials[i].survives = false;
        }
    }
    if (page->work > MOST_READING_WORK)
        diag_error(job->diag, row_span(&page->rows, page->rows.items),
                   "these rows could be joined in too many ways; is this a listing?");
    else
        write_lines(&writer);
    for (size_t i = 0; i < candidates.count; i++)
        free(candidates.readings[i].rows);
    free(candidates.readings);
    free(candidates.trials);
    free(plain.rows);
    free(by_hand.rows);
}

/* With labels for numbers nothing shows where a line starts, so only a backslash joins rows. */
static bool join_backslashes(const struct text *text, const struct language *language,
                             struct text *out)
{
    if (strstr(text_chars(text), "\\\n") == NULL)
        return false;
    struct rows rows = rows_of(text);
    for (size_t i = 0; i < rows.count; i++) {
        const struct row *row = &rows.items[i];
        if (row_ends_in_backslash(row, language) && i + 1 < rows.count)
            text_add_text(out, text, row->offset, row->len - 1);
        else
            rows_copy(&rows, row, 0, out);
    }
    VEC_FREE(&rows);
    return true;
}

bool unwrap_basic(const struct text *text, const struct language *language, struct unwrapping *job,
                  struct text *out)
{
    if (language->layout == LAYOUT_LABELLED ||
        (!job->in_article && !job->stated.is_stated && is_plainly_unwrapped(text, language)))
        return join_backslashes(text, language, out);
    struct printed_page page = { language, job->in_article, .work = 0 };
    open_page(&page, text);
    join_page(&page, job, out);
    close_page(&page);
    return true;
}
