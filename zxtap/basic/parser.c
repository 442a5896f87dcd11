/* The parser's cursor, its messages and its choices. parser.h explains the method. */
#include <stdio.h>
#include <string.h>

#include "common/base/utf8.h"
#include "zxtap/basic/parser.h"

#define LONGEST_QUOTED 24

/* Outside strings the ROM ignores spaces and control codes, wherever they stand. */
static bool is_passed_over(const struct line_parser *p, cell c)
{
    return cell_has_code(c) && cell_code(c) <= ' ' && cell_code(c) != SPECTRUM_ENTER &&
           p->dialect->by_code[cell_code(c)] == NULL;
}

size_t zxtap_look_past(const struct line_parser *p, size_t at)
{
    while (is_passed_over(p, p->cells[at])) {
        size_t operands = spectrum_operands(cell_code(p->cells[at++]));
        for (; operands > 0; operands--, at++) {
            if (!cell_has_code(p->cells[at]))
                return at;
        }
    }
    return at;
}

/* Whether LIST would have put this space here by itself, before a keyword. */
static bool is_listed_space(const struct line_parser *p)
{
    struct keyword_match match = dialect_match(p->dialect, p->cells + p->at + 1, ROLE_ANY);
    return match.keyword != NULL && keyword_has_space_before(match.keyword) &&
           zxtap_is_whole_word(p, p->at + 1, match);
}

void zxtap_skip_more(struct line_parser *p)
{
    if (p->cells[p->at] == ' ' && cell_code(p->cells[p->at + 1]) > ' ' &&
        !p->tokenizer->options.keep_spaces) {
        p->at++;
        return;
    }
    while (is_passed_over(p, p->cells[p->at])) {
        cell c = p->cells[p->at];
        if (cell_is_gap(c) && (!p->tokenizer->options.keep_spaces || is_listed_space(p))) {
            p->at++;
            continue;
        }
        parser_store(p);
        for (size_t n = spectrum_operands(cell_code(c)); n > 0 && cell_has_code(p->cells[p->at]);
             n--)
            parser_store(p);
    }
}

bool zxtap_expect(struct line_parser *p, char c)
{
    const char what[] = { '\'', c, '\'', '\0' };
    return parser_accept(p, c) || zxtap_expected(p, what);
}

bool zxtap_expect_keyword(struct line_parser *p, uint8_t code)
{
    const struct keyword_entry *wanted = p->dialect->by_code[code];
    struct keyword_match match = parser_match(p, wanted->roles);
    if (match.keyword != wanted)
        return zxtap_expected(p, wanted->spelling);
    parser_store_keyword(p, match);
    return true;
}

static struct finding finding_at(const struct line_parser *p, size_t first, size_t end)
{
    const uint32_t *offsets = p->tokenizer->cells.offsets;
    size_t last = p->tokenizer->cells.count - 1;
    end = MIN(end, last + 1);
    while (end > first + 1 && cell_is_gap(p->cells[end - 1]))
        end--;
    for (end = MIN(end, last); end < last && offsets[end] == offsets[first];)
        end++;
    return (struct finding){ .offset = offsets[first], .len = offsets[end] - offsets[first] };
}

bool zxtap_fail(struct line_parser *p, size_t first, size_t end, const char *format, ...)
{
    struct finding fault = finding_at(p, first, end);
    if (p->failed && fault.offset + fault.len <= p->fault.offset + p->fault.len)
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->message, sizeof p->message, format, arguments);
    va_end(arguments);
    p->fault = fault;
    p->failed = true;
    return false;
}

void zxtap_warn(struct line_parser *p, const char *name, size_t first, size_t end,
                const char *format, ...)
{
    struct finding finding = finding_at(p, first, end);
    char message[sizeof p->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    finding.warning = name;
    finding.message = arena_copy(&p->out->messages, message, strlen(message));
    VEC_PUSH(&p->out->findings, finding);
}

/* Explains a cell that has no place anywhere, or none in a string. */
bool zxtap_fail_cell(struct line_parser *p)
{
    struct finding place = finding_at(p, p->at, p->at + 1);
    const char *text = p->text + place.offset;
    if (p->cells[p->at] > CELL_BAD)
        return zxtap_fail(p, p->at, p->at + 1, "'%.*s' is out of place here", (int)place.len, text);
    if (text[0] == '\\' && place.offset + 1 == p->len)
        return zxtap_fail(p, p->at, p->at + 1, "this backslash has no row after it to join");
    if (text[0] == '\\')
        return zxtap_fail(p, p->at, p->at + 1,
                          "'%.*s' is not an escape; a backslash is written '\\\\'", (int)place.len,
                          text);
    uint32_t character;
    utf8_read(text, place.len, &character);
    if (character < ' ' || character == 0x7F)
        return zxtap_fail(p, p->at, p->at + 1,
                          "the text holds %s; to store that code, write '\\{%u}'",
                          character == '\t' ? "a tab" : "a control character", character);
    return zxtap_fail(p, p->at, p->at + 1, "the Spectrum has no character '%.*s' (U+%04X)",
                      (int)place.len, text, character);
}

bool zxtap_expected(struct line_parser *p, const char *what)
{
    int c = parser_peek(p);
    if (c == CELL_END)
        return zxtap_fail(p, p->at, p->at, "expected %s at the end of the line", what);
    if (c > CELL_END)
        return zxtap_fail_cell(p);
    size_t end = p->at + 1;
    if (is_alnum(c)) {
        while (end - p->at < LONGEST_QUOTED && is_alnum(p->cells[end]))
            end++;
        end += p->cells[end] == '$';
    }
    struct finding place = finding_at(p, p->at, end);
    return zxtap_fail(p, p->at, end, "expected %s, not '%.*s'", what, (int)place.len,
                      p->text + place.offset);
}

size_t zxtap_choose(struct line_parser *p, size_t count)
{
    struct reading_choices *choices = &p->choices;
    if (count < 2 || choices->next == CHOICE_LIMIT)
        return 0;
    if (choices->next == choices->made) {
        choices->taken[choices->made] = 0;
        choices->count[choices->made++] = (uint8_t)count;
    }
    /* A failed attempt may have assigned a name, and so changed what there is to choose from. */
    size_t taken = choices->taken[choices->next++];
    return MIN(taken, count - 1);
}
