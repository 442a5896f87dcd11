/*
 * Finds the answers that a program offers or gives away.
 *
 * The question is taken to be in the last few rows. They may hold one range or one list:
 *
 *     ROOM (1-3)?      LEVEL 1 TO 9      BETWEEN 1 AND 100      COLUMN (A-H)
 *     AGAIN (Y/N)?     NORTH, EAST OR WEST                      SIZE (1,2,3)
 *
 * With two, as in "MOVE (A-H,1-8)", nobody can say what one answer looks like. With none, all the
 * rows are searched for a menu: items such as "1. PLAY" or "B=BUY" whose numbers follow each other.
 */
#include "player/check/tester.h"

#include <string.h>

#include "common/host/tool.h"

#define QUESTION_ROWS 3
#define ITEM_SIGNS ".)]>-=:"
#define LONGEST_WORD 16
#define LONGEST_NUMBER 4 /* the ZX80's editor refuses one over 32767 */
#define MOST_FROM_SCREEN 12
#define MOST_FROM_LISTINGS 200
#define DIGITS "0123456789"
#define ALPHANUMERICS DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

/* What a prompt offers */

/* A run of letters and digits, or one sign. */
struct prompt_token {
    const char *text;
    size_t len, row;
};

struct choice_reader {
    struct arena *arena;
    VEC(struct prompt_token) tokens;
    struct prompt_choices choices;
};

static void split(struct choice_reader *r, const char *text)
{
    for (size_t row = 0, len; *text != '\0'; text += MAX(len, 1)) {
        for (len = 0; is_alnum(text[len]);)
            len++;
        bool row_has_tokens =
            r->tokens.count > 0 && r->tokens.items[r->tokens.count - 1].row == row;
        if (*text == '\n')
            row += row_has_tokens;
        else if (*text == '%' && is_alnum(text[1])) /* an inverse letter, or a cursor */
            len = 2;
        else if (*text > ' ' && *text <= '~' && *text != '"')
            VEC_PUSH(&r->tokens, (struct prompt_token){ text, MAX(len, 1), row });
    }
}

static struct prompt_token at(const struct choice_reader *r, size_t index)
{
    return index < r->tokens.count ? r->tokens.items[index]
                                   : (struct prompt_token){ "", 0, SIZE_MAX };
}

static bool is(struct prompt_token token, const char *word)
{
    return is_word(token.text, token.len, word);
}

static bool is_answer(struct prompt_token token)
{
    return is_alnum(token.text[0]) && token.len <= LONGEST_WORD;
}

static bool is_sign_in(struct prompt_token token, const char *signs)
{
    return token.len == 1 && strchr(signs, token.text[0]) != NULL;
}

static bool is_number(const char *word, size_t len)
{
    return len > 0 && len <= LONGEST_NUMBER && strspn(word, DIGITS) >= len;
}

/* Its value, or -1. */
static long number_of(struct prompt_token token)
{
    return is_number(token.text, token.len) ? strtol(token.text, NULL, 10) : -1;
}

/* In capitals, or -1. */
static long letter_of(struct prompt_token token)
{
    return token.len == 1 && is_letter(token.text[0]) ? to_upper(token.text[0]) : -1;
}

static void add(struct choice_reader *r, const char *word)
{
    if (r->choices.count < MOST_CHOICES && !choices_have(&r->choices, word))
        r->choices.words[r->choices.count++] = word;
}

static void add_token(struct choice_reader *r, struct prompt_token token)
{
    add(r, arena_copy(r->arena, token.text, token.len));
}

/* Each of these returns how many tokens it took. A slip is likeliest at an end of a range. */
static size_t read_range(struct choice_reader *r, size_t start)
{
    size_t end = start + 1;
    while (is_sign_in(at(r, end), "-.") && end < start + 4)
        end++;
    bool is_decimal = end == start + 2 && is(at(r, start + 1), ".");
    if (is(at(r, end), "TO") || (is(at(r, end), "AND") && is(at(r, start - 1), "BETWEEN")))
        end++;
    bool of_letters = letter_of(at(r, start)) >= 0;
    long low = of_letters ? letter_of(at(r, start)) : number_of(at(r, start));
    long high = of_letters ? letter_of(at(r, end)) : number_of(at(r, end));
    if (end == start + 1 || is_decimal || low < 0 || high <= low)
        return 0;
    for (long i = 0; i <= MIN(high - low, MOST_CHOICES); i++) {
        long value = i % 2 == 0 ? low + i / 2 : high - i / 2;
        add(r, of_letters ? arena_printf(r->arena, "%c", (int)(at(r, start).text[0] + value - low))
                          : arena_printf(r->arena, "%ld", value));
    }
    r->choices.is_range = true;
    if (!of_letters) {
        r->choices.lowest = low;
        r->choices.highest = high;
    }
    return end + 1 - start;
}

