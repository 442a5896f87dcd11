#include "tests/unit/actionc/rig.h"

#include <string.h>

#include "actionc/base/places.h"
#include "actionc/compile.h"
#include "common/proof/warnings.h"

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
    struct tool tool = { .diag = { .program = "actionc", .log = &log } };
    VEC_PUSH(&tool.diag.silenced, W_UNSET_VARIABLE); /* the cases declare, and then only read */
    struct compile_options options = { .strict = strict, .origin = DEFAULT_ORIGIN };
    struct compiled compiled = { 0 };
    options.with_listing = true;
    const struct source *source = source_new(&tool.arena, FILE_NAME, text, strlen(text));
    bool compiles = compile(&tool, source, &options, &compiled);
    for (const char *row = buf_str(&log); *row != '\0'; row += strcspn(row, "\n") + 1) {
        size_t name = strlen(FILE_NAME ":");
        if (strncmp(row, FILE_NAME ":", name) == 0 && !is_guess(row))
            buf_add(out, row + name, strcspn(row, "\n") + 1 - name);
    }
    compiled_free(&compiled);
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
