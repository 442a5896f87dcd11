/*
 * Decides between keywords and names. On the machine a keyword is one key, so "ln", "total" and
 * "hi score" are all good names; in text, "IFa=bTHENSTOP" is a good line. The grammar has the last
 * word, and this file ranks the readings that it is offered.
 */
#include "zxtap/basic/parser.h"

/* These keep the work on a long run of letters in proportion. */
#define ENDING_LIMIT 12
#define NAME_LIMIT 255

static bool is_name_cell(cell c)
{
    return is_alnum(cell_value(c));
}

static bool is_lower_case(cell c)
{
    return c >= 'a' && c <= 'z';
}

static bool has_statement_case(const struct parser *p, size_t at, struct match match)
{
    return cells_are_capitals(p->cells + at, match.len) == p->capitals;
}

/* A change of case sets a keyword in capitals apart, as a space does. */
static bool is_clear_before(const struct parser *p, size_t at, struct match match)
{
    return at == 0 || !is_letter(cell_value(p->cells[at - 1])) ||
           (is_lower_case(p->cells[at - 1]) && cells_are_capitals(p->cells + at, match.len));
}

static bool is_clear_after(const struct parser *p, size_t at, struct match match)
{
    const cell *after = p->cells + at + match.len;
    return !is_letter(after[-1]) || !is_letter(cell_value(*after)) ||
           (is_lower_case(*after) && cells_are_capitals(p->cells + at, match.len));
}

bool match_is_whole_word(const struct parser *p, size_t at, struct match match)
{
    const cell *cells = p->cells + at;
    return !is_letter(cells[0]) ||
           ((at == 0 || !is_letter(cell_value(cells[-1]))) &&
            (!is_letter(cells[match.len - 1]) || !is_letter(cell_value(cells[match.len]))));
}

size_t whole_name_end(const struct parser *p)
{
    size_t end = p->at + 1;
    for (size_t next = parser_look_past(p, end); is_name_cell(p->cells[next]);
         next = parser_look_past(p, end))
        end = next + 1;
    return end;
}

/* A place where a name could end. */
struct ending {
    size_t end;
    size_t rest;    /* what follows the keyword that ends it */
    bool clear;     /* no keyword is cut out of the middle of a word */
    bool same_case; /* that keyword is in the case of the statement's */
};

struct endings {
    struct ending items[ENDING_LIMIT];
    size_t count;
};

/* Whether a keyword at `next` could end a name before it, and how plainly. */
static bool find_ending(const struct parser *p, size_t end, size_t next, struct ending *ending)
{
    struct match match = dialect_match(p->dialect, p->cells + next, ROLE_LOGIC | p->followers);
    if (match.keyword != NULL) {
        bool same_case = has_statement_case(p, next, match);
        bool clear =
            is_clear_before(p, next, match) && (same_case || is_clear_after(p, next, match));
        *ending = (struct ending){ end, next + match.len, clear, same_case };
        return true;
    }
    /* "LET a=b PRINT c" has lost a colon; it does not read the variable "b PRINT c". */
    if (next == end)
        return false;
    match = dialect_match(p->dialect, p->cells + next, ROLE_ANY);
    *ending = (struct ending){ end, end, true, true };
    return match.keyword != NULL && match_is_whole_word(p, next, match) &&
           has_statement_case(p, next, match);
}

/* Shortest first. The last is the end of the letters and digits. */
static void find_endings(const struct parser *p, size_t start, struct endings *endings)
{
    endings->count = 0;
    size_t end = start + 1;
    for (;;) {
        size_t next = is_letter(p->cells[end]) ? end : parser_look_past(p, end);
        if (!is_name_cell(p->cells[next]) || next - start >= NAME_LIMIT)
            break;
        if (is_letter(p->cells[next]) &&
            find_ending(p, end, next, &endings->items[endings->count]) &&
            ++endings->count == ENDING_LIMIT) {
            endings->items[ENDING_LIMIT - 1].clear = true;
            return;
        }
        end = next + 1;
    }
    endings->items[endings->count++] = (struct ending){ end, end, true, true };
}