static size_t read_list(struct choice_reader *r, size_t start)
{
    size_t end = start;
    bool has_choice = false;
    while (is_answer(at(r, end + 2)) &&
           (is_sign_in(at(r, end + 1), "/,") || is(at(r, end + 1), "OR"))) {
        has_choice |= !is(at(r, end + 1), ",");
        end += 2;
    }
    /* Commas alone may as well part the fields of one answer, as in "(X,Y)". */
    has_choice |= end > start + 2 && is(at(r, start - 1), "(") && number_of(at(r, start)) >= 0;
    if (!is_answer(at(r, start)) || !has_choice)
        return 0;
    for (size_t i = start; i <= end; i += 2)
        add_token(r, at(r, i));
    return end + 1 - start;
}

/* Returns how many ranges and lists there are. */
static size_t read_question(struct choice_reader *r)
{
    size_t last_row = at(r, r->tokens.count - 1).row;
    size_t found = 0;
    bool has_other_number = false;
    for (size_t i = 0, taken; i < r->tokens.count; i += MAX(taken, 1)) {
        taken = 0;
        if (at(r, i).row + QUESTION_ROWS <= last_row)
            continue;
        taken = read_range(r, i);
        taken = taken > 0 ? taken : read_list(r, i);
        found += taken > 0;
        has_other_number |= taken == 0 && is_digit(at(r, i).text[0]);
    }
    r->choices.is_plain = !has_other_number;
    return found;
}

/* The number or letter of the item that starts here, or -1. */
static long item_at(const struct choice_reader *r, size_t index)
{
    struct prompt_token label = at(r, index);
    size_t next = index + 1;
    while (is_sign_in(at(r, next), ITEM_SIGNS))
        next++;
    bool has_sign = next > index + 1;
    if (!is_letter(at(r, next).text[0]) || at(r, next).row != label.row)
        return -1;
    bool stands_out = has_sign || at(r, index - 1).row != label.row || is(at(r, next), "FOR") ||
                      is(at(r, next), "TO");
    if (number_of(label) >= 0)
        return stands_out ? number_of(label) : -1;
    return has_sign ? letter_of(label) : -1;
}

static void read_menu(struct choice_reader *r)
{
    size_t last = SIZE_MAX;
    r->choices.is_plain = true;
    for (size_t i = 0; i < r->tokens.count; i++) {
        long item = item_at(r, i);
        if (item < 0)
            continue;
        long before = item_at(r, last);
        bool are_initials = letter_of(at(r, i)) >= 0 && letter_of(at(r, last)) >= 0;
        bool starts_row = at(r, i - 1).row != at(r, i).row && is_sign_in(at(r, i + 1), ITEM_SIGNS);
        if (before >= 0 && (item == before + 1 || are_initials || (starts_row && item > before))) {
            add_token(r, at(r, last));
            add_token(r, at(r, i));
        }
        last = i;
    }
}

/* Reads the rows of text that a program has shown for its question. NULL if they offer nothing. */
static const struct prompt_choices *choices_read(struct arena *arena, const char *rows)
{
    struct choice_reader r = { arena, .choices.highest = -1 };
    split(&r, rows);
    size_t found = read_question(&r);
    if (found == 0)
        read_menu(&r);
    VEC_FREE(&r.tokens);
    if (found > 1 || r.choices.count == 0)
        return NULL;
    return memcpy(arena_alloc(arena, sizeof r.choices), &r.choices, sizeof r.choices);
}

bool choices_have(const struct prompt_choices *choices, const char *answer)
{
    struct prompt_token token = { answer, strcspn(answer, "\n"), 0 };
    for (size_t i = 0; choices != NULL && i < choices->count; i++) {
        if (is(token, choices->words[i]))
            return true;
    }
    return choices != NULL && number_of(token) >= choices->lowest &&
           number_of(token) <= choices->highest;
}

/* Hints from the listing and the screen */

static void add_once(struct strings *list, const char *line)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == line)
            return;
    }
    VEC_PUSH(list, line);
}

/* The word with ENTER after it. */
static const char *line_of(struct hints *hints, const char *word, size_t len)
{
    for (size_t i = 0; i < hints->known.count; i++) {
        const char *line = hints->known.items[i];
        if (strncmp(line, word, len) == 0 && line[len] == '\n')
            return line;
    }
    VEC_PUSH(&hints->known, arena_printf(&hints->arena, "%.*s\n", (int)len, word));
    return hints->known.items[hints->known.count - 1];
}

/* A limit is likeliest to be wrong by one. */
static void add_tested(struct hints *hints, const char *word, size_t len)
{
    long number;
    add_once(&hints->tested, line_of(hints, word, len));
    if (!is_number(word, len) || !parse_number(word, len, &number))
        return;
    for (long step = -1; step <= 1; step += 2) {
        const char *near = arena_printf(&hints->arena, "%ld", number + step);
        if (is_number(near, strlen(near)))
            add_once(&hints->tested, line_of(hints, near, strlen(near)));
    }
}

