/* Reads a script, a row at a time. Each rule of the grammar stands above its function. */
#include "player/script/script.h"

#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/text/text.h"

/* Words and strings */

enum script_word_kind {
    WORD_END, /* of the row, or a comment */
    WORD_BARE,
    WORD_STRING,
    WORD_OPEN_STRING,
};

struct script_word {
    enum script_word_kind kind;
    struct span span;     /* with any quotes */
    struct span contents; /* without them; escapes stay as written */
};

static void drop(struct span *span, uint32_t len)
{
    span->start += len;
    span->len -= len;
}

/* The first character as written; `size` gets its length, which is 0 at the end. */
static uint32_t first(struct span span, uint32_t *size)
{
    uint32_t character = 0;
    *size = span.len > 0 ? (uint32_t)utf8_read(span_text(span), span.len, &character) : 0;
    return character;
}

/* A string that opens with a straight quote can hold curly ones. */
static void read_string(struct span *rest, struct script_word *word)
{
    uint32_t size;
    bool curly = first(*rest, &size) != '"';
    drop(rest, size);
    word->kind = WORD_OPEN_STRING;
    word->contents = *rest;
    while (rest->len > 0 && word->kind == WORD_OPEN_STRING) {
        uint32_t character = first(*rest, &size);
        if ((curly ? plain_punctuation(character) : character) == '"') {
            word->kind = WORD_STRING;
            word->contents.len = rest->start - word->contents.start;
        }
        drop(rest, size);
        if (character == '\\' && rest->len > 0 && strchr("\"\\", *span_text(*rest)) != NULL)
            drop(rest, 1);
    }
}

/* Takes the next word off the front of `rest`. */
static struct script_word word_next(struct span *rest)
{
    uint32_t size;
    while (plain_punctuation(first(*rest, &size)) == ' ')
        drop(rest, size);

    struct script_word word = { WORD_END, *rest, *rest };
    if (plain_punctuation(first(*rest, &size)) == '"') {
        read_string(rest, &word);
    } else {
        for (uint32_t c;
             (c = plain_punctuation(first(*rest, &size))) != 0 && c != ' ' && c != '#';) {
            word.kind = WORD_BARE;
            drop(rest, size);
        }
        word.contents.len = rest->start - word.span.start;
    }
    word.span.len = rest->start - word.span.start;
    return word;
}

struct span word_part(struct span *rest, char separator)
{
    /* The search starts at 1, so that the separator can itself be a part, as in SHIFT++. */
    struct span part = *rest;
    const char *text = span_text(*rest);
    const char *end = rest->len > 1 ? memchr(text + 1, separator, rest->len - 1) : NULL;
    if (end != NULL && end + 1 < text + rest->len)
        part.len = (uint32_t)(end - text);
    drop(rest, MIN(part.len + 1, rest->len));
    return part;
}

/* The length of the minus sign that it starts with, plain or typographic; or 0. */
static uint32_t word_minus(struct span span)
{
    uint32_t size;
    return plain_punctuation(first(span, &size)) == '-' ? size : 0;
}

/* A word as a name: without its quotes, and with \" and \\ undone. */
static const char *word_text(struct arena *arena, struct script_word word)
{
    char *text = arena_copy(arena, span_text(word.contents), word.contents.len);
    size_t len = 0;
    for (const char *c = text; *c != '\0'; c++) {
        c += word.kind == WORD_STRING && c[0] == '\\' && (c[1] == '"' || c[1] == '\\');
        text[len++] = *c;
    }
    text[len] = '\0';
    return text;
}

/* Steps */

const char *const comparison_names[] = { "==", "!=", "<", ">", "<=", ">=", NULL };
const char *const direction_names[] = { "up", "down", "left", "right", "fire", NULL };

/* One row. Only its first error is reported; after that the helpers do nothing. */
struct script_parser {
    struct tool *tool;
    const char *path;
    struct span rest;
    struct script_word word; /* the next one */
    uint32_t end;            /* of the last word taken */
    bool failed;
    bool loaded; /* by an earlier row */
};

#define FAIL(p, span, ...)                                                \
    do {                                                                  \
        if (!(p)->failed)                                                 \
            diag_fail(&(p)->tool->diag, STATUS_USAGE, span, __VA_ARGS__); \
        (p)->failed = true;                                               \
    } while (0)

static struct script_word advance(struct script_parser *p)
{
    struct script_word taken = p->word;
    if (taken.kind != WORD_END)
        p->end = taken.span.start + taken.span.len;
    p->word = word_next(&p->rest);
    if (p->word.kind == WORD_OPEN_STRING)
        FAIL(p, p->word.span, "this string has no closing quote");
    return taken;
}

