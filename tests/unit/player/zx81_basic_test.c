/* Our ZX81 firmware beside the answers and times that were measured on the original. */
#include "tests/unit/support/unit.h"

#include "common/zx81/memory.h"
#include "player/machine/machine.h"
#include "zx80tok/zx80tok.h"

static struct machine *start(const char *format, const char *text, unsigned ram_kb)
{
    struct buf listing = { 0 };
    size_t place = strcspn(format, "@");
    buf_printf(&listing, "%.*s%s%s", (int)place, format, text, format + place + 1);
    struct zx80tok_options options = zx80tok_defaults;
    options.machine = ZX80TOK_ZX81;
    struct build_result result;
    if (!zx80tok_build(&(struct build_request){ "test", buf_bytes(&listing), .wrap = "none" },
                       &options, &(struct file_reader){ 0 }, &result))
        fail_msg("%s does not build", text);
    struct machine_setup setup = { .ram_kb = ram_kb,
                                   .seed = 1,
                                   .media = { "test", buf_bytes(&result.media) } };
    struct machine *machine = zx81_family.start(&setup, &(struct diag){ 0 });
    assert_non_null(machine);
    build_result_free(&result);
    buf_free(&listing);
    return machine;
}

static void run_to_end(struct machine *machine, struct frame_output output)
{
    while (!activity_is_over(machine_status(machine).activity))
        machine_step(machine, &output);
}

/* Calls `check` with what stands before the first tab of each row but the heading, and after it. */
static void for_each_row(const char *path, void (*check)(const char *text, const char *wanted))
{
    struct buf table = { 0 };
    unsigned count = 0;
    read_measured(path, &table);
    buf_str(&table);
    for (char *row = strtok((char *)table.data, "\n"); row != NULL; row = strtok(NULL, "\n")) {
        char *tab = strchr(row, '\t');
        assert_non_null(tab);
        *tab = '\0';
        if (count++ > 0)
            check(row, tab + 1);
    }
    buf_free(&table);
    assert_true(count > 1);
}

static void check_printed(const char *expression, const char *wanted)
{
    struct buf printed = { 0 };
    struct buf answer = { 0 };
    struct machine *machine = start("1 FAST\n2 PRINT @;\n", expression, 2);
    run_to_end(machine, (struct frame_output){ .printed = &printed });
    struct machine_status status = machine_status(machine);
    if (status.activity == ACTIVITY_ENDED)
        zx81_family.charset->write(printed.data, printed.len, &answer);
    else
        buf_printf(&answer, "error %s", status.code);
    if (strcmp(buf_str(&answer), wanted) != 0)
        fail_msg("%s gives %s, not %s", expression, buf_str(&answer), wanted);
    buf_free(&printed);
    buf_free(&answer);
    free(machine);
}

static void every_measured_expression_has_the_roms_answer(void **state)
{
    (void)state;
    for_each_row("zx81/expressions.tsv", check_printed);
}

static void check_bytes(const char *expression, const char *wanted)
{
    struct buf answer = { 0 };
    struct machine *machine = start("1 FAST\n2 LET A=@\n", expression, 2);
    run_to_end(machine, (struct frame_output){ 0 });
    unsigned variable = machine_peek_word(machine, ZX81_VARS);
    for (unsigned i = 1; i <= 5; i++)
        buf_printf(&answer, i > 1 ? " %02X" : "%02X", zx81_family.peek(machine, variable + i));
    if (strcmp(buf_str(&answer), wanted) != 0)
        fail_msg("%s is %s, not %s", expression, buf_str(&answer), wanted);
    buf_free(&answer);
    free(machine);
}

static void functions_agree_to_the_last_bit(void **state)
{
    (void)state;
    for_each_row("zx81/functions.tsv", check_bytes);
}

struct stopwatch {
    struct tracer tracer; /* first, so that the two pointers are one */
    uint64_t start, end;
};

static void note_time(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    struct stopwatch *watch = (struct stopwatch *)tracer;
    *(TRACED_LINE(place) == 99 ? &watch->end : &watch->start) = cycles;
}

static void check_time(const char *statement, const char *wanted)
{
    static const unsigned sizes[] = { 16, 2 };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct stopwatch watch = { .tracer.step = note_time };
        struct machine *machine = start("5 FAST\n10 LET A=1\n20 LET B=7.5\n30 LET HIGH=0\n"
                                        "40 LET A$=\"ABCD\"\n50 DIM C(3,3)\n90 @\n99 STOP\n",
                                        statement, sizes[i]);
        run_to_end(machine, (struct frame_output){ .tracer = &watch.tracer });
        char *rest;
        long original = strtol(wanted, &rest, 10);
        long ours = (long)(watch.end - watch.start);
        if (labs(ours - original) * 20 > original)
            fail_msg("%s takes %ld T-states in %uK, not %ld", statement, ours, sizes[i], original);
        wanted = rest;
        free(machine);
    }
}

static void statements_take_the_roms_time_within_5_percent(void **state)
{
    (void)state;
    for_each_row("zx81/times.tsv", check_time);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_measured_expression_has_the_roms_answer),
        cmocka_unit_test(functions_agree_to_the_last_bit),
        cmocka_unit_test(statements_take_the_roms_time_within_5_percent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
