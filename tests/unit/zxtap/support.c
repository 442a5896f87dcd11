#include "tests/unit/zxtap/support.h"

#include <stdio.h>
#include <string.h>

#include "zxtap/intake/load.h"
#include "zxtap/proof/proofread.h"

struct built build_text(const char *listing, int machine)
{
    struct built built = { 0 };
    struct tool tool = { .diag = { .program = "zxtap", .log = &built.messages } };
    /* These lines are not whole programs, so the proofreader would have much to say. */
    static const char *const doubts[] = { SPECTRUM_PROOF_WARNINGS };
    for (size_t i = 0; i < COUNT_OF(doubts); i++)
        VEC_PUSH(&tool.diag.silenced, doubts[i]);
    struct listing_options options = DEFAULT_LISTING_OPTIONS;
    options.machine = machine;
    struct programs programs = { 0 };
    built.ok = listing_load(&tool, source_new(&tool.arena, "t.bas", listing, strlen(listing)),
                            &(struct intake_options){ 0 }, &options, &programs, NULL);
    if (built.ok) {
        built.header = programs.items[0].header;
        buf_add(&built.bytes, programs.items[0].bytes.data, programs.items[0].bytes.len);
    }
    programs_free(&programs);
    tool_finish(&tool);
    buf_str(&built.messages);
    return built;
}

void built_free(struct built *built)
{
    buf_free(&built->bytes);
    buf_free(&built->messages);
}

const char *hex_of(struct bytes bytes)
{
    static char text[1024];
    assert_true(2 * bytes.len < sizeof text);
    text[0] = '\0';
    for (size_t i = 0; i < bytes.len; i++)
        snprintf(text + 2 * i, 3, "%02x", bytes.data[i]);
    return text;
}

char *next_field(char **table)
{
    char *field = *table;
    if (*field == '\0')
        return NULL;
    *table += strcspn(field, "\t\n");
    if (**table != '\0')
        *(*table)++ = '\0';
    return field;
}
