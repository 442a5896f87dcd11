/* A digit that picks the options, then an Atari BASIC listing, with or without line codes. */
#include "ataritok/ataritok.h"
#include "tests/fuzz/support/listing.h"

static bool entry(const struct build_request *request, const void *options,
                  struct build_result *result)
{
    return ataritok_build(request, options, &memory_reader, result);
}

void fuzz(struct bytes input)
{
    enum {
        PLAIN,
        ARTICLE,
        KEEPING_REFUSED,
        WITHOUT_CODES,
        CHOICES
    };
    unsigned choice = take_choice(&input, CHOICES);
    struct ataritok_options options = { choice == WITHOUT_CODES ? CODES_NONE : CODES_UNSTATED,
                                        choice == KEEPING_REFUSED };
    if (!build_and_proofread(
            entry, &options,
            (struct build_request){ "listing", input, .article = choice == ARTICLE }))
        return;

    /* Made-up bytes may be another dialect's, or lines that --list mends. */
    struct bytes built = files_get("out");
    struct buf listed = { 0 };
    bool has_directive = input.len > 0 && memchr(input.data, '!', input.len) != NULL;
    struct ataritok_list_options form = { (int)(input.len % CODES_UNSTATED), false };
    require(
        has_directive ||
            (ataritok_list("out", built, &form, &listed, &(struct diag){ 0 }) &&
             build_to_file(entry, &ataritok_defaults,
                           (struct build_request){ "listed", .contents = buf_bytes(&listed) }) &&
             bytes_equal(built, files_get("out"))),
        "the program is rebuilt from its listing");
    buf_free(&listed);
}
