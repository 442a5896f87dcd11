/*
 * The grammar of Atari BASIC, as revision C was measured to apply it.
 *
 * There is no lexer: each rule looks at the characters for what it wants, and tries its choices in
 * a fixed order. The first that fits is kept, and that makes the language's traps:
 *
 *     LETTER=1      a statement is the first keyword that the text starts with: LET TER=1
 *     PRINT NOTE    NOT is tried before a name: PRINT NOT E
 *     IF ATHEN 10   a name takes all the capitals and digits that follow, so this is refused
 *
 * A rule that fails may leave the position anywhere. Whoever has another choice goes back.
 *
 * The machine has little room to remember where it is in a line, and gives error 14 when that runs
 * out: after 29 brackets, or 20 terms of a sum. `depth` counts that room, and each rule adds what
 * it was measured to take.
 */
#include "common/atari_basic/line.h"
#include "common/atari_basic/number.h"
#include "common/charset/atari.h"

#define DEPTH_LIMIT 58

struct atari_parser {
    struct bytes text;
    size_t at;
    struct atari_names *names;
    struct atari_line *line;
    size_t marker; /* of an ERROR- line; 0 for none */
};

struct parser_place {
    size_t at, size;
};

static struct parser_place here(const struct atari_parser *p)
{
    return (struct parser_place){ p->at, p->line->size };
}

/* Goes back to try another choice. Returns false if the line is lost anyway. */
static bool back_to(struct atari_parser *p, struct parser_place place)
{
    p->at = place.at;
    p->line->size = place.size;
    return p->line->verdict == ATARI_LINE_TAKEN;
}

static int char_at(const struct atari_parser *p, size_t at)
{
    return at < p->text.len ? p->text.data[at] : ATARI_EOL;
}

static int next_char(struct atari_parser *p)
{
    while (char_at(p, p->at) == ' ')
        p->at++;
    return char_at(p, p->at);
}

/* BASIC's marker goes to the furthest place at which it had a choice. */
static void mark(struct atari_parser *p, size_t at)
{
    p->marker = MAX(p->marker, at);
}

/* At one place, the rule that gives up last is the outermost, and says best what was wanted. */
static bool fail(struct atari_parser *p, unsigned wanted)
{
    if (p->at >= p->line->reached && p->line->verdict == ATARI_LINE_TAKEN) {
        p->line->reached = p->at;
        p->line->wanted = (uint8_t)wanted;
    }
    return false;
}

static bool give_up(struct atari_parser *p, enum atari_verdict verdict)
{
    if (p->line->verdict == ATARI_LINE_TAKEN) {
        p->line->verdict = verdict;
        p->line->reached = p->at;
    }
    return false;
}

static bool emit_bytes(struct atari_parser *p, const uint8_t *bytes, size_t len)
{
    struct atari_line *line = p->line;
    if (len > ATARI_LINE_LIMIT - line->size)
        return give_up(p, ATARI_LINE_TOO_LONG);
    for (size_t i = 0; i < len; i++) {
        line->origins[line->size] = (uint16_t)p->at;
        line->bytes[line->size++] = bytes[i];
    }
    return true;
}

/* Stores a token for the next `len` characters. */
static bool emit(struct atari_parser *p, unsigned token, size_t len)
{
    bool fits = emit_bytes(p, &(uint8_t){ (uint8_t)token }, 1);
    p->at += len;
    return fits;
}

/* How many characters of `word` stand next in the text. */
static size_t matching(const struct atari_parser *p, const char *word)
{
    size_t len = 0;
    while (word[len] != '\0' && word[len] == char_at(p, p->at + len))
        len++;
    return len;
}

/* The first token from `first` to `last` whose spelling stands next; or 0. */
static unsigned find_item(struct atari_parser *p, unsigned first, unsigned last)
{
    int c = next_char(p);
    for (unsigned token = first; token <= last; token++) {
        const char *name = atari_item_names[token];
        if (name[0] == c && c != '\0' && name[matching(p, name)] == '\0')
            return token;
    }
    return 0;
}

static bool need_any(struct atari_parser *p, unsigned first, unsigned last)
{
    unsigned token = find_item(p, first, last);
    return token != 0 ? emit(p, token, strlen(atari_item_names[token])) : fail(p, first);
}

/* These two are for where there is another choice. */
static bool take_any(struct atari_parser *p, unsigned first, unsigned last)
{
    if (need_any(p, first, last))
        return true;
    mark(p, p->at);
    return false;
}

