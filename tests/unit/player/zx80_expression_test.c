#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/charset/zx80.h"
#include "common/zx80/image.h"
#include "player/machine/machine.h"

static void add_expression(const char *text, struct buf *file)
{
    static const uint8_t words[] = { ZX80_POWER, ZX80_NOT, ZX80_AND, ZX80_OR };
    while (*text != '\0') {
        unsigned code = zx80_typed_code((unsigned)zx80_glyph((uint8_t)*text));
        size_t len = 1;
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            const char *word = zx80_token_text(words[i]);
            if (strncmp(text, word, strlen(word)) == 0) {
                code = words[i];
                len = strlen(word);
            }
        }
        buf_add_byte(file, code);
        text += len;
    }
}

/* Appends what PRINT gives, or "error" and the report. */
static void evaluate(const char *expression, struct buf *answer)
{
    struct buf file = { 0 };
    buf_fill(&file, 0, ZX80_SYSTEM_SIZE);
    buf_add_be16(&file, 1);
    buf_add_byte(&file, ZX80_PRINT);
    add_expression(expression, &file);
    buf_add(&file, (const uint8_t[]){ ZX80_NEWLINE, ZX80_VARIABLES_END }, 2);
    zx80_image_system(file.data, file.len - ZX80_SYSTEM_SIZE - 1, 1);

    struct diag diag = { 0 };
    struct buf printed = { 0 };
    struct machine_setup setup = { .seed = -1, .media = { "test", buf_bytes(&file) } };
    struct machine *machine = zx80_family.start(&setup, &diag);
    assert_non_null(machine);
    while (!activity_is_over(machine_status(machine).activity))
        machine_step(machine, &(struct frame_output){ .printed = &printed });
    struct machine_status status = machine_status(machine);
    if (status.activity == ACTIVITY_ENDED)
        zx80_charset.write(printed.data, printed.len - 1, answer);
    else
        buf_printf(answer, "error %s", status.code);
    free(machine);
    buf_free(&printed);
    buf_free(&file);
}

static void check(const char *expression, const char *wanted)
{
    struct buf answer = { 0 };
    evaluate(expression, &answer);
    if (strcmp(buf_str(&answer), wanted) != 0)
        fail_msg("%s gives %s, not %s", expression, buf_str(&answer), wanted);
    buf_free(&answer);
}

static void operators_have_the_machines_quirks(void **state)
{
    static const char *const cases[][2] = {
        { "12/2*3", "2" },         { "-2**2", "-4" },
        { "2**3**2", "64" },       { "1+NOT 0+5", "-5" },
        { "-7/2", "-3" },          { "0**0", "1" },
        { "2**-1", "error 6" },    { "-16384*2", "error 6" },
        { "32767+1", "error 6" },  { "ABS(-32767-1)", "-32768" },
        { "\"A B\"<\"A\"", "-1" }, { "STR$(-5)=\"-5\"", "0" },
        { "CODE(\"\")", "1" },     { "TL$(\"AB\")", "B" },
        { "RND(100)", "100" },     { "Q", "error 2" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check(cases[i][0], cases[i][1]);
}

static void every_measured_expression_has_the_roms_answer(void **state)
{
    (void)state;
    struct buf table = { 0 };
    unsigned count = 0;
    read_measured("zx80/expressions.tsv", &table);
    buf_str(&table);
    for (char *row = strtok((char *)table.data, "\n"); row != NULL; row = strtok(NULL, "\n")) {
        char *tab = strchr(row, '\t');
        assert_non_null(tab);
        *tab = '\0';
        check(row, tab + 1);
        count++;
    }
    buf_free(&table);
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_have_the_machines_quirks),
        cmocka_unit_test(every_measured_expression_has_the_roms_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