static bool at(const struct script_parser *p, const char *keyword)
{
    return p->word.kind == WORD_BARE && span_is(p->word.span, keyword);
}

static bool accept(struct script_parser *p, const char *keyword)
{
    bool found = at(p, keyword);
    if (found)
        advance(p);
    return found;
}

static void expected(struct script_parser *p, struct span found, const char *what)
{
    if (found.len == 0)
        FAIL(p, found, "expected %s", what);
    else
        FAIL(p, found, "expected %s, not '%.*s'", what, SPAN_ARGUMENTS(found));
}

static int choice_in(struct script_parser *p, struct span span, const char *const *choices)
{
    int index = choice_find(choices, span_text(span), span.len);
    if (index < 0)
        expected(p, span, choice_list(&p->tool->arena, choices));
    return MAX(index, 0);
}

static long number_in(struct script_parser *p, struct span span, long min, long max,
                      const char *what)
{
    uint32_t sign = word_minus(span);
    long value = 0;
    bool ok = parse_number(span_text(span) + sign, span.len - sign, &value);
    value = sign > 0 ? -value : value;
    if (!ok || value < min || value > max)
        expected(p, span, arena_printf(&p->tool->arena, "%s from %ld to %ld", what, min, max));
    return value;
}

static struct duration parse_time(struct script_parser *p)
{
    struct span span = advance(p).span;
    struct duration time = { 0 };
    if (!duration_parse(span_text(span), span.len, &time))
        expected(p, span, DURATION_HINT);
    return time;
}

static struct span parse_string(struct script_parser *p)
{
    struct script_word word = advance(p);
    if (word.kind != WORD_STRING)
        expected(p, word.span, "text in double quotes");
    else if (word.contents.len == 0)
        FAIL(p, word.span, "the text is empty");
    return word.contents;
}

/* A path needs no quotes for its spaces: it runs to the end of the line, or to "within". */
static void parse_value(struct script_parser *p, struct script_step *step, bool is_path)
{
    struct arena *arena = &p->tool->arena;
    struct script_word word = advance(p);
    if (word.contents.len == 0)
        expected(p, word.span, is_path ? "a file name" : "a value");
    while (is_path && word.kind == WORD_BARE && p->word.kind == WORD_BARE && !at(p, "within")) {
        advance(p);
        word.span.len = word.contents.len = p->end - word.span.start;
    }
    step->argument = word.span;
    step->value = word_text(arena, word);
    if (is_path)
        step->value = path_beside(arena, p->path, step->value);
}

/* address = number | name [("+" | "-") number] */
static struct step_address parse_address(struct script_parser *p)
{
    struct span span = advance(p).span;
    const char *text = span_text(span);
    if (span.len == 0 || !(is_letter(text[0]) || text[0] == '_'))
        return (struct step_address){ .offset = number_in(p, span, 0, UINT16_MAX, "an address") };

    struct step_address address = { .name = span };
    for (uint32_t len = 1; len < address.name.len; len++) {
        uint32_t skipped = len + (text[len] == '+');
        struct span offset = { span.source, span.start + skipped, span.len - skipped };
        if (skipped > len || word_minus(offset) > 0) {
            address.name.len = len;
            address.offset = number_in(p, offset, -UINT16_MAX, UINT16_MAX, "an offset");
        }
    }
    return address;
}

/* memory = ["byte" | "word"] address */
static void parse_memory(struct script_parser *p, struct script_step *step)
{
    step->width = accept(p, "byte") ? 1 : accept(p, "word") ? 2 : 0;
    step->address = parse_address(p);
}

static void parse_values(struct script_parser *p, struct script_step *step)
{
    bool may_be_word = step->width == 2 || (step->width == 0 && step->address.name.len > 0);
    long top = may_be_word ? UINT16_MAX : UINT8_MAX;
    struct step_value *values =
        arena_alloc(&p->tool->arena, (p->rest.len / 2 + 2) * sizeof *values);
    do {
        struct span span = advance(p).span;
        values[step->value_count++] =
            (struct step_value){ number_in(p, span, -(top + 1) / 2, top, "a value"), span };
    } while (!p->failed && p->word.kind != WORD_END && !at(p, "within"));
    step->values = values;
}

/* joystick = port direction {"+" direction} */
static void parse_joystick(struct script_parser *p, struct script_step *step)
{
    step->argument = advance(p).span;
    step->port = number_in(p, step->argument, 0, JOYSTICK_COUNT - 1, "a port");
    struct span rest = advance(p).span;
    do {
        step->directions |= 1U << choice_in(p, word_part(&rest, '+'), direction_names);
    } while (rest.len > 0);
}

