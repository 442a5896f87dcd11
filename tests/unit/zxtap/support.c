#include "tests/unit/zxtap/support.h"

#include <stdio.h>
#include <string.h>

#include "common/host/diag_printer.h"
#include "zxtap/proof/proofread.h"

struct built build_text(const char *listing, int machine)
{
    struct built built = { 0 };
    /* These lines are not whole programs, so the proofreader would have much to say. */
    static const char *doubts[] = { SPECTRUM_PROOF_WARNINGS };
    struct build_request request = { "t.bas", string_bytes(listing),
                                     .silenced = { doubts, COUNT_OF(doubts), 0 } };
    struct zxtap_options options = zxtap_defaults;
    options.machine = machine;
    struct build_result result;
    struct tape tape = { 0 };
    built.ok = zxtap_build(&request, &options, NULL, &result);
    if (built.ok) {
        assert_true(tape_read(&tape, "t.tap", buf_bytes(&result.media), &result.diag));
        assert_true(tape_header_read(tape.blocks.items[0].data, &built.header));
        buf_add(&built.bytes, tape.blocks.items[1].data.data + 1, built.header.length);
    }
    for (size_t i = 0; i < result.diagnostics.count; i++)
        diag_print(&(struct diag_printer){ "zxtap", .log = &built.messages },
                   &result.diagnostics.items[i]);
    tape_free(&tape);
    build_result_free(&result);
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
