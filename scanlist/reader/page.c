/*
 * Reads a page, one typeface at a time. Each is read twice. The first time every row is read alone,
 * which shows where the lines start and what is only prose or drawing. The second time the font is
 * learnt afresh from the listing's cells, and each line is read whole.
 */
#include "scanlist/reader/lines.h"

#include <math.h>

#define MOST_TYPEFACES 5
#define ALL_ROUNDS 7
#define POOR_SHARE 0.12F /* of the characters that are in doubt */
#define HOPELESS_SHARE 0.35F
#define LEAST_HEIGHT 5.5F /* in the picture's own pixels */
#define LEAST_PITCH 4.5F
#define COLUMN_GAP 12 /* cells between the starts of lines that put them in two columns */

/* Learning */

static struct cells all_cells(const struct passages *passages)
{
    struct cells cells = { 0 };
    for (size_t i = 0; i < passages->count; i++) {
        for (size_t j = 0; j < passages->items[i].cells.count; j++)
            VEC_PUSH(&cells, passages->items[i].cells.items[j]);
    }
    return cells;
}

static void decode_all(const struct print *print, const struct syntax *syntax)
{
    for (size_t i = 0; i < print->passages.count; i++)
        passage_decode(syntax, &print->passages.items[i]);
}

static struct font *learn(struct print *print, struct syntax *syntax, size_t rounds)
{
    static const enum font_grouping groupings[ALL_ROUNDS] = {
        BY_CLUSTER, BY_CLUSTER, BY_LABEL, BY_CELL, BY_LABEL, BY_CELL, BY_CELL,
    };
    struct cells cells = all_cells(&print->passages);
    struct font *font = font_new(&cells, &print->arena);
    syntax_learn_names(syntax, &(struct cells){ 0 });
    for (size_t round = 0; round < rounds; round++) {
        font_revise(font, groupings[round]);
        if (groupings[round] == BY_CELL)
            syntax_learn_names(syntax, &cells);
        decode_all(print, syntax);
    }
    VEC_FREE(&cells);
    return font;
}

/* Prose may have the listing's pitch, so only code teaches the font from here on. */
static bool choose_teachers(struct print *print)
{
    bool has_code = false;
    for (size_t i = 0; i < print->rows.count; i++) {
        struct cell_row *row = &print->rows.items[i];
        size_t keyword_cells = 0;
        for (size_t j = 0; j < row->count; j++)
            keyword_cells += row->cells[j].role == ROLE_KEYWORD && !cell_is_odd(&row->cells[j]);
        for (size_t j = 0; j < row->count; j++)
            row->cells[j].teaches = keyword_cells >= 3 && row->cells[j].role != ROLE_MARGIN;
        has_code |= keyword_cells >= 3;
    }
    return has_code;
}

static void align_rows(struct print *print, struct font *font)
{
    for (size_t i = 0; i < print->rows.count && print->face.pitch > 0; i++)
        align_row(print, font, &print->rows.items[i]);
}

static void free_passages(struct passages *passages)
{
    for (size_t i = 0; i < passages->count; i++)
        VEC_FREE(&passages->items[i].cells);
    VEC_FREE(passages);
}

static void read_rows(struct print *print, struct syntax *syntax)
{
    for (size_t i = 0; i < print->rows.count; i++) {
        struct passage passage = { .is_fragment = true };
        for (size_t j = 0; j < print->rows.items[i].count; j++)
            VEC_PUSH(&passage.cells, &print->rows.items[i].cells[j]);
        VEC_PUSH(&print->passages, passage);
    }
    print->is_action = syntax->is_action;
    lines_free(&print->lines);
    struct font *font = learn(print, syntax, 3);
    if (choose_teachers(print)) {
        align_rows(print, font);
        align_rows(print, learn(print, syntax, 4));
        lines_gather(print);
    }
    free_passages(&print->passages);
}

/* Whether enough of the lines start with a keyword for this to be a listing, and not chance. */
static bool is_listing(const struct print *print, bool has_other)
{
    size_t with_keyword = 0;
    for (size_t i = 0; i < print->lines.count; i++) {
        const struct cells *cells = &print->lines.items[i].rows.items[0].cells;
        size_t at = 0, letters = 0;
        while (at < cells->count &&
               (cells->items[at]->role <= ROLE_LINE_NUMBER || cells->items[at]->label == ' '))
            at++;
        for (; at < cells->count && cells->items[at]->role == ROLE_KEYWORD; at++)
            letters += !cell_is_odd(cells->items[at]);
        with_keyword +=
            letters >= (print->is_action ? 2U : 3U) && !print->lines.items[i].is_headless;
    }
    return with_keyword >= (print->is_action ? 4U
                            : has_other      ? 1U
                                             : 2U) &&
           4 * with_keyword >= print->lines.count;
}

/* Typefaces */

struct page_reader {
    struct page page;
    const struct page_request *request;
    struct syntax *basic, *action;
    struct read_lines lines;
    bool has_coarse_print;
};

