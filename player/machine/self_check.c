/*
 * A loader that finds a slip in its DATA says so and stops, which to the machine is a clean end:
 *
 *     10 FOR a=40000 TO 40003: READ b: POKE a,b: LET t=t+b: NEXT a
 *     20 READ c: IF t<>c THEN PRINT "Checksum error": STOP
 *
 * Either of two signs gives it away. The last words that it printed blame its data. Or, whatever it
 * said, it stopped because a sum of what it had READ was not the number expected.
 */

#include <string.h>

#include "player/machine/machine.h"

#define LAST_LINES 2

/* From the test of a sum to its STOP: enough for a message, a beep and a listing. */
#define LONGEST_WAY_TO_STOP 6

/* The words */

enum message_word {
    WORD_OTHER,
    WORD_FILLER,
    WORD_CHECKSUM,
    WORD_SUBJECT,
    WORD_ERROR,
    WORD_BAD,
    WORD_GOOD,
    WORD_NOT,
    WORD_CONDITION,
    WORD_KINDS,
};

static enum message_word kind_of(const char *word, size_t len)
{
    static const char *const lists[WORD_KINDS][14] = {
        [WORD_FILLER] = { "A", "AN", "AT", "EN", "IN", "IS", "ON", "THE", "YOUR", "NEAR" },
        [WORD_CHECKSUM] = { "CHECKSUM", "CHECKSUMS", "CHKSUM", "CRC" },
        [WORD_SUBJECT] = { "DATA", "DATAS", "LINE", "LINES", "TYPING", "LISTING", "LINEA", "LIGNE",
                           "ZEILE" },
        [WORD_ERROR] = { "ERROR", "ERRORS", "ERRO", "ERRORE", "ERREUR", "FEHLER" },
        [WORD_BAD] = { "BAD", "WRONG", "INCORRECT", "INVALID", "MISTAKE", "MISMATCH", "FAULT",
                       "FAIL", "FAILS", "FAILED", "FAILURE", "CHECK", "RECHECK" },
        [WORD_GOOD] = { "OK", "GOOD", "RIGHT", "CORRECT", "MATCH", "EQUAL", "VALID" },
        [WORD_NOT] = { "NO", "NOT", "T", "WITHOUT", "0" }, /* T is the end of "doesn't" */
        [WORD_CONDITION] = { "IF", "ANY" },
    };
    for (int kind = 0; kind < WORD_KINDS; kind++) {
        if (choice_find(lists[kind], word, len) >= 0)
            return (enum message_word)kind;
    }
    return is_digit(word[0]) ? WORD_FILLER : WORD_OTHER;
}

static bool is_blame(enum message_word kind)
{
    return kind == WORD_ERROR || kind == WORD_BAD;
}

/* "Error in line 40" and "bad checksum" do; "no data errors" and "standard error" do not. */
static bool blames_data(const char *line, bool has_stopped)
{
    unsigned counts[WORD_KINDS] = { 0 };
    unsigned words = 0;
    bool names_data = false;
    enum message_word last = WORD_OTHER;
    for (size_t len; *line != '\0'; line += MAX(len, 1)) {
        for (len = 0; is_alnum(line[len]);)
            len++;
        enum message_word kind = len > 0 ? kind_of(line, len) : WORD_FILLER;
        if (has_prefix(line, SIZE_MAX, "CHECK SUM") || has_prefix(line, SIZE_MAX, "CHECK-SUM")) {
            kind = WORD_CHECKSUM;
            len = strlen("CHECK SUM");
        }
        if (kind == WORD_FILLER)
            continue;
        names_data |=
            (is_blame(last) && kind == WORD_SUBJECT) || (last == WORD_SUBJECT && is_blame(kind));
        counts[kind]++;
        words++;
        last = kind;
    }
    bool blames = counts[WORD_ERROR] + counts[WORD_BAD] > 0;
    if (counts[WORD_CONDITION] > 0)
        return false;
    if (counts[WORD_NOT] > 0 || counts[WORD_GOOD] > 0)
        return counts[WORD_CHECKSUM] > 0 && counts[WORD_NOT] > 0 && counts[WORD_GOOD] > 0 &&
               !blames;
    return names_data || (blames && counts[WORD_CHECKSUM] > 0) ||
           (has_stopped && words == 1 && counts[WORD_ERROR] == 1);
}

static bool says_so(const struct machine *machine, bool has_stopped, char *why, size_t size)
{
    const struct last_words *words = &machine->last_words;
    const struct charset *charset = machine->family->charset;
    struct buf line = { 0 };
    bool found = false;
    for (size_t end = words->count, lines = 0; end > 0 && lines < LAST_LINES && !found; end--) {
        size_t start = end;
        while (start > 0 && words->codes[start - 1] != charset->newline)
            start--;
        line.len = 0;
        charset->write(words->codes + start, end - start, &line);
        const char *text = buf_str(&line);
        text += strspn(text, " ");
        lines += *text != '\0';
        found = blames_data(text, has_stopped);
        if (found)
            snprintf(why, size, "its own check failed, and it says \"%.80s\"", text);
        end = MAX(start, 1);
    }
    buf_free(&line);
    return found;
}

/* The sum */

static size_t name_length(const char *text)
{
    return *text >= 'a' && *text <= 'z' ? strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789") : 0;
}

static bool has_name(const char *text, const char *name, size_t len)
{
    for (; *text != '\0'; text += MAX(name_length(text), 1)) {
        if (name_length(text) == len && strncmp(text, name, len) == 0)
            return true;
    }
    return false;
}

