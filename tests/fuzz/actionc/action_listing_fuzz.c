/* A digit that picks the flags, then ACTION!. What follows a form feed is the file `A`. */
#include "actionc/front/parse.h"
#include "common/media/xex.h"
#include "common/text/intake.h"
#include "tests/fuzz/support/listing.h"

/* Most inputs have errors, and the tool would parse each many times in search of a cure. */
#define ONE_BAD_INPUT_IN 32

static bool parses(void)
{
    struct tool tool;
    start_quietly(&tool, "parse");
    const struct source *source = intake_read(&tool, "listing");
    if (source != NULL) {
        struct report report = { .diag = &tool.diag };
        struct program program = { 0 };
        struct text text = { 0 };
        text_add_span(&text, (struct span){ source, 0, source->len });
        parse_program(&tool, &report, &text, "listing", (struct arguments){ 0 }, &program);
        program_free(&program);
        report_free(&report);
        text_free(&text);
    }
    return tool_finish(&tool) == STATUS_OK;
}

void fuzz(struct bytes input)
{
    static const char *const flags[] = { "-O", "--strict", "--listing code --stats stats",
                                         "--article", "-O --listing code" };
    unsigned choice = take_choice(&input, COUNT_OF(flags));
    bool persist = input.len % ONE_BAD_INPUT_IN == 0;
    files_put("listing", take_part(&input));
    files_put("A", input);
    if (!(persist || parses()) || !build_listing_file("actionc", flags[choice]))
        return;
    struct tool tool;
    struct xex xex = { 0 };
    start_quietly(&tool, "xex");
    require(xex_read(&xex, files_get("out"), "out", &tool.diag) && tool.diag.warnings == 0,
            "the output is a sound executable");
    xex_free(&xex);
    tool_finish(&tool);
}