static bool take(struct atari_parser *p, unsigned token)
{
    return take_any(p, token, token);
}

static bool need(struct atari_parser *p, unsigned token)
{
    return need_any(p, token, token);
}

/*
 * A string's name, or else a number's or an array's. An array's bracket is stored in its name, but
 * is left to be read. The word of an operator or a function can start a name only if a character
 * from "0" up follows it: SIN=1 is taken, and SIN =1 is not.
 */
static bool name(struct atari_parser *p, bool is_string)
{
    if (!is_capital(next_char(p)))
        return fail(p, ATARI_WANTS_VARIABLE);
    size_t end = p->at;
    while (is_capital(char_at(p, end)) || is_digit(char_at(p, end)))
        end++;
    unsigned word = end - p->at > 1 ? find_item(p, ITEM_GOTO, ITEM_STRIG) : 0;
    if (word != 0 && char_at(p, p->at + strlen(atari_item_names[word])) < '0')
        return fail(p, ATARI_WANTS_VARIABLE);
    if (is_string)
        mark(p, end);
    if (is_string != (char_at(p, end) == '$'))
        return fail(p, ATARI_WANTS_VARIABLE);
    size_t len = end + is_string - p->at;
    bool is_array = !is_string && char_at(p, end) == '(';
    int index = atari_names_enter(p->names, (struct bytes){ p->text.data + p->at, len + is_array });
    if (index < 0)
        return give_up(p, ATARI_LINE_TOO_MANY_NAMES);
    return emit(p, ITEM_VARIABLE + (unsigned)index, len);
}

static bool number(struct atari_parser *p)
{
    uint8_t item[1 + ATARI_NUMBER_SIZE] = { ITEM_NUMBER };
    next_char(p);
    size_t len =
        atari_number_read((struct bytes){ p->text.data + p->at, p->text.len - p->at }, item + 1);
    if (len == 0) {
        mark(p, p->at);
        return fail(p, ATARI_WANTS_NUMBER);
    }
    bool fits = emit_bytes(p, item, sizeof item);
    p->at += len;
    return fits;
}

/* The last quote of a line may be left out. */
static bool literal(struct atari_parser *p)
{
    size_t start = p->at + 1, end = start;
    while (end < p->text.len && p->text.data[end] != '"')
        end++;
    if (!emit(p, ITEM_STRING, 1) || !emit(p, (uint8_t)(end - start), 0) ||
        !emit_bytes(p, p->text.data + start, end - start))
        return false;
    p->at = MIN(end + 1, p->text.len);
    return true;
}

static bool has_room(struct atari_parser *p, int depth)
{
    return depth <= DEPTH_LIMIT || give_up(p, ATARI_LINE_TOO_DEEP);
}

static bool expression(struct atari_parser *p, int depth);

/* subscripts = expression [ "," expression ] ")" */
static bool subscripts(struct atari_parser *p, int depth)
{
    return expression(p, depth) && (!take(p, ITEM_INNER_COMMA) || expression(p, depth + 1)) &&
           take(p, ITEM_CLOSE);
}

/* numeric variable = name [ "(" subscripts ] */
static bool numeric_variable(struct atari_parser *p, int depth)
{
    if (!name(p, false))
        return false;
    mark(p, p->at);
    return char_at(p, p->at) != '(' || (emit(p, ITEM_OPEN_ELEMENT, 1) && subscripts(p, depth + 5));
}

/* string variable = name "$" [ "(" subscripts ] */
static bool string_variable(struct atari_parser *p, int depth)
{
    if (!name(p, true))
        return false;
    struct parser_place place = here(p);
    return (take(p, ITEM_OPEN_SUBSTRING) && subscripts(p, depth + 5)) || back_to(p, place);
}

/* string = ( STR$ | CHR$ ) "(" expression ")" | string variable | literal */
static bool string(struct atari_parser *p, int depth)
{
    if (!has_room(p, depth))
        return false;
    if (next_char(p) == '"') {
        mark(p, p->at);
        return literal(p);
    }
    struct parser_place place = here(p);
    return (take_any(p, ITEM_STR, ITEM_CHR) && take(p, ITEM_OPEN_FUNCTION) &&
            expression(p, depth + 5) && take(p, ITEM_CLOSE)) ||
           (back_to(p, place) && string_variable(p, depth)) ||
           (back_to(p, place) && fail(p, ATARI_WANTS_STRING));
}