static bool takes_data(const struct loaded_program *program, const char *expression)
{
    for (size_t i = 0; i < program->statements.count; i++) {
        const struct loaded_statement *read = &program->statements.items[i];
        const char *text = statement_is(read, "READ") ? read->text : "";
        if (*text != '\0' && strstr(expression, " PEEK") != NULL) /* of what it has just stored */
            return true;
        for (; *text != '\0'; text += MAX(name_length(text), 1)) {
            if (name_length(text) > 0 && has_name(expression, text, name_length(text)))
                return true;
        }
    }
    return false;
}

/* Whether the condition names a `t` for which the program has LET t=t+b, where it READs b. */
static bool tests_sum(const struct loaded_program *program, const char *condition)
{
    for (size_t i = 0; i < program->statements.count; i++) {
        const struct loaded_statement *let = &program->statements.items[i];
        const char *name = statement_is(let, "LET") ? strpbrk(let->text, " ") : NULL;
        size_t len = name != NULL ? name_length(++name) : 0;
        if (len > 0 && name[len] == '=' && has_name(condition, name, len) &&
            has_name(name + len, name, len) && takes_data(program, name + len))
            return true;
    }
    return false;
}

static bool tests_for(const struct loaded_program *program, const struct loaded_statement *test,
                      bool equal)
{
    bool is_equal = strpbrk(test->text, "<>") == NULL && strchr(test->text, '=') != NULL;
    return statement_is(test, "IF") && (equal ? is_equal : strstr(test->text, "<>") != NULL) &&
           tests_sum(program, test->text);
}

/* The line that it goes to, or -1. */
static long target_of(const struct loaded_statement *jump)
{
    return statement_is(jump, "GO TO") ? strtol(jump->text + strlen("GO TO"), NULL, 10) : -1;
}

/* Whether the only way to the line that starts at `first` is IF sum<>expected THEN GO TO. */
static bool is_jumped_to_on_sum(const struct loaded_program *program,
                                const struct loaded_statement *first)
{
    const struct loaded_statement *all = program->statements.items;
    if (first == all || !(statement_is(first - 1, "STOP") || statement_is(first - 1, "DATA") ||
                          statement_is(first - 1, "RETURN") || target_of(first - 1) >= 0))
        return false;
    size_t on_sum = 0;
    for (size_t i = 1; i < program->statements.count; i++) {
        if (target_of(&all[i]) != TRACED_LINE(first->place))
            continue;
        if (!tests_for(program, &all[i - 1], false))
            return false;
        on_sum++;
    }
    return on_sum > 0;
}

/* STOP comes after THEN if the sum differs, or is what a GO TO passes over if it is equal. */
static bool stops_on_sum(const struct loaded_program *program, const struct machine_status *status)
{
    const struct loaded_statement *stop =
        program_find(program, TRACE_STATEMENT(status->line, (uint32_t)MAX(status->statement, 1)));
    if (stop == NULL)
        return false;
    size_t before = (size_t)(stop - program->statements.items);
    const struct loaded_statement *first = program_find(program, TRACE_STATEMENT(status->line, 1));
    if (first != NULL && first != stop && statement_is(first, "PRINT") &&
        is_jumped_to_on_sum(program, first))
        return true;
    long target = -1;
    for (size_t back = 1; back <= MIN(before, LONGEST_WAY_TO_STOP); back++) {
        const struct loaded_statement *test = stop - back;
        target = MAX(target, target_of(test));
        if (statement_is(test, "IF") && TRACED_LINE(test->place) == status->line)
            return tests_for(program, test, false);
        if (statement_is(test, "IF"))
            return target > status->line && tests_for(program, test, true);
    }
    return false;
}

bool self_check_failed(const struct machine *machine, const struct machine_status *status,
                       char *why, size_t size)
{
    struct loaded_program program = loaded_program_read(machine);
    bool has_stopped = status->line >= 0 && status_is_among(status, machine->family->reports.stop);
    bool was_answered = machine->last_words.was_answered;
    /* With no DATA of its own, what a program refuses is its answers. That is no fault. */
    bool found = (!was_answered || program_uses(&program, "READ")) &&
                 says_so(machine, has_stopped && !was_answered, why, size);
    if (!found && has_stopped && stops_on_sum(&program, status)) {
        snprintf(why, size, "its own check failed: the DATA do not add up to the expected sum");
        found = true;
    }
    loaded_program_free(&program);
    return found;
}

static void keep(struct last_words *words, const uint8_t *codes, size_t count)
{
    size_t added = MIN(count, sizeof words->codes);
    size_t kept = MIN(words->count, sizeof words->codes - added);
    memmove(words->codes, words->codes + words->count - kept, kept);
    memcpy(words->codes + kept, codes + count - added, added);
    words->count = (uint8_t)(kept + added);
}

void self_check_listen(struct machine *machine, const struct machine_status *status,
                       const struct buf *printed, size_t start)
{
    struct last_words *words = &machine->last_words;
    bool has_printed = printed->len > start;
    /* A typed command has started something else. */
    if (words->is_judged && (has_printed || !activity_is_over(status->activity)))
        *words = (struct last_words){ 0 };
    if (has_printed)
        keep(words, printed->data + start, printed->len - start);
    words->was_answered |= status->activity == ACTIVITY_WANTS_LINE;
    if (words->is_judged || !activity_is_over(status->activity))
        return;
    words->is_judged = true;
    if (status->activity == ACTIVITY_ENDED)
        self_check_failed(machine, status, words->complaint, sizeof words->complaint);
}