static void mark_read(struct print *print, const struct printed_line *line)
{
    for (size_t r = 0; r < line->rows.count; r++) {
        const struct line_row *row = &line->rows.items[r];
        for (size_t i = 0; i < print->page->runs.count; i++) {
            struct text_run *run = &print->page->runs.items[i];
            run->is_read |= run->left < row->right && run->right > row->left &&
                            fabsf(run_base(run, MAX(run->left, row->left)) - row->base) <
                                0.6F * print->face.height;
        }
    }
}

static void read_lines(struct page_reader *reader, struct print *print)
{
    for (size_t i = 0; i < print->lines.count; i++) {
        const struct printed_line *line = &print->lines.items[i];
        VEC_PUSH(&print->passages,
                 (struct passage){ wrap_join(print, line), line->is_headless || print->is_action });
    }
    struct cells cells = all_cells(&print->passages);
    for (size_t i = 0; i < cells.count; i++) {
        struct cell *cell = cells.items[i];
        cell->teaches = cell->is_inside || cell->label != LABEL_STRAY;
        if (cell->label == LABEL_STRAY)
            memset(cell->context, 0, sizeof cell->context);
    }
    struct syntax *syntax = print->is_action ? reader->action : reader->basic;
    struct font *font = learn(print, syntax, 4);
    for (size_t i = 0; i < cells.count && print->face.pitch > 0; i++)
        align_cell(print, font, cells.items[i]);
    VEC_FREE(&cells);
    font_admit_doubts(learn(print, syntax, ALL_ROUNDS));
    for (size_t i = 0; i < print->lines.count; i++) {
        const struct printed_line *line = &print->lines.items[i];
        VEC_PUSH(&reader->lines,
                 reading_keep(print, line, &print->passages.items[i].cells, reader->request));
        mark_read(print, line);
    }
}

static void read_typeface(struct page_reader *reader, struct print_face face)
{
    struct print print = { .page = &reader->page, .face = face };
    bool has_other = reader->lines.count > 0, is_found = false;
    float scale = reader->page.scale;
    if (face.height < LEAST_HEIGHT * scale || print_pitch(&print) < LEAST_PITCH * scale) {
        reader->has_coarse_print = true;
        return;
    }
    rows_cut(&reader->page, &print.face, &print.arena, &print.rows);
    if (reader->request->may_be_basic) {
        read_rows(&print, reader->basic);
        is_found = is_listing(&print, has_other);
    }
    if (!is_found && !has_other && reader->request->may_be_action) {
        VEC_FREE(&print.rows); /* reading them as BASIC has changed them */
        rows_cut(&reader->page, &print.face, &print.arena, &print.rows);
        read_rows(&print, reader->action);
        is_found = is_listing(&print, has_other);
    }
    if (is_found)
        read_lines(reader, &print);
    free_passages(&print.passages);
    lines_free(&print.lines);
    VEC_FREE(&print.rows);
    arena_free(&print.arena);
}

/* With no characters at all, it is 1. */
static float doubtful_share(const struct read_lines *lines)
{
    float characters = 0.01F, doubtful = 0.01F;
    for (size_t i = 0; i < lines->count; i++) {
        for (size_t c = 0; c < lines->items[i].characters.count; c++) {
            const struct read_character *character = &lines->items[i].characters.items[c];
            characters += character->label > ' ';
            doubtful += character->label > ' ' && is_doubtful(character);
        }
    }
    return doubtful / characters;
}

/* Proportional type can pass for a grid, since its digits are all of one width. */
static void try_proportional(struct page_reader *reader)
{
    struct read_lines on_grid = reader->lines;
    struct print_face face;
    struct text_runs *runs = &reader->page.runs;
    size_t size = runs->count * sizeof *runs->items;
    struct arena arena = { 0 };
    const void *runs_before = arena_copy(&arena, runs->items, size);
    reader->lines = (struct read_lines){ 0 };
    for (size_t i = 0; i < runs->count; i++)
        runs->items[i].is_read = false;
    if (grid_proportional_typeface(&reader->page, &face))
        read_typeface(reader, face);
    if (on_grid.count > 0 && (doubtful_share(&on_grid) <= doubtful_share(&reader->lines) ||
                              4 * reader->lines.count < 3 * on_grid.count)) {
        read_lines_free(&reader->lines);
        reader->lines = on_grid;
        memcpy(runs->items, runs_before, size);
    } else {
        read_lines_free(&on_grid);
    }
    arena_free(&arena);
}

/* Where many characters are in doubt, the font itself is, and so are the lines that seem clear. */
static void judge_reading(struct page_reader *reader)
{
    float share = doubtful_share(&reader->lines);
    for (size_t i = 0; i < reader->lines.count && share > POOR_SHARE; i++)
        VEC_PUSH(&reader->lines.items[i].doubts, "all the print on this page is unclear");
    if (reader->lines.count > 0 && share > HOPELESS_SHARE) {
        reader->has_coarse_print = true;
        read_lines_free(&reader->lines);
    }
}

