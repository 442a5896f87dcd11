/* What the targets for the two machines' listings share. */
#ifndef TESTS_FUZZ_ZX80TOK_LISTING_H
#define TESTS_FUZZ_ZX80TOK_LISTING_H

#include "tests/fuzz/support/listing.h"
#include "zx80tok/zx80tok.h"

static bool entry(const struct build_request *request, const void *options,
                  struct build_result *result)
{
    return zx80tok_build(request, options, &memory_reader, result);
}

/* Whatever builds must be listed, and rebuilt from that. */
static void build_and_list(enum zx80tok_machine machine, int notation, bool is_article,
                           struct bytes input)
{
    struct zx80tok_options options = zx80tok_defaults, plain = zx80tok_defaults;
    options.machine = plain.machine = (int)machine;
    options.notation = notation;
    if (!build_and_proofread(entry, &options,
                             (struct build_request){ "listing", input, .article = is_article }))
        return;

    struct bytes built = files_get("out");
    struct buf listed = { 0 };
    require(zx80tok_list(machine, "out", built, true, &listed, &(struct diag){ 0 }),
            "the output is listed");
    require(build_to_file(entry, &plain,
                          (struct build_request){ "listed", .contents = buf_bytes(&listed) }) &&
                bytes_equal(built, files_get("out")),
            "the program is rebuilt from its listing");
    buf_free(&listed);
}

#endif
