/*
 * Gathers rows of cells into lines. A line starts at a head: a row that reads as a line number and
 * a statement. It takes in the rows to the right that are on its grid and in its column, and then
 * those just below, until it meets another head or something that is not in the listing's font.
 *
 *     10 PRINT "A     B     200 NEXT I      B belongs to 10, but 200 is a head
 *     C"                    210 STOP        C" continues 10
 *
 * ACTION! has no line numbers, so there every row that no other has taken is a head.
 */
#include "scanlist/reader/lines.h"

#include <math.h>

#define SYMBOL_MASS 20.0F /* the least ink of a symbol in the margin */
#define MARGIN_CELLS                                                            \
    4.6F /* how far a row may start left of its head, whose number is set right \
          */

/* A row of cells, as it reads alone. */
struct row_piece {
    const struct cell_row *row;
    size_t first, last; /* its characters, without the stray ink at each end */
    float left, right, base;
    long number; /* that it starts with, before a blank; or -1 */
    bool is_legible, is_head, is_taken;
    bool has_code; /* a magazine's two letters stand before its number */
};

struct gatherer {
    struct print *print;
    struct row_piece *pieces, *end;
    float pitch, leading;
};

void print_add_blank(struct print *print, struct cells *cells, enum cell_kind kind)
{
    struct cell *cell = ARENA_NEW(&print->arena, struct cell);
    cell->kind = kind;
    cell->label = ' ';
    VEC_PUSH(cells, cell);
}

static long starting_number(const struct cell *cells, size_t count)
{
    long number = 0;
    size_t i = 0;
    for (; i < count && i < 5 && is_digit(cells[i].label); i++)
        number = number * 10 + cells[i].label - '0';
    return i > 0 && i + 2 < count && cells[i].label == ' ' ? number : -1;
}

/* Prose can start with a number too, but a keyword or an assignment does not follow it. */
static bool has_statement(const struct cell *cells, size_t count)
{
    size_t i = 0;
    while (i < count && (cells[i].role <= ROLE_LINE_NUMBER || !cell_is_character(&cells[i])))
        i++;
    if (i == 0 || i == count || cells[0].role > ROLE_LINE_NUMBER)
        return false;
    if (cells[i].role == ROLE_KEYWORD)
        return true;
    while (i < count && (cells[i].role == ROLE_NAME || cells[i].label == ' '))
        i++;
    return i < count && (cells[i].label == '=' || cells[i].label == '(');
}

static struct row_piece describe(const struct cell_row *row)
{
    struct row_piece piece = { .row = row, .first = SIZE_MAX, .number = -1 };
    size_t characters = 0, odd = 0;
    bool has_number = false;
    for (size_t i = 0; i < row->count; i++) {
        const struct cell *cell = &row->cells[i];
        if (!cell_is_character(cell))
            continue;
        piece.first = MIN(piece.first, i);
        piece.last = i;
        characters++;
        odd += cell_is_odd(cell);
        has_number |= cell->role == ROLE_LINE_NUMBER;
    }
    if (characters == 0) {
        piece.first = 0;
        piece.last = row->count - 1;
    }
    const struct cell *first = &row->cells[piece.first];
    size_t count = piece.last + 1 - piece.first;
    piece.left = first->x;
    piece.right = row->cells[piece.last].x;
    piece.base = first->base;
    piece.number = starting_number(first, count);
    piece.is_head = has_number && has_statement(first, count);
    /* Among alternatives, a bare number after a symbol deletes that line. */
    piece.is_head |= has_number && count <= 4 && piece.first > 0 && first[-1].mass > SYMBOL_MASS;
    piece.has_code = first->role == ROLE_LINE_CODE;
    piece.is_legible = piece.is_head || (characters > 0 && 3 * odd <= characters);
    return piece;
}

/* The nearest head of the same column, above (way -1) or below (way 1). */
static const struct row_piece *nearest_head(const struct gatherer *g, const struct row_piece *piece,
                                            int way)
{
    for (ptrdiff_t i = piece - g->pieces + way; i >= 0 && i < g->end - g->pieces; i += way) {
        const struct row_piece *other = &g->pieces[i];
        if (other->is_head && fabsf(other->left - piece->left) < MARGIN_CELLS * g->pitch)
            return other;
    }
    return NULL;
}

static float number_end(const struct row_piece *piece)
{
    const struct cell *cell = &piece->row->cells[piece->first];
    while (cell < &piece->row->cells[piece->last] && is_digit(cell[1].label))
        cell++;
    return cell->x;
}

static bool is_aligned(const struct gatherer *g, const struct row_piece *a,
                       const struct row_piece *b)
{
    return b != NULL && (fabsf(number_end(a) - number_end(b)) < 0.6F * g->pitch ||
                         fabsf(a->left - b->left) < 0.6F * g->pitch);
}

