#include "player/check/hints.h"

#include <string.h>

#include "common/host/tool.h"
#include "player/machine/program.h"
#include "player/machine/screen.h"

#define MOST_FROM_SCREEN 12
#define MOST_FROM_LISTINGS 200
#define LONGEST_WORD 16
#define LONGEST_NUMBER 4 /* the ZX80's editor refuses one over 32767 */
#define DIGITS "0123456789"
#define ALPHANUMERICS DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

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

static bool is_number(const char *word, size_t len)
{
    return len <= LONGEST_NUMBER && strspn(word, DIGITS) >= len;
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
    struct program program = program_read(session->machine);
    for (size_t i = 0; i < program.statements.count; i++)
        read_conditions(hints, program.statements.items[i].text);
    basic_program_free(&program);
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

const struct offer *hints_read_prompt(struct hints *hints, const struct machine *machine,
                                      uint32_t place)
{
    struct buf screen = { 0 };
    struct buf news = { 0 };
    read_screen(machine, &screen);
    const char *last_row = "";
    size_t last_len = 0;
    for (const char *row = buf_str(&screen); *row != '\0'; row += strcspn(row, "\n") + 1) {
        size_t len = strcspn(row, "\n");
        if (!was_shown(row, buf_str(&hints->last_screen)))
            buf_add(&news, row, len + 1);
        last_row = len > 0 ? row : last_row;
        last_len = len > 0 ? len : last_len;
    }
    const struct offer *offer = offer_read(&hints->arena, buf_str(&news));
    const struct offer *known = NULL;
    for (size_t i = 0; i < hints->prompts.count; i++) {
        const struct known_prompt *prompt = &hints->prompts.items[i];
        if (prompt->place == place && is_word(last_row, last_len, prompt->last_row))
            known = prompt->offer;
    }
    if (known == NULL && offer != NULL)
        VEC_PUSH(
            &hints->prompts,
            (struct known_prompt){ place, arena_copy(&hints->arena, last_row, last_len), offer });
    buf_free(&news);
    buf_free(&hints->last_screen);
    hints->last_screen = screen;
    return offer != NULL ? offer : known;
}

void hints_restart(struct hints *hints)
{
    hints->last_screen.len = 0;
}

void hints_list_offered(struct hints *hints, const struct offer *offer, bool as_lines,
                        struct strings *answers)
{
    for (size_t i = 0; offer != NULL && i < offer->count; i++) {
        const char *word = offer->words[i];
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