/* expressions = expression { "," expression } */
static bool expressions(struct atari_parser *p, int depth, unsigned comma)
{
    return expression(p, depth) && (!take(p, comma) || expressions(p, depth + 2, comma));
}

/* call = USR "(" expressions ")" | function "(" ( string | expression ) ")" */
static bool call(struct atari_parser *p, int depth)
{
    if (!take_any(p, ITEM_USR, ITEM_STRIG))
        return false;
    unsigned function = p->line->bytes[p->line->size - 1];
    if (!take(p, ITEM_OPEN_FUNCTION))
        return false;
    bool fits = function == ITEM_USR   ? expressions(p, depth + 6, ITEM_INNER_COMMA)
                : function <= ITEM_ADR ? string(p, depth + 3)
                                       : expression(p, depth + 5);
    return fits && take(p, ITEM_CLOSE);
}

/* operand = "(" expression ")" | call | numeric variable | number | string comparison string */
static bool operand(struct atari_parser *p, int depth)
{
    int c = next_char(p);
    if (c == '(')
        return take(p, ITEM_OPEN) && expression(p, depth + 2) && take(p, ITEM_CLOSE);
    if (!is_capital(c) && c != '"')
        return number(p);
    struct parser_place place = here(p);
    return call(p, depth) || (back_to(p, place) && numeric_variable(p, depth)) ||
           (back_to(p, place) && string(p, depth + 2) &&
            take_any(p, ITEM_STRING_LESS_EQUAL, ITEM_STRING_EQUAL) && string(p, depth + 2)) ||
           (back_to(p, place) && fail(p, ATARI_WANTS_NUMBER));
}

/* term = [ "+" | "-" | NOT ] operand */
static bool term(struct atari_parser *p, int depth)
{
    next_char(p);
    struct parser_place place = here(p);
    return ((take_any(p, ITEM_UNARY_PLUS, ITEM_UNARY_MINUS) || take(p, ITEM_NOT)) &&
            operand(p, depth)) ||
           (back_to(p, place) && operand(p, depth));
}

static bool binary_operator(struct atari_parser *p)
{
    return take_any(p, ITEM_LESS_EQUAL, ITEM_DIVIDE) || take_any(p, ITEM_OR, ITEM_AND);
}

/* expression = term [ operator expression ] */
static bool expression(struct atari_parser *p, int depth)
{
    if (!has_room(p, depth) || !term(p, depth))
        return false;
    struct parser_place place = here(p);
    return (binary_operator(p) && expression(p, depth + 3)) || back_to(p, place);
}

/* The end of a statement. */
static bool ending(struct atari_parser *p)
{
    return take(p, ITEM_COLON) || (p->at == p->text.len && emit(p, ITEM_END_OF_LINE, 1));
}

static bool is_at_ending(struct atari_parser *p)
{
    return next_char(p) == ':' || p->at == p->text.len;
}

/* For what may be left out at the end of a statement. */
static bool is_left_out(struct atari_parser *p)
{
    bool is_at_end = is_at_ending(p);
    mark(p, p->at);
    return is_at_end;
}

static bool separator(struct atari_parser *p)
{
    return take(p, ITEM_SEMICOLON) || take(p, ITEM_COMMA);
}

/* names = name { "," name } */
static bool name_list(struct atari_parser *p, int depth)
{
    next_char(p);
    mark(p, p->at);
    return has_room(p, depth) && (name(p, false) || name(p, true)) &&
           (!take(p, ITEM_COMMA) || name_list(p, depth + 2));
}

/* separators = separator { separator } */
static bool separators(struct atari_parser *p, int depth)
{
    bool has_one = false;
    for (; separator(p) && has_room(p, depth); depth += 2)
        has_one = true;
    return has_one;
}

/* items = [ separators ] { ( expression | string ) separators }; the last separators are free */
static bool print_items(struct atari_parser *p)
{
    int depth = 3 + separators(p, 0);
    for (; !is_left_out(p); depth += 3) {
        struct parser_place place = here(p);
        if (!expression(p, depth) && !(back_to(p, place) && string(p, depth)))
            return fail(p, ATARI_WANTS_NUMBER);
        if (!separators(p, depth - 1))
            return true;
    }
    return has_room(p, depth + 2); /* BASIC looks for one more */
}

/* assignment = numeric variable "=" expression | string variable "=" string */
static bool assignment(struct atari_parser *p)
{
    struct parser_place place = here(p);
    mark(p, p->at);
    return (numeric_variable(p, -3) && take(p, ITEM_ASSIGN_NUMBER) && expression(p, 0)) ||
           (back_to(p, place) && string_variable(p, -3) && need(p, ITEM_ASSIGN_STRING) &&
            string(p, -2));
}

