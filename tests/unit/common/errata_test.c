#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/host/diag_printer.h"
#include "common/text/intake.h"

static const char listing[] = "10 LET A=1\n20 PRINT “A”;A\n30 GO TO 10\n";

/* The corrected listing, or the diagnostics if there are any. */
static void apply(const char *errata, bool numbered, struct buf *result)
{
    struct arena arena = { 0 };
    struct diag diag = DIAG_PRINTED(.log = result);
    struct text text = text_of_source(source_new(&arena, "l", listing, strlen(listing)));
    errata_apply(source_new(&arena, "e", errata, strlen(errata)),
                 &(struct language){ .layout = numbered ? LAYOUT_NUMBERED : LAYOUT_FREE }, &text,
                 &diag);
    if (diag.errors == 0)
        buf_add_str(result, text_chars(&text));
    text_free(&text);
    arena_free(&arena);
}

static void entries_change_the_listing_or_are_refused(void **state)
{
    static const struct {
        const char *errata, *start;
    } cases[] = {
        { "# why\nline 30\n- 10\n+ 20\n", "10 LET A=1\n20 PRINT “A”;A\n30 GO TO 20\n" },
        { "- \"A\"\n+ \"B\"", "10 LET A=1\n20 PRINT \"B\";A\n" },
        { "- ;A\n+\n", "10 LET A=1\n20 PRINT “A”\n" },
        { "- =1 \n+ =2 \n- =2\n+ =3", "10 LET A=3\n" },
        { "- 1\n- 20\n+ 1\n+ 25\n", "10 LET A=1\n25 PRINT" },
        { "+ 15 STOP\n\n+ 5 CLS\n", "5 CLS\n10 LET A=1\n15 STOP\n20 " },
        { "+ 20 STOP\n+ 40 RUN", "10 LET A=1\n20 STOP\n30 GO TO 10\n40 RUN\n" },
        { "+ 10\n\n20\n", "30 GO TO 10\n" },
        { "- 10\n+ 11\n", "e:1:3: error: this text is in the listing more than once" },
        { "line 10\n- B\n+ C\n", "e:2:3: error: this text is not in line 10" },
        { "- \uFFFD;\n+ x\n", "e:1:3: error: this text is not in the listing" },
        { "line 11\n- A\n+ C\n", "e:1:1: error: the listing has no line 11" },
        { "- LET\n", "e:1:3: error: this entry has no '+' row" },
        { "+ STOP\n", "e:1:3: error: a '+' row with no '-' row must be a whole line" },
        { "+ 99\n", "e:1:3: error: there is no line 99 to delete" },
        { "line 10\n+ 20 STOP\n", "e:2:3: error: this is not line 10" },
        { "change it\n", "e:1:1: error: expected '- OLD TEXT'" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf result = { 0 };
        apply(cases[i].errata, true, &result);
        if (strncmp(buf_str(&result), cases[i].start, strlen(cases[i].start)) != 0)
            fail_msg("'%s' gave: %s", cases[i].errata, buf_str(&result));
        buf_free(&result);
    }
}

static void line_numbers_mean_nothing_in_a_free_language(void **state)
{
    (void)state;
    struct buf result = { 0 };
    apply("line 10\n- A\n+ B\n", false, &result);
    assert_non_null(strstr(buf_str(&result), "e:1:1: error: this listing has no line numbers"));
    buf_free(&result);
}

static void each_byte_keeps_its_place(void **state)
{
    static const char errata[] = "line 20\n- PRINT\n+ LPRINT\n";
    (void)state;
    struct arena arena = { 0 };
    struct diag diag = { 0 };
    struct text text = text_of_source(source_new(&arena, "l", listing, strlen(listing)));
    errata_apply(source_new(&arena, "e", errata, strlen(errata)),
                 &(struct language){ .layout = LAYOUT_NUMBERED }, &text, &diag);

    const char *chars = text_chars(&text);
    struct span added = text_span(&text, (size_t)(strstr(chars, "LPRINT") - chars), 6);
    struct span kept = text_span(&text, (size_t)(strstr(chars, ";A") - chars), 1);
    assert_string_equal(added.source->name, "e");
    assert_int_equal(span_position(added).row, 3);
    assert_string_equal(kept.source->name, "l");
    assert_int_equal(span_position(kept).column, 13);
    text_free(&text);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_change_the_listing_or_are_refused),
        cmocka_unit_test(line_numbers_mean_nothing_in_a_free_language),
        cmocka_unit_test(each_byte_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
