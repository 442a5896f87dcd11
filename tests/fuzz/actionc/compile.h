/* What the two targets that compile ACTION! share. */
#ifndef TESTS_FUZZ_ACTIONC_COMPILE_H
#define TESTS_FUZZ_ACTIONC_COMPILE_H

#include "actionc/front/parse.h"
#include "common/media/xex.h"
#include "common/text/intake.h"
#include "tests/fuzz/support/fuzz.h"

/* Most inputs have errors, and the tool would parse each many times in search of a cure. */
static inline bool listing_parses(void)
{
    struct tool tool;
    start_quietly(&tool, "parse");
    const struct source *source = tool_read_text(&tool, "listing");
    if (source != NULL) {
        struct report report = { .diag = &tool.diag };
        struct program program = { 0 };
        struct text text = { 0 };
        text_add_span(&text, (struct span){ source, 0, source->len });
        struct build build = tool_as_build(&tool);
        parse_program(&build, &report, &text, "listing", (struct arguments){ 0 }, &program);
        program_free(&program);
        report_free(&report);
        text_free(&text);
    }
    return tool_finish(&tool) == STATUS_OK;
}

static inline void require_sound_executable(void)
{
    struct tool tool;
    struct xex xex = { 0 };
    start_quietly(&tool, "xex");
    require(xex_read(&xex, files_get("out"), "out", &tool.diag) && tool.diag.warnings == 0,
            "the output is a sound executable");
    xex_free(&xex);
    tool_finish(&tool);
}

#endif