/* dimensions = { ( name "(" subscripts | name "$" "(" expression ")" ) "," }; the last "," is free
 */
static bool dimensions(struct atari_parser *p)
{
    for (int depth = 2; !is_left_out(p); depth += 2) {
        if (name(p, false)) {
            mark(p, p->at);
            if (char_at(p, p->at) != '(')
                return fail(p, ITEM_OPEN);
            if (!emit(p, ITEM_OPEN_DIM_ARRAY, 1) || !subscripts(p, depth))
                return false;
        } else if (!name(p, true) || !take(p, ITEM_OPEN_DIM_STRING) || !expression(p, depth) ||
                   !take(p, ITEM_CLOSE)) {
            return false;
        }
        if (!take(p, ITEM_COMMA))
            break;
    }
    return true;
}

/* [ expression [ "," expression ] ] */
static bool line_range(struct atari_parser *p)
{
    return is_left_out(p) || (expression(p, 2) && (!take(p, ITEM_COMMA) || expression(p, 3)));
}

/* range | string [ "," range ] */
static bool list_arguments(struct atari_parser *p)
{
    struct parser_place place = here(p);
    return (string(p, -1) && (is_at_ending(p) || (take(p, ITEM_COMMA) && line_range(p)))) ||
           (back_to(p, place) && line_range(p));
}

/*
 * One sign of a pattern. A digit is an expression at that depth, "s" a string, "v" a numeric
 * variable, and "i" one that is no array's element.
 */
static bool part(struct atari_parser *p, char sign)
{
    if (is_digit(sign))
        return expression(p, sign - '0');
    if (sign == 's')
        return string(p, -1);
    if (sign == 'v')
        return numeric_variable(p, -2);
    if (sign == 'i')
        return name(p, false) || fail(p, ATARI_WANTS_SCALAR);
    return need(p, sign == ',' ? ITEM_COMMA : sign == '#' ? ITEM_HASH : ITEM_ASSIGN_NUMBER);
}

static bool pattern(struct atari_parser *p, const char *signs)
{
    while (*signs != '\0' && part(p, *signs))
        signs++;
    return *signs == '\0';
}

/* clang-format off */
static const char *const patterns[STMT_COUNT] = {
    [STMT_COLOR] = "0", [STMT_GOTO] = "0", [STMT_GO_TO] = "0", [STMT_GOSUB] = "0",
    [STMT_TRAP] = "0", [STMT_GRAPHICS] = "0",
    [STMT_POKE] = "1,1", [STMT_PLOT] = "1,1", [STMT_POSITION] = "1,1", [STMT_DRAWTO] = "1,1",
    [STMT_SETCOLOR] = "0,1,1", [STMT_SOUND] = "0,0,1,1", [STMT_LOCATE] = "0,0,i", [STMT_NEXT] = "i",
    [STMT_ENTER] = "s", [STMT_LOAD] = "s", [STMT_SAVE] = "s",
    [STMT_OPEN] = "#1,1,1,s", [STMT_XIO] = "0,#1,1,1,s", [STMT_CLOSE] = "#1",
    [STMT_GET] = "#1,i", [STMT_PUT] = "#0,0", [STMT_STATUS] = "#2,v",
    [STMT_NOTE] = "#2,v,v", [STMT_POINT] = "#2,v,v",
};
/* clang-format on */

static bool arguments(struct atari_parser *p, unsigned token)
{
    switch (token) {
    case STMT_LET:
    case STMT_IMPLIED_LET:
        return assignment(p);
    case STMT_FOR:
        return pattern(p, "i=0") && take(p, ITEM_TO) && expression(p, 0) &&
               (!take(p, ITEM_STEP) || expression(p, 1));
    case STMT_ON:
        return expression(p, 0) && (take(p, ITEM_GOSUB) || take(p, ITEM_GOTO)) &&
               expressions(p, 1, ITEM_COMMA);
    case STMT_DIM:
    case STMT_COM:
        return dimensions(p);
    case STMT_INPUT:
        return (!take(p, ITEM_HASH) || (expression(p, 2) && separator(p))) && name_list(p, -2);
    case STMT_READ:
        return name_list(p, -2);
    case STMT_PRINT:
    case STMT_QUESTION_MARK:
        return (!take(p, ITEM_HASH) || (expression(p, 1) && (is_left_out(p) || separator(p)))) &&
               print_items(p);
    case STMT_LPRINT:
        return print_items(p);
    case STMT_LIST:
        return list_arguments(p);
    case STMT_RESTORE:
        return is_left_out(p) || expression(p, 0);
    case STMT_RUN:
        return is_left_out(p) || string(p, -1);
    default:
        return patterns[token] == NULL || pattern(p, patterns[token]);
    }
}