/* Whether it starts where other rows start that are no heads. */
static bool is_at_margin(const struct gatherer *g, const struct row_piece *piece)
{
    size_t count = 0;
    for (const struct row_piece *other = g->pieces; other < g->end; other++)
        count +=
            other->is_legible && !other->is_head && fabsf(other->left - piece->left) < g->pitch / 2;
    return count >= 2;
}

/* The rest of a line may read as a head, as in "0 GO TO 5". It is then out of line and of order. */
static void find_false_heads(const struct gatherer *g)
{
    size_t heads = 0, codes = 0;
    for (const struct row_piece *piece = g->pieces; piece < g->end; piece++) {
        heads += piece->is_head;
        codes += piece->is_head && piece->has_code;
    }
    for (struct row_piece *piece = g->pieces; piece < g->end; piece++) {
        const struct row_piece *above = piece->is_head ? nearest_head(g, piece, -1) : NULL;
        if (above != NULL && piece->left < above->left - g->pitch / 2 &&
            piece->base - above->base < 8 * g->leading)
            piece->is_head = piece->has_code
                                 ? 2 * codes > heads
                                 : piece->first > 0 || piece->number >= above->number ||
                                       is_aligned(g, piece, above) || !is_at_margin(g, piece);
    }
}

/* A misprinted keyword still makes a head, if its number stands in line and in order. */
static void find_misprinted_heads(const struct gatherer *g)
{
    for (struct row_piece *piece = g->pieces; piece < g->end; piece++) {
        if (piece->is_head || piece->number < 0 || !piece->is_legible)
            continue;
        const struct row_piece *above = nearest_head(g, piece, -1),
                               *below = nearest_head(g, piece, 1);
        piece->is_head = (is_aligned(g, piece, above) || is_aligned(g, piece, below)) &&
                         (above == NULL || above->number < piece->number) &&
                         (below == NULL || piece->number < below->number ||
                          (above != NULL && below->number < above->number));
    }
}

static bool is_free(const struct row_piece *piece)
{
    return piece->is_legible && !piece->is_taken;
}

/* A string may hold anything, and its last quote may stand alone. */
static bool may_continue(const struct row_piece *piece, bool is_open)
{
    return piece->is_legible || (is_open && !piece->row->cells[0].is_rule);
}

/* Whether the piece lies in a column that starts beyond `right`. */
static bool is_in_next_column(const struct gatherer *g, const struct row_piece *piece, float right)
{
    size_t starts = 0, crossings = 0;
    for (const struct row_piece *other = g->pieces; other < g->end; other++) {
        float above = piece->base - other->base;
        if (!other->is_legible || other == piece || fabsf(above) > 12 * g->leading)
            continue;
        bool starts_column =
            g->print->is_action ? other->row->cells[other->first].label != ';' : other->is_head;
        starts += starts_column && other->left > right &&
                  other->left < piece->left + MARGIN_CELLS * g->pitch;
        crossings += other->left < right && other->right > piece->left;
    }
    return g->print->is_action ? starts > 4 && crossings == 0 : starts > crossings;
}

/* Whether a nearby row reaches from before `left` to the piece's end. */
static bool is_within_column(const struct gatherer *g, const struct row_piece *piece, float left)
{
    for (const struct row_piece *other = g->pieces; other < g->end; other++) {
        if (other->is_legible && other->left < left && other->right > piece->right - g->pitch / 2 &&
            fabsf(other->base - piece->base) < 12 * g->leading)
            return true;
    }
    return false;
}

static struct row_piece *piece_beside(const struct gatherer *g, const struct row_piece *last,
                                      bool is_open)
{
    struct row_piece *nearest = NULL;
    for (struct row_piece *piece = g->pieces; piece < g->end; piece++) {
        if (may_continue(piece, is_open) &&
            (piece->is_legible || is_within_column(g, piece, last->right)) &&
            piece->left > last->right &&
            fabsf(piece->base - last->row->cells[last->last].base) <
                0.35F * g->print->face.height &&
            (nearest == NULL || piece->left < nearest->left))
            nearest = piece;
    }
    if (last->last + 1 < last->row->count && last->row->cells[last->row->count - 1].is_rule)
        return NULL;
    if (nearest == NULL || nearest->is_taken || nearest->is_head ||
        is_in_next_column(g, nearest, last->right))
        return NULL;
    float cells = (nearest->left - last->right) / g->pitch;
    bool is_on_grid =
        g->print->face.pitch == 0 || fabsf(cells - roundf(cells)) < 0.3F + 0.005F * cells;
    return is_on_grid && cells < 40 ? nearest : NULL;
}

static struct row_piece *piece_below(const struct gatherer *g, float left,
                                     const struct line_row *row, bool is_open)
{
    struct row_piece *first = NULL;
    for (struct row_piece *piece = g->pieces; piece < g->end; piece++) {
        float below = (piece->base - row->base) / g->leading;
        if (may_continue(piece, is_open) && below > 0.55F && below < 1.45F &&
            piece->right > left - MARGIN_CELLS * g->pitch &&
            piece->left < MAX(row->right, left + 8 * g->pitch) &&
            (first == NULL || piece->left < first->left))
            first = piece;
    }
    return first != NULL && !first->is_taken && !first->is_head &&
                   first->left > left - (MARGIN_CELLS + 3) * g->pitch
               ? first
               : NULL;
}

