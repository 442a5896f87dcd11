#include "tests/unit/actionc/rig.h"

#include <string.h>

#include "actionc/actionc.h"
#include "common/host/tool.h"
#include "common/proof/proof.h"

#define FILE_NAME "t.act"

/* The proofreader's notes have tests of their own. */
static bool is_guess(const char *row)
{
    const char *may = strstr(row, "' may ");
    return may != NULL && may < row + strcspn(row, "\n");
}

bool compile_text(const char *text, bool strict, struct buf *out)
{
    struct buf log = { 0 };
    struct diag_printer printer = { "actionc", .log = &log };
    const char *silenced = W_UNSET_VARIABLE; /* the cases declare, and then only read */
    struct build_request request = { FILE_NAME, string_bytes(text),
                                     .silenced = { &silenced, 1, 1 } };
    struct buf listing = { 0 };
    struct actionc_options options = actionc_defaults;
    options.strict = strict;
    options.listing = &listing;
    struct tool tool;
    struct build_result result;
    tool_init(&tool, "actionc");
    bool compiles = actionc_build(&request, &options, &tool.reader, &result);
    for (size_t i = 0; i < result.diagnostics.count; i++)
        diag_print(&printer, &result.diagnostics.items[i]);
    for (const char *row = buf_str(&log); *row != '\0'; row += strcspn(row, "\n") + 1) {
        size_t name = strlen(FILE_NAME ":");
        if (strncmp(row, FILE_NAME ":", name) == 0 && !is_guess(row))
            buf_add(out, row + name, strcspn(row, "\n") + 1 - name);
    }
    build_result_free(&result);
    buf_free(&listing);
    tool_finish(&tool);
    buf_free(&log);
    return compiles;
}

void expect_each(const struct diagnosed *cases, size_t count)
{
    struct buf got = { 0 };
    for (size_t i = 0; i < count; i++) {
        got.len = 0;
        compile_text(cases[i].text, false, &got);
        if (strcmp(buf_str(&got), cases[i].diagnostics) != 0)
            fail_msg("%s\ngave:\n%snot:\n%s", cases[i].text, buf_str(&got), cases[i].diagnostics);
    }
    buf_free(&got);
}