static size_t first_clear_end(const struct endings *endings)
{
    size_t i = 0;
    while (i + 1 < endings->count && !endings->items[i].clear)
        i++;
    return endings->items[i].end;
}

static bool is_assigned(struct parser *p, size_t start, size_t end, bool in_capitals)
{
    return names_has(&p->tokenizer->names, p->cells + start, end - start, in_capitals);
}

/* Whether an operand that makes sense, or a statement, could start there. */
static bool is_good_sequel(struct parser *p, size_t at)
{
    if (!is_letter(p->cells[at]) || p->cells[at + 1] == '$' || p->cells[at + 1] == '(' ||
        dialect_match(p->dialect, p->cells + at, ROLE_OPERAND | ROLE_STATEMENT).keyword != NULL)
        return true;
    struct endings endings;
    find_endings(p, at, &endings);
    for (size_t i = 0; i < endings.count; i++) {
        if (is_assigned(p, at, endings.items[i].end, false))
            return true;
    }
    return false;
}

static bool is_likely(struct parser *p, const struct ending *ending)
{
    return ending->clear || ((ending->same_case || p->packed) && is_good_sequel(p, ending->rest));
}

static void warn_packed(struct parser *p, size_t start, size_t end)
{
    const uint32_t *offsets = p->tokenizer->cells.offsets;
    parser_warn(p, W_PACKED_KEYWORD, start, end,
                "nothing assigns to '%.*s', so a keyword is read out of it",
                (int)(offsets[end] - offsets[start]), p->text + offsets[start]);
}

enum rank {
    RANK_ASSIGNED,
    RANK_PACKED, /* a keyword between single letters, in a line without spaces */
    RANK_PLAIN,
    RANK_LAST_RESORT,
    RANK_NEVER,
};

static enum rank rank_of(struct parser *p, const struct ending *ending, size_t plain_end)
{
    if (is_assigned(p, p->at, ending->end, false) && is_likely(p, ending))
        return RANK_ASSIGNED;
    if (ending->end >= plain_end)
        return ending->end == plain_end ? RANK_PLAIN : RANK_NEVER;
    bool is_short = ending->end == p->at + 1 && ending->rest + 1 >= plain_end;
    return p->packed && ending->same_case && is_short ? RANK_PACKED : RANK_LAST_RESORT;
}

size_t choose_name_end(struct parser *p)
{
    if (cell_code(p->cells[p->at + 1]) > ' ' && !is_name_cell(p->cells[p->at + 1]))
        return p->at + 1;
    struct endings endings;
    find_endings(p, p->at, &endings);
    if (endings.count == 1)
        return endings.items[0].end;

    size_t plain_end = first_clear_end(&endings);
    enum rank ranks[ENDING_LIMIT];
    for (size_t i = 0; i < endings.count; i++)
        ranks[i] = rank_of(p, &endings.items[i], plain_end);
    size_t order[ENDING_LIMIT] = { 0 };
    size_t count = 0;
    for (enum rank rank = RANK_ASSIGNED; rank < RANK_NEVER; rank++) {
        for (size_t i = endings.count; i-- > 0;) {
            if (ranks[i] == rank)
                order[count++] = endings.items[i].end;
        }
    }
    size_t choice = parser_choose(p, count);
    if (choice == 0 && order[0] < plain_end && !p->packed)
        warn_packed(p, p->at, plain_end);
    return order[choice];
}

enum reading {
    KEYWORD_ONLY,
    KEYWORD_FIRST,
    KEYWORD_GUESSED, /* first, but the user should know */
    NAME_FIRST,
};