static void parse_keys(struct script_parser *p, struct script_step *step)
{
    struct script_word word = advance(p);
    if (word.kind != WORD_BARE)
        expected(p, word.span, "a key such as A, ENTER or SHIFT+1");
    step->argument = word.span;
}

/* "load" [file] */
static void parse_load(struct script_parser *p, struct script_step *step)
{
    if (p->word.kind != WORD_END)
        parse_value(p, step, true);
    p->loaded = true;
}

/* "set" ("timeout" time | name value) */
static void parse_set(struct script_parser *p, struct script_step *step)
{
    if (accept(p, "timeout")) {
        step->kind = STEP_TIMEOUT;
        step->time = parse_time(p);
        return;
    }
    struct span name = advance(p).span;
    int setting = choice_find(setting_names, span_text(name), name.len);
    if (setting < 0) {
        const char *names = choice_list(&p->tool->arena, setting_names);
        expected(p, name, arena_printf(&p->tool->arena, "timeout, %s", names));
        return;
    }
    step->setting = (enum setting)setting;
    parse_value(p, step, setting_is_path(step->setting));
    const char *problem = setting_problem(&p->tool->arena, step->setting, step->value);
    if (problem != NULL)
        expected(p, step->argument, problem);
}

/* "type" string */
static void parse_type(struct script_parser *p, struct script_step *step)
{
    step->argument = parse_string(p);
}

/* "press" keys ["for" time] */
static void parse_press(struct script_parser *p, struct script_step *step)
{
    parse_keys(p, step);
    if (accept(p, "for"))
        step->time = parse_time(p);
}

/* "joy" joystick ["for" time] */
static void parse_joy(struct script_parser *p, struct script_step *step)
{
    parse_joystick(p, step);
    if (accept(p, "for"))
        step->time = parse_time(p);
}

/* ("hold" | "release") ("joy" joystick | keys) */
static void parse_input(struct script_parser *p, struct script_step *step)
{
    if (accept(p, "joy"))
        parse_joystick(p, step);
    else
        parse_keys(p, step);
}

/* "run" time */
static void parse_run(struct script_parser *p, struct script_step *step)
{
    step->time = parse_time(p);
}

/* "poke" memory value... */
static void parse_poke(struct script_parser *p, struct script_step *step)
{
    parse_memory(p, step);
    parse_values(p, step);
}

static void parse_file(struct script_parser *p, struct script_step *step)
{
    parse_value(p, step, true);
}

/* "record" ("off" | file) */
static void parse_record(struct script_parser *p, struct script_step *step)
{
    if (accept(p, "off"))
        return;
    parse_file(p, step);
    if (!recorder_takes(step->value))
        expected(p, step->argument, "a name that ends in .gif or .wav, or 'off'");
}

/* string ["at" row "," column] */
static void parse_expect_text(struct script_parser *p, struct script_step *step)
{
    step->argument = parse_string(p);
    if (!accept(p, "at"))
        return;
    struct span rest = advance(p).span;
    bool spaced = rest.len > 0 && span_text(rest)[rest.len - 1] == ',';
    rest.len -= spaced;
    step->row = number_in(p, word_part(&rest, ','), 0, SCREEN_MAX_ROWS - 1, "a row");
    if (spaced && rest.len == 0)
        rest = advance(p).span;
    step->column = number_in(p, rest, 0, SCREEN_MAX_COLUMNS - 1, "a comma and a column");
}

/* memory comparison value... */
static void parse_expect_memory(struct script_parser *p, struct script_step *step)
{
    parse_memory(p, step);
    step->comparison = (enum comparison)choice_in(p, advance(p).span, comparison_names);
    parse_values(p, step);
}

/* [code] ["at" line] */
static void parse_expect_stop(struct script_parser *p, struct script_step *step)
{
    if (p->word.kind == WORD_BARE && !at(p, "at") && !at(p, "within")) {
        step->argument = advance(p).span;
        if (step->argument.len > 1)
            number_in(p, step->argument, 0, UINT8_MAX, "a report's letter, or a number");
    }
    if (accept(p, "at"))
        step->line = number_in(p, advance(p).span, 0, UINT16_MAX, "a line number");
}