/* The order of reading */

static int compare_lefts(const void *a, const void *b)
{
    const struct read_line *first = a, *second = b;
    return (first->left > second->left) - (first->left < second->left);
}

static int compare_places(const void *a, const void *b)
{
    const struct read_line *first = a, *second = b;
    if (first->column != second->column)
        return first->column > second->column ? 1 : -1;
    return (first->base > second->base) - (first->base < second->base);
}

/* ACTION! keeps its indents, which show how the author meant it. */
static void indent(struct read_line *line, float margin)
{
    size_t count = line->characters.count,
           blanks = (size_t)lroundf((line->left - margin) / line->pitch);
    for (size_t i = 0; i < blanks; i++)
        VEC_PUSH(&line->characters, (struct read_character){ 0 });
    memmove(line->characters.items + blanks, line->characters.items,
            count * sizeof *line->characters.items);
    for (size_t i = 0; i < blanks; i++)
        line->characters.items[i] = (struct read_character){ .label = ' ', .role = ROLE_CODE };
}

static void sort_lines(struct read_lines *lines, size_t column)
{
    qsort(lines->items, lines->count, sizeof *lines->items, compare_lefts);
    float margin = lines->items[0].left;
    for (struct read_line *line = lines->items; line < lines->items + lines->count; line++) {
        if (line > lines->items && line->left - line[-1].left > COLUMN_GAP * line->pitch) {
            column++;
            margin = line->left;
        }
        line->column = column;
        if (line->is_action)
            indent(line, margin);
    }
    qsort(lines->items, lines->count, sizeof *lines->items, compare_places);
}

/* Whether print that was not read starts at a line's margin, between two baselines. */
static bool has_unread_print(const struct page *page, const struct read_line *line, float top,
                             float bottom, bool needs_grid)
{
    for (size_t i = 0; i < page->runs.count; i++) {
        const struct text_run *run = &page->runs.items[i];
        if (!run->is_read && run->marks > 1 && (run->election != 0 || !needs_grid) &&
            fabsf(run->left - line->left) < 6 * line->pitch &&
            run->base > top + 0.6F * line->leading && run->base < bottom - 0.6F * line->leading)
            return true;
    }
    return false;
}

static long step_to(const struct read_lines *lines, size_t index)
{
    return index > 0 && index < lines->count
               ? read_line_number(&lines->items[index]) - read_line_number(&lines->items[index - 1])
               : 0;
}

/* A large gap is usually for prose or a drawing, unless the numbers have a gap there too. */
static void doubt_gaps(const struct page *page, struct read_lines *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        struct read_line *line = &lines->items[i];
        long step = step_to(lines, i);
        bool carries_on = i > 0 && line[-1].column == line->column && (line->is_action || step > 0);
        bool is_last = i + 1 == lines->count || line[1].column != line->column ||
                       (!line->is_action && step_to(lines, i + 1) < 0);
        float top = carries_on ? line[-1].last_base : line->base - 2 * line->leading;
        bool is_suspect = line->base - top < 4.5F * line->leading ||
                          step == 2 * step_to(lines, i + 1) ||
                          (i > 0 && step == 2 * step_to(lines, i - 1));
        if (is_suspect && has_unread_print(page, line, top, line->base, !carries_on))
            VEC_PUSH(&line->doubts, "there is print above this line that could not be read");
        if (is_last && has_unread_print(page, line, line->last_base,
                                        line->last_base + 2 * line->leading, true))
            VEC_PUSH(&line->doubts, "there is print below this line that could not be read");
    }
}

enum page_outcome page_read(PIX *picture, const struct page_request *request,
                            struct read_lines *lines)
{
    struct page_reader reader = { .request = request, .basic = syntax_new(false, NULL) };
    reader.action = syntax_new(true, reader.basic);
    struct print_face face;
    page_open(&reader.page, picture);
    for (int i = 0; i < MOST_TYPEFACES && grid_next_typeface(&reader.page, &face); i++)
        read_typeface(&reader, face);
    if (doubtful_share(&reader.lines) > POOR_SHARE / 2)
        try_proportional(&reader);
    judge_reading(&reader);
    enum page_outcome outcome = reader.lines.count > 0    ? PAGE_READ
                                : reader.has_coarse_print ? PAGE_TOO_COARSE
                                                          : PAGE_NO_LISTING;
    if (outcome == PAGE_READ)
        sort_lines(&reader.lines, lines->count > 0 ? lines->items[lines->count - 1].column + 1 : 0);
    doubt_gaps(&reader.page, &reader.lines);
    for (size_t i = 0; i < reader.lines.count; i++)
        VEC_PUSH(lines, reader.lines.items[i]);
    VEC_FREE(&reader.lines);
    syntax_free(reader.basic);
    syntax_free(reader.action);
    page_close(&reader.page);
    return outcome;
}
