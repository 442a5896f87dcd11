/* A digit that picks the options, then a ZX80 listing. */
#include "tests/fuzz/support/listing.h"
#include "zx80tok/zx80tok.h"

static bool entry(const struct build_request *request, const void *options,
                  struct build_result *result)
{
    return zx80tok_build(request, options, &memory_reader, result);
}

void fuzz(struct bytes input)
{
    unsigned choice = take_choice(&input, 5);
    struct zx80tok_options options = zx80tok_defaults;
    options.notation = (int)choice % 3;
    if (!build_and_proofread(entry, &options,
                             (struct build_request){ "listing", input, .article = choice >= 3 }))
        return;

    struct bytes built = files_get("out");
    struct buf listed = { 0 };
    require(zx80tok_list(ZX80TOK_ZX80, "out", built, true, &listed, &(struct diag){ 0 }),
            "the output is listed");
    require(build_to_file(entry, &zx80tok_defaults,
                          (struct build_request){ "listed", .contents = buf_bytes(&listed) }) &&
                bytes_equal(built, files_get("out")),
            "the program is rebuilt from its listing");
    buf_free(&listed);
}