/* "expect" ["no"] subject ["within" time] */
static void parse_expect(struct script_parser *p, struct script_step *step)
{
    /* In the order of enum script_step_kind. */
    static const char *const subjects[] = {
        "text", "mem", "input", "sound", "stop", "screen", NULL
    };
    struct span no = p->word.span;
    step->negated = accept(p, "no");
    step->kind = STEP_EXPECT_TEXT + choice_in(p, advance(p).span, subjects);
    if (step->negated && step->kind != STEP_EXPECT_TEXT && step->kind != STEP_EXPECT_SOUND)
        FAIL(p, no, "only text and sound can follow 'no'");

    if (step->kind == STEP_EXPECT_TEXT)
        parse_expect_text(p, step);
    else if (step->kind == STEP_EXPECT_MEMORY)
        parse_expect_memory(p, step);
    else if (step->kind == STEP_EXPECT_STOP)
        parse_expect_stop(p, step);
    else if (step->kind == STEP_EXPECT_SCREEN)
        parse_file(p, step);
    if (accept(p, "within"))
        step->time = parse_time(p);
}

static const struct script_command {
    const char *name;
    enum script_step_kind kind;
    void (*parse)(struct script_parser *p, struct script_step *step);
} commands[] = {
    { "load", STEP_LOAD, parse_load },
    { "set", STEP_SET, parse_set },
    { "type", STEP_TYPE, parse_type },
    { "press", STEP_PRESS, parse_press },
    { "joy", STEP_PRESS, parse_joy },
    { "hold", STEP_HOLD, parse_input },
    { "release", STEP_RELEASE, parse_input },
    { "run", STEP_RUN, parse_run },
    { "expect", STEP_EXPECT_TEXT, parse_expect },
    { "poke", STEP_POKE, parse_poke },
    { "save", STEP_SAVE, parse_file },
    { "record", STEP_RECORD, parse_record },
};

static const struct script_command *parse_command(struct script_parser *p)
{
    struct span name = advance(p).span;
    const char *near = NULL;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *known = commands[i].name;
        if (span_is(name, known))
            return &commands[i];
        if (edit_distance(span_text(name), name.len, known, strlen(known)) < 2)
            near = known;
    }
    if (near != NULL)
        FAIL(p, name, "unknown command '%.*s'; did you mean '%s'?", SPAN_ARGUMENTS(name), near);
    FAIL(p, name, "unknown command '%.*s'", SPAN_ARGUMENTS(name));
    return NULL;
}

static void parse_row(struct script_parser *p, struct span row, struct script *script)
{
    p->rest = row;
    p->word.kind = WORD_END;
    p->failed = false;
    advance(p);
    if (p->word.kind == WORD_END)
        return;

    struct script_step step = {
        .span = p->word.span, .row = -1, .column = -1, .line = -1, .port = -1
    };
    const struct script_command *command = parse_command(p);
    if (command == NULL)
        return;
    step.kind = command->kind;
    command->parse(p, &step);
    step.span.len = p->end - step.span.start;
    if (p->word.kind != WORD_END)
        expected(p, p->word.span, "the end of the line");
    if (!p->loaded && step.kind != STEP_SET && step.kind != STEP_TIMEOUT) {
        FAIL(p, step.span, "there is no machine yet; put 'load' before this line");
        p->loaded = true;
    }
    if (!p->failed)
        VEC_PUSH(&script->steps, step);
}

/* A setting acts on the next `load`; without one it would do nothing, in silence. */
static void check_settings_are_used(const struct script *script, struct diag *diag)
{
    size_t first = script->steps.count;
    while (first > 0 && script->steps.items[first - 1].kind != STEP_LOAD)
        first--;
    for (size_t i = first; i < script->steps.count; i++) {
        const struct script_step *step = &script->steps.items[i];
        if (step->kind == STEP_SET)
            diag_fail(diag, STATUS_USAGE, step->span, "'set %s' must come before 'load'",
                      setting_names[step->setting]);
    }
}

bool script_parse(struct script *script, struct tool *tool, const struct source *source)
{
    struct script_parser p = { .tool = tool, .path = source->name };
    unsigned errors = tool->diag.errors;
    *script = (struct script){ .path = source->name };
    for (uint32_t row = 1; row <= source->row_count; row++)
        parse_row(&p, source_row(source, row), script);
    if (tool->diag.errors == errors && !p.loaded)
        diag_file_error(&tool->diag, STATUS_USAGE, source->name,
                        "the script tests nothing: it has no 'load'");
    if (tool->diag.errors == errors)
        check_settings_are_used(script, &tool->diag);
    return tool->diag.errors == errors;
}

bool script_read(struct script *script, struct tool *tool, const char *path)
{
    *script = (struct script){ 0 };
    const struct source *source = tool_read_text(tool, path);
    if (source == NULL)
        tool->diag.status = MAX(tool->diag.status, STATUS_USAGE);
    return source != NULL && script_parse(script, tool, source);
}

void script_free(struct script *script)
{
    VEC_FREE(&script->steps);
}
