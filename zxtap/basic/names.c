/*
 * Decides between keywords and names. On the machine a keyword is one key, so "ln", "total" and
 * "hi score" are all good names; but in text, "IFa=bTHENSTOP" is a good line. The grammar has the
 * last word, and this file ranks the readings that the parser then tries in turn.
 *
 * A name may end wherever a keyword that could follow it starts. In "FOR i=atob TO 9" it may be
 *
 *     a       which leaves "TO b", and a keyword is cut out of a word
 *     atob    which leaves "TO 9", and is the plain reading
 *
 * A name that the program assigns somewhere comes first, and then the plain reading. Names that
 * were asked about in vain are noted, so that the line is read again if a later line assigns one.
 */
#include "zxtap/basic/parser.h"

/* These keep the work on a long run of letters in proportion. */
#define ENDING_LIMIT 12
#define NAME_LIMIT 255

/* Spaces count, though BASIC ignores them: "s TO p" must not find the variable "stop". */
static uint64_t hash_of(const cell *name, size_t len, bool in_capitals)
{
    uint64_t hash = multiset_hash(MULTISET_HASH_START, in_capitals);
    for (size_t i = 0; i < len; i++)
        hash = multiset_hash(hash, (uint8_t)to_upper(cell_code(name[i])));
    return hash;
}

void zxtap_add_name(struct assigned_names *names, const cell *name, size_t len)
{
    if (names->frozen)
        return;
    multiset_add(&names->assigned, hash_of(name, len, false));
    if (cells_are_capitals(name, len))
        multiset_add(&names->assigned, hash_of(name, len, true));
}

/* With `in_capitals`, only an assignment that spelled the name in capitals counts. */
bool zxtap_is_assigned(struct line_parser *p, size_t start, size_t end, bool in_capitals)
{
    struct assigned_names *names = &p->tokenizer->names;
    uint64_t hash = hash_of(p->cells + start, end - start, in_capitals);
    bool found = multiset_count(&names->assigned, hash) > 0;
    if (!found && !names->frozen)
        VEC_PUSH(&names->misses, hash);
    return found;
}

bool zxtap_missed_a_name(const struct assigned_names *names, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        if (multiset_count(&names->assigned, names->misses.items[i]) > 0)
            return true;
    }
    return false;
}

static bool is_name_cell(cell c)
{
    return is_alnum(cell_value(c));
}

static bool is_lower_case(cell c)
{
    return c >= 'a' && c <= 'z';
}

static bool has_statement_case(const struct line_parser *p, size_t at, struct keyword_match match)
{
    return cells_are_capitals(p->cells + at, match.len) == p->capitals;
}

/* A change of case sets a keyword in capitals apart, as a space does. */
static bool is_clear_before(const struct line_parser *p, size_t at, struct keyword_match match)
{
    return at == 0 || !is_letter(cell_value(p->cells[at - 1])) ||
           (is_lower_case(p->cells[at - 1]) && cells_are_capitals(p->cells + at, match.len));
}

static bool is_clear_after(const struct line_parser *p, size_t at, struct keyword_match match)
{
    const cell *after = p->cells + at + match.len;
    return !is_letter(after[-1]) || !is_letter(cell_value(*after)) ||
           (is_lower_case(*after) && cells_are_capitals(p->cells + at, match.len));
}

bool zxtap_is_whole_word(const struct line_parser *p, size_t at, struct keyword_match match)
{
    const cell *cells = p->cells + at;
    return !is_letter(cells[0]) ||
           ((at == 0 || !is_letter(cell_value(cells[-1]))) &&
            (!is_letter(cells[match.len - 1]) || !is_letter(cell_value(cells[match.len]))));
}

size_t zxtap_whole_name_end(const struct line_parser *p)
{
    size_t end = p->at + 1;
    for (size_t next = zxtap_look_past(p, end); is_name_cell(p->cells[next]);
         next = zxtap_look_past(p, end))
        end = next + 1;
    return end;
}

/* A place where a name could end. */
struct name_ending {
    size_t end;
    size_t rest;    /* what follows the keyword that ends it */
    bool clear;     /* no keyword is cut out of the middle of a word */
    bool same_case; /* that keyword is in the case of the statement's */
};

struct name_endings {
    struct name_ending items[ENDING_LIMIT];
    size_t count;
};