/* What seemed stray in a row alone may yet be read with the whole line, if it touches the rest. */
static bool may_be_print(const struct cell *cell)
{
    return cell->kind != CELL_BLANK && !cell->is_rule;
}

static void add_cells(struct line_row *row, const struct row_piece *piece, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++)
        VEC_PUSH(&row->cells, &piece->row->cells[i]);
}

static struct line_row gather_row(const struct gatherer *g, struct row_piece *piece, bool is_first,
                                  bool *is_open)
{
    struct line_row row = { .left = piece->left, .base = piece->base };
    for (size_t i = piece->first; !is_first && i-- > 0 && may_be_print(&piece->row->cells[i]);)
        row.left = piece->row->cells[i].x;
    add_cells(&row, piece, 0, piece->first);
    for (;;) {
        for (size_t i = 0; i < piece->row->count; i++)
            *is_open ^= piece->row->cells[i].label == '"';
        struct row_piece *next =
            piece_beside(g, piece, *is_open && typeface_is_crowded(&g->print->face));
        piece->is_taken = true;
        row.right = piece->right;
        for (size_t i = piece->last + 1;
             i < piece->row->count && may_be_print(&piece->row->cells[i]); i++)
            row.right = piece->row->cells[i].x;
        add_cells(&row, piece, piece->first, piece->row->count);
        if (next == NULL)
            return row;
        float gap = (next->row->cells[0].x - piece->row->cells[piece->row->count - 1].x) / g->pitch;
        for (long blanks = lroundf(gap) - 1; blanks > 0; blanks--)
            print_add_blank(g->print, &row.cells, g->print->face.pitch > 0 ? CELL_BLANK : CELL_GAP);
        add_cells(&row, next, 0, next->first);
        piece = next;
    }
}

static void gather_line(const struct gatherer *g, struct row_piece *piece)
{
    struct printed_line line = { .is_headless = !piece->is_head && !g->print->is_action };
    float left = piece->left;
    bool is_crowded = typeface_is_crowded(&g->print->face); /* so that prose would not fit in */
    for (size_t i = 0; i < piece->first; i++)
        line.is_marked |= piece->row->cells[i].mass > SYMBOL_MASS;
    for (bool is_open = false; piece != NULL;) {
        struct line_row row = gather_row(g, piece, line.rows.count == 0, &is_open);
        VEC_PUSH(&line.rows, row);

        piece = g->print->is_action
                    ? NULL
                    : piece_below(g, left, &row,
                                  piece->is_legible ? is_open || is_crowded
                                                    : is_open && line.rows.count < 8);
    }
    VEC_PUSH(&g->print->lines, line);
}

/* Whether it is among the rows that stand right above a column's first head. */
static bool leads_to_head(const struct gatherer *g, const struct row_piece *piece)
{
    const struct row_piece *head = nearest_head(g, piece, 1);
    if (head == NULL)
        return false;
    float base = piece->base;
    for (const struct row_piece *next = piece + 1; next < head; next++) {
        if (is_free(next) && fabsf(next->left - piece->left) < MARGIN_CELLS * g->pitch &&
            next->base - base < 1.45F * g->leading)
            base = next->base;
    }
    return head->base - base < 1.45F * g->leading && head->base > piece->base + 0.5F * g->leading;
}

void lines_gather(struct print *print)
{
    struct row_piece *pieces = arena_alloc(&print->arena, print->rows.count * sizeof *pieces);
    struct gatherer g = { print, pieces, pieces + print->rows.count, print_pitch(print),
                          print->face.leading };
    for (size_t i = 0; i < print->rows.count; i++) {
        pieces[i] = describe(&print->rows.items[i]);
        pieces[i].is_head &= !print->is_action;
    }
    find_false_heads(&g);
    find_misprinted_heads(&g);
    for (struct row_piece *piece = pieces; piece < g.end; piece++) {
        bool is_first = true;
        for (const struct row_piece *other = pieces; other < g.end && print->is_action; other++)
            is_first &= !is_free(other) || piece_beside(&g, other, false) != piece;
        if (is_free(piece) && (piece->is_head || (print->is_action && is_first)))
            gather_line(&g, piece);
    }
    for (struct row_piece *piece = pieces; piece < g.end; piece++) {
        if (is_free(piece) && leads_to_head(&g, piece))
            gather_line(&g, piece);
    }
}

void lines_free(struct printed_lines *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        for (size_t row = 0; row < lines->items[i].rows.count; row++)
            VEC_FREE(&lines->items[i].rows.items[row].cells);
        VEC_FREE(&lines->items[i].rows);
    }
    VEC_FREE(lines);
}