/* No parser is needed for a hint: a condition runs from its keyword to THEN or the row's end. */
static void read_conditions(struct hints *hints, const char *text)
{
    static const char *const openers[] = { "IF", "ELSEIF", "UNTIL", "WHILE", NULL };
    bool in_condition = false;
    while (*text != '\0' && hints->tested.count < MOST_FROM_LISTINGS) {
        bool quoted = *text == '"';
        text += quoted;
        size_t len = quoted ? strcspn(text, "\"\n") : strspn(text, ALPHANUMERICS);
        bool can_type = quoted ? len <= LONGEST_WORD && strspn(text, ALPHANUMERICS " ") == len
                               : is_number(text, len);
        if (in_condition && can_type && len > 0)
            add_tested(hints, text, len);
        else if (!quoted && choice_find(openers, text, len) >= 0)
            in_condition = true;
        else if (*text == '\n' || is_word(text, len, "THEN"))
            in_condition = false;
        text += quoted ? len + (text[len] == '"') : MAX(len, 1);
    }
}

void hints_read_listings(struct hints *hints, struct session *session)
{
    for (size_t i = 0; i < session->map.files.count; i++) {
        const struct source *source = session_listing(session, i);
        if (source != NULL)
            read_conditions(hints, source->text);
    }
    if (session->map.files.count > 0)
        return;
    struct loaded_program program = loaded_program_read(session->machine);
    for (size_t i = 0; i < program.statements.count; i++)
        read_conditions(hints, program.statements.items[i].text);
    loaded_program_free(&program);
}

/* The screen, less a cursor that would pass for the end of the prompt's last word. */
static void read_screen(const struct machine *machine, struct buf *text)
{
    screen_text(machine, text);
    size_t end = text->len;
    while (end > 0 && strchr("\n\"", text->data[end - 1]) != NULL)
        end--;
    if (end > 0 && is_letter(text->data[end - 1]) && machine->family->has_letter_cursor &&
        machine_status(machine).activity == ACTIVITY_WANTS_LINE)
        text->data[end - 1] = ' ';
}

/* The answer that was typed after an old row does not make it new. */
static bool was_shown(const char *row, const char *old_rows)
{
    for (size_t len; *old_rows != '\0'; old_rows += len + 1) {
        len = strcspn(old_rows, "\n");
        if (len > 0 && strncmp(row, old_rows, len) == 0 && (len > 1 || row[len] == '\n'))
            return true;
    }
    return false;
}

const struct prompt_choices *hints_read_prompt(struct hints *hints, const struct machine *machine,
                                               uint32_t place)
{
    struct buf screen = { 0 };
    struct buf news = { 0 };
    read_screen(machine, &screen);
    const char *last_row = "";
    size_t last_len = 0;
    for (const char *row = buf_str(&screen); *row != '\0'; row += strcspn(row, "\n") + 1) {
        size_t len = strcspn(row, "\n");
        /* The last row is the question, even if it has been asked before. */
        bool is_last = row[len + strspn(row + len, "\n")] == '\0';
        if ((is_last && len > 0) || !was_shown(row, buf_str(&hints->last_screen)))
            buf_add(&news, row, len + 1);
        last_row = len > 0 ? row : last_row;
        last_len = len > 0 ? len : last_len;
    }
    const struct prompt_choices *choices = choices_read(&hints->arena, buf_str(&news));
    const struct prompt_choices *known = NULL;
    for (size_t i = 0; i < hints->prompts.count; i++) {
        const struct known_prompt *prompt = &hints->prompts.items[i];
        if (prompt->place == place && is_word(last_row, last_len, prompt->last_row))
            known = prompt->choices;
    }
    if (known == NULL && choices != NULL)
        VEC_PUSH(
            &hints->prompts,
            (struct known_prompt){ place, arena_copy(&hints->arena, last_row, last_len), choices });
    buf_free(&news);
    buf_free(&hints->last_screen);
    hints->last_screen = screen;
    return choices != NULL ? choices : known;
}

void hints_list_offered(struct hints *hints, const struct prompt_choices *choices, bool as_lines,
                        struct strings *answers)
{
    for (size_t i = 0; choices != NULL && i < choices->count; i++) {
        const char *word = choices->words[i];
        if (as_lines)
            VEC_PUSH(answers, line_of(hints, word, strlen(word)));
        else if (word[1] == '\0')
            VEC_PUSH(answers, word);
    }
}

void hints_list(struct hints *hints, const struct machine *machine, struct strings *answers)
{
    bool numbers_only = machine_status(machine).wants_number;
    struct buf screen = { 0 };
    read_screen(machine, &screen);
    const char *text = buf_str(&screen);
    for (size_t at = screen.len; at-- > 0 && answers->count < MOST_FROM_SCREEN;) {
        size_t len = strspn(text + at, ALPHANUMERICS);
        bool starts = len > 0 && (at == 0 || strspn(text + at - 1, ALPHANUMERICS) == 0);
        if (starts && (numbers_only ? is_number(text + at, len) : len <= LONGEST_WORD))
            add_once(answers, line_of(hints, text + at, len));
    }
    buf_free(&screen);
    for (size_t i = 0; i < hints->tested.count; i++) {
        const char *line = hints->tested.items[i];
        if (!numbers_only || is_number(line, strlen(line) - 1))
            add_once(answers, line);
    }
}

void hints_free(struct hints *hints)
{
    VEC_FREE(&hints->tested);
    VEC_FREE(&hints->known);
    VEC_FREE(&hints->prompts);
    buf_free(&hints->last_screen);
    arena_free(&hints->arena);
}