/* Whether a keyword at `next` could end a name before it, and how plainly. */
static bool find_ending(const struct line_parser *p, size_t end, size_t next,
                        struct name_ending *ending)
{
    struct keyword_match match =
        dialect_match(p->dialect, p->cells + next, ROLE_LOGIC | p->followers);
    if (match.keyword != NULL) {
        bool same_case = has_statement_case(p, next, match);
        bool clear =
            is_clear_before(p, next, match) && (same_case || is_clear_after(p, next, match));
        *ending = (struct name_ending){ end, next + match.len, clear, same_case };
        return true;
    }
    /* "LET a=b PRINT c" has lost a colon; it does not read the variable "b PRINT c". */
    if (next == end)
        return false;
    match = dialect_match(p->dialect, p->cells + next, ROLE_ANY);
    *ending = (struct name_ending){ end, end, true, true };
    return match.keyword != NULL && zxtap_is_whole_word(p, next, match) &&
           has_statement_case(p, next, match);
}

/* Lists where the name could end, shortest first. The last is the end of its letters and digits. */
static void find_endings(const struct line_parser *p, size_t start, struct name_endings *endings)
{
    endings->count = 0;
    size_t end = start + 1;
    for (;;) {
        size_t next = is_letter(p->cells[end]) ? end : zxtap_look_past(p, end);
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
    endings->items[endings->count++] = (struct name_ending){ end, end, true, true };
}

static size_t first_clear_end(const struct name_endings *endings)
{
    size_t i = 0;
    while (i + 1 < endings->count && !endings->items[i].clear)
        i++;
    return endings->items[i].end;
}

/* Whether an operand that makes sense, or a statement, could start there. */
static bool is_good_sequel(struct line_parser *p, size_t at)
{
    if (!is_letter(p->cells[at]) || p->cells[at + 1] == '$' || p->cells[at + 1] == '(' ||
        dialect_match(p->dialect, p->cells + at, ROLE_OPERAND | ROLE_STATEMENT).keyword != NULL)
        return true;
    struct name_endings endings;
    find_endings(p, at, &endings);
    for (size_t i = 0; i < endings.count; i++) {
        if (zxtap_is_assigned(p, at, endings.items[i].end, false))
            return true;
    }
    return false;
}

static bool is_likely(struct line_parser *p, const struct name_ending *ending)
{
    return ending->clear || ((ending->same_case || p->packed) && is_good_sequel(p, ending->rest));
}

static void warn_packed(struct line_parser *p, size_t start, size_t end)
{
    const uint32_t *offsets = p->tokenizer->cells.offsets;
    zxtap_warn(p, W_PACKED_KEYWORD, start, end,
               "nothing assigns to '%.*s', so a keyword is read out of it",
               (int)(offsets[end] - offsets[start]), p->text + offsets[start]);
}

enum ending_rank {
    RANK_ASSIGNED,
    RANK_PACKED, /* a keyword between single letters, in a line without spaces */
    RANK_PLAIN,
    RANK_LAST_RESORT,
    RANK_NEVER,
};

static enum ending_rank rank_of(struct line_parser *p, const struct name_ending *ending,
                                size_t plain_end)
{
    if (zxtap_is_assigned(p, p->at, ending->end, false) && is_likely(p, ending))
        return RANK_ASSIGNED;
    if (ending->end >= plain_end)
        return ending->end == plain_end ? RANK_PLAIN : RANK_NEVER;
    bool is_short = ending->end == p->at + 1 && ending->rest + 1 >= plain_end;
    return p->packed && ending->same_case && is_short ? RANK_PACKED : RANK_LAST_RESORT;
}

size_t zxtap_choose_name_end(struct line_parser *p)
{
    if (cell_code(p->cells[p->at + 1]) > ' ' && !is_name_cell(p->cells[p->at + 1]))
        return p->at + 1;
    struct name_endings endings;
    find_endings(p, p->at, &endings);
    if (endings.count == 1)
        return endings.items[0].end;

    size_t plain_end = first_clear_end(&endings);
    enum ending_rank ranks[ENDING_LIMIT];
    for (size_t i = 0; i < endings.count; i++)
        ranks[i] = rank_of(p, &endings.items[i], plain_end);
    size_t order[ENDING_LIMIT] = { 0 };
    size_t count = 0;
    for (enum ending_rank rank = RANK_ASSIGNED; rank < RANK_NEVER; rank++) {
        for (size_t i = endings.count; i-- > 0;) {
            if (ranks[i] == rank)
                order[count++] = endings.items[i].end;
        }
    }
    size_t choice = zxtap_choose(p, count);
    if (choice == 0 && order[0] < plain_end && !p->packed)
        warn_packed(p, p->at, plain_end);
    return order[choice];
}

/* Which is tried, and in what order, where letters spell a keyword. */
enum word_reading {
    KEYWORD_ONLY,
    KEYWORD_FIRST,
    KEYWORD_GUESSED, /* first, but the user should know */
    NAME_FIRST,
};

/* Ranks a keyword that runs on into letters of its own case, as in "cost" and "SINX". */
static enum word_reading read_glued(struct line_parser *p, struct keyword_match match)
{
    size_t rest = p->at + match.len;
    bool hides_longer = dialect_match(p->dialect, p->cells + p->at, ROLE_OPERAND).len > match.len;
    if (p->packed && !hides_longer)
        return KEYWORD_FIRST;
    if (!p->packed && (hides_longer || !has_statement_case(p, p->at, match)))
        return NAME_FIRST;
    struct name_endings endings;
    find_endings(p, rest, &endings);
    size_t end = first_clear_end(&endings);
    if (p->cells[end] == '(' || !zxtap_is_assigned(p, rest, end, false))
        return NAME_FIRST;
    return p->packed ? KEYWORD_FIRST : KEYWORD_GUESSED;
}

/* Ranks a keyword that is a whole word, so that the other reading is a name spelled just like it.
 */
static enum word_reading read_alone(struct line_parser *p, struct keyword_match match,
                                    bool may_be_target)
{
    size_t rest = p->at + match.len;
    if (cells_are_capitals(p->cells + p->at, match.len)) {
        /* A bare "LEN" is a slip, unless "len" is a variable. */
        bool may_be_name = (may_be_target && (match.keyword->roles & ROLE_OPERAND) != 0) ||
                           zxtap_is_assigned(p, p->at, rest, false);
        return may_be_name ? KEYWORD_FIRST : KEYWORD_ONLY;
    }
    bool takes_nothing = match.keyword->code == TOKEN_RND || match.keyword->code == TOKEN_PI ||
                         match.keyword->code == TOKEN_FREE;
    bool before_plus = p->cells[zxtap_look_past(p, rest)] == '+';
    return before_plus && !takes_nothing ? NAME_FIRST : KEYWORD_FIRST;
}

/* "INPUT in2" asks for a variable; it does not print a port. */
static bool looks_like_target(const struct line_parser *p, struct keyword_match match, size_t end)
{
    cell next = p->cells[zxtap_look_past(p, end)];
    bool runs_on = is_name_cell(p->cells[p->at + match.len]);
    bool is_function = (match.keyword->roles & ROLE_OPERAND) != 0;
    if (!runs_on && (end != p->at + match.len || cells_are_capitals(p->cells + p->at, match.len)))
        return false;
    return next == ':' || next == CELL_END || (is_function && (next == ',' || next == ';'));
}

static enum word_reading read_word(struct line_parser *p, struct keyword_match match,
                                   const struct name_endings *endings, bool may_be_target)
{
    size_t rest = p->at + match.len;
    bool runs_on = is_name_cell(p->cells[rest]);
    bool in_capitals = !runs_on && cells_are_capitals(p->cells + p->at, match.len);
    for (size_t i = 0; i < endings->count; i++) {
        const struct name_ending *ending = &endings->items[i];
        if (ending->end >= rest && zxtap_is_assigned(p, p->at, ending->end, in_capitals) &&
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
const struct keyword_entry *zxtap_accept_keyword(struct line_parser *p, unsigned roles,
                                                 bool may_be_target)
{
    struct keyword_match match = parser_match(p, roles);
    if (match.keyword == NULL)
        return NULL;
    if (is_letter(p->cells[p->at + match.len - 1])) {
        struct name_endings endings;
        find_endings(p, p->at, &endings);
        enum word_reading reading = read_word(p, match, &endings, may_be_target);
        size_t choice = reading == KEYWORD_ONLY ? 0 : zxtap_choose(p, 2);
        if (choice != (reading == NAME_FIRST))
            return NULL;
        if (reading == KEYWORD_GUESSED && !may_be_target)
            warn_packed(p, p->at, first_clear_end(&endings));
    }
    parser_store_keyword(p, match);
    return match.keyword;
}