/* "cost" and "SINX": a keyword runs on into letters of its own case. */
static enum reading read_glued(struct parser *p, struct match match)
{
    size_t rest = p->at + match.len;
    bool hides_longer = dialect_match(p->dialect, p->cells + p->at, ROLE_OPERAND).len > match.len;
    if (p->packed && !hides_longer)
        return KEYWORD_FIRST;
    if (!p->packed && (hides_longer || !has_statement_case(p, p->at, match)))
        return NAME_FIRST;
    struct endings endings;
    find_endings(p, rest, &endings);
    size_t end = first_clear_end(&endings);
    if (p->cells[end] == '(' || !is_assigned(p, rest, end, false))
        return NAME_FIRST;
    return p->packed ? KEYWORD_FIRST : KEYWORD_GUESSED;
}

/* A keyword that is a whole word, and could only be a name of just that word. */
static enum reading read_alone(struct parser *p, struct match match, bool may_be_target)
{
    size_t rest = p->at + match.len;
    if (cells_are_capitals(p->cells + p->at, match.len)) {
        /* A bare "LEN" is a slip, unless "len" is a variable. */
        bool may_be_name = (may_be_target && (match.keyword->roles & ROLE_OPERAND) != 0) ||
                           is_assigned(p, p->at, rest, false);
        return may_be_name ? KEYWORD_FIRST : KEYWORD_ONLY;
    }
    bool takes_nothing = match.keyword->code == TOKEN_RND || match.keyword->code == TOKEN_PI ||
                         match.keyword->code == TOKEN_FREE;
    bool before_plus = p->cells[parser_look_past(p, rest)] == '+';
    return before_plus && !takes_nothing ? NAME_FIRST : KEYWORD_FIRST;
}

/* "INPUT in2" asks for a variable; it does not print a port. */
static bool looks_like_target(const struct parser *p, struct match match, size_t end)
{
    cell next = p->cells[parser_look_past(p, end)];
    bool runs_on = is_name_cell(p->cells[p->at + match.len]);
    bool is_function = (match.keyword->roles & ROLE_OPERAND) != 0;
    if (!runs_on && (end != p->at + match.len || cells_are_capitals(p->cells + p->at, match.len)))
        return false;
    return next == ':' || next == CELL_END || (is_function && (next == ',' || next == ';'));
}

static enum reading read_word(struct parser *p, struct match match, const struct endings *endings,
                              bool may_be_target)
{
    size_t rest = p->at + match.len;
    bool runs_on = is_name_cell(p->cells[rest]);
    bool in_capitals = !runs_on && cells_are_capitals(p->cells + p->at, match.len);
    for (size_t i = 0; i < endings->count; i++) {
        const struct ending *ending = &endings->items[i];
        if (ending->end >= rest && is_assigned(p, p->at, ending->end, in_capitals) &&
            is_likely(p, ending))
            return NAME_FIRST;
    }
    size_t plain_end = first_clear_end(endings);
    if (may_be_target && looks_like_target(p, match, plain_end))
        return NAME_FIRST;
    if (runs_on)
        return is_clear_after(p, p->at, match) ? KEYWORD_FIRST : read_glued(p, match);
    return plain_end == rest ? read_alone(p, match, may_be_target) : KEYWORD_ONLY;
}

/* Takes a keyword with one of the roles, unless there is none or it is read as part of a name. */
const struct keyword *parse_keyword_or_not(struct parser *p, unsigned roles, bool may_be_target)
{
    struct match match = parser_match(p, roles);
    if (match.keyword == NULL)
        return NULL;
    if (is_letter(p->cells[p->at + match.len - 1])) {
        struct endings endings;
        find_endings(p, p->at, &endings);
        enum reading reading = read_word(p, match, &endings, may_be_target);
        size_t choice = reading == KEYWORD_ONLY ? 0 : parser_choose(p, 2);
        if (choice != (reading == NAME_FIRST))
            return NULL;
        if (reading == KEYWORD_GUESSED && !may_be_target)
            warn_packed(p, p->at, first_clear_end(&endings));
    }
    parser_store_keyword(p, match);
    return match.keyword;
}