/* The first keyword that the text starts with, or matches up to a dot. */
static bool keyword(struct atari_parser *p)
{
    int c = next_char(p);
    for (unsigned token = 0; token < STMT_IMPLIED_LET; token++) {
        const char *word = atari_statement_names[token];
        if (word[0] != c && c != '.')
            continue;
        size_t len = matching(p, word);
        if (word[len] == '\0' || char_at(p, p->at + len) == '.')
            return emit(p, token, len + (word[len] != '\0'));
    }
    return emit(p, STMT_IMPLIED_LET, 0);
}

static bool rest_as_text(struct atari_parser *p)
{
    if (!emit_bytes(p, p->text.data + p->at, p->text.len - p->at))
        return false;
    p->at = p->text.len;
    return emit(p, ATARI_EOL, 1);
}

/* After THEN comes a line's number, or else the statement ends and another starts. */
static bool statement(struct atari_parser *p)
{
    struct atari_line *line = p->line;
    size_t start = line->size;
    next_char(p);
    line->statement_start = p->at;
    line->statement_count++;
    if (!emit(p, 0, 0) || !keyword(p))
        return false;
    line->statement = line->bytes[start + 1];
    next_char(p);
    bool fits;
    if (atari_holds_text(line->statement))
        fits = rest_as_text(p);
    else if (line->statement == STMT_IF)
        fits = expression(p, 0) && take(p, ITEM_THEN) && (!number(p) || ending(p));
    else
        fits = arguments(p, line->statement) && ending(p);
    line->bytes[start] = (uint8_t)line->size;
    if (line->reached == line->statement_start && line->verdict == ATARI_LINE_TAKEN)
        line->wanted = ATARI_WANTS_STATEMENT;
    return fits && line->verdict == ATARI_LINE_TAKEN;
}

/* Stores the text from `body` on, with its marker. One at the end is an inverse blank. */
static void store_refused(struct atari_parser *p, size_t body)
{
    struct atari_line *line = p->line;
    back_to(p, (struct parser_place){ body, ATARI_LINE_HEADER });
    bool fits = emit(p, 0, 0) && emit(p, STMT_ERROR, 0) &&
                emit_bytes(p, p->text.data + body, p->text.len - body) &&
                (p->marker < p->text.len || emit(p, ' ', 0)) && emit(p, ATARI_EOL, 0);
    if (!fits)
        return;
    if (p->marker >= body)
        line->bytes[ATARI_LINE_HEADER + 2 + p->marker - body] |= ATARI_INVERSE;
    line->bytes[ATARI_LINE_HEADER] = (uint8_t)line->size;
    line->verdict = ATARI_LINE_REFUSED;
}

void atari_tokenize(struct bytes text, struct atari_names *names, struct atari_line *line)
{
    struct atari_parser p = { .text = text, .names = names, .line = line };
    line->verdict = ATARI_LINE_TAKEN;
    line->size = line->reached = line->statement_start = line->statement_count = 0;
    line->wanted = line->statement = 0;

    uint8_t value[ATARI_NUMBER_SIZE];
    p.at = atari_number_read(text, value);
    bool is_direct = p.at == 0;
    long number = is_direct ? ATARI_DIRECT_LINE : atari_number_round(value);
    line->number = (unsigned)MAX(number, 0);
    next_char(&p);
    if (!is_direct && (number < 0 || number > ATARI_LAST_LINE))
        line->verdict = ATARI_LINE_BAD_NUMBER;
    else if (p.at == text.len)
        line->verdict = is_direct ? ATARI_LINE_BLANK : ATARI_LINE_NUMBER_ALONE;
    if (line->verdict != ATARI_LINE_TAKEN)
        return;

    size_t body = p.at, known = names->count;
    put_le16(line->bytes, line->number);
    line->size = ATARI_LINE_HEADER;
    bool fits = true;
    while (fits && p.at <= text.len)
        fits = statement(&p);
    if (!fits && line->verdict == ATARI_LINE_TAKEN) {
        atari_names_keep(names, known);
        store_refused(&p, body);
    }
    line->bytes[2] = (uint8_t)line->size;
}
