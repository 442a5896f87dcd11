/* The listing layer by itself, with the rules of a BASIC that is neither of Sinclair's. */
#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/basic/listing.h"

static void log_message(void *context, const struct diagnostic *item)
{
    buf_printf(context, "[%u: %s]", span_position(item->span).row, item->message);
}

/* Gives the messages, the labels, and then the stored lines with their text as their bytes. */
static void describe(const char *chars, bool follows_zmakebas, bool numbers_lines, struct buf *out)
{
    const struct listing_rules rules = { 0,
                                         32767,
                                         65535,
                                         follows_zmakebas,
                                         .missing_advice = "M",
                                         .overflow_advice = "O",
                                         .range_advice = "R" };
    struct arena arena = { 0 };
    struct text text = text_of_source(source_new(&arena, "t", chars, strlen(chars)));
    struct diag diag = { log_message, .context = out };
    struct basic_listing listing = { &rules, &text, &diag, .numbers_lines = numbers_lines };
    listing_read(&listing, 0);
    listing_number(&listing, 100, 5);
    for (size_t i = 0; i < listing.rows.count; i++) {
        const struct listing_row *row = &listing.rows.items[i];
        if (row->kind == LISTING_DIRECTIVE ||
            (row->kind == LISTING_LINE && listing_check_number(&listing, row, false)))
            listing_store(&listing, row, row->body, row->end - row->body);
    }
    listing_sort(&listing);
    for (size_t i = 0; i < listing.labels.count; i++) {
        const struct line_label *label = &listing.labels.items[i];
        assert_int_equal(line_labels_find(&listing.labels, label->name, label->len)->len,
                         label->len);
        buf_printf(out, "@%.*s=%u|", (int)label->len, label->name, label->number);
    }
    for (size_t i = 0; i < listing.lines.count; i++) {
        const struct listing_line *line = &listing.lines.items[i];
        buf_printf(out, "%u%.*s|", line->number, (int)line->size, chars + line->at);
    }
    basic_listing_free(&listing);
    text_free(&text);
    arena_free(&arena);
}

#define ORDER "[3: line 10 comes after line 20; it is stored in its place by number]"

static void lines_end_up_as_typing_them_would_leave_them(void **state)
{
    static const struct {
        const char *text;
        bool follows_zmakebas, numbers_lines;
        const char *expected;
    } cases[] = {
        { "0 A\n# note\n\n32767 B", false, false, "0 A|32767 B|" },
        { "32768 A", false, false, "[1: line numbers run from 0 to 32767; R]32768 A|" },
        { "A", false, false, "[1: expected a line number; M]" },
        { "20 A\n#!x\n10 B\n@end:", false, false, ORDER "@end=25|10 B|20 A|20x|" },
        { "20 A\n#!x\n10 B\n@end", true, false, ORDER "@end=15|10 B|20 A|20x|" },
        { "10 A\n#!x\n10 B", false, false,
          "[3: line 10 is given again, and this replaces the earlier one]"
          "[1: the earlier one is here]10 B|10x|" },
        { "10 A\n10", false, false,
          "[2: line 10 is given again, and this deletes the earlier one]"
          "[1: the earlier one is here]" },
        { "10 A\n10", true, false, "[2: a number alone stores no line]10 A|" },
        { "A\n@b: # note\nB\n200\nC", false, true, "@b=105|100A|105B|205C|" },
        { "A\n200\nB\n300+1 C\nD", true, true, "100A|200B|300 C|301D|" },
        { "32767 A\nB\nC", false, true,
          "[2: this line would be numbered beyond 32767; O]32767 A|32768B|32768C|" },
        { "@a: 1 A\n@A: 2 B", true, false, "@A=2|@a=1|1 A|2 B|" },
        { "@a: 1 A\n@A: 2 B", false, false,
          "[2: the label '@A' is defined twice][1: it was defined here before]@a=1|@A=2|1 A|2 B|" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf found = { 0 };
        describe(cases[i].text, cases[i].follows_zmakebas, cases[i].numbers_lines, &found);
        if (strcmp(buf_str(&found), cases[i].expected) != 0)
            fail_msg("%s\ngives %s", cases[i].text, buf_str(&found));
        buf_free(&found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_end_up_as_typing_them_would_leave_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
