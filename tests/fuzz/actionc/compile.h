/* What the targets for ACTION! share. */
#ifndef TESTS_FUZZ_ACTIONC_COMPILE_H
#define TESTS_FUZZ_ACTIONC_COMPILE_H

#include "actionc/actionc.h"
#include "actionc/front/front.h"
#include "common/media/xex.h"
#include "tests/fuzz/support/listing.h"

static inline bool entry(const struct build_request *request, const void *options,
                         struct build_result *result)
{
    return actionc_build(request, options, &memory_reader, result);
}

/* Most inputs have errors, and a build would parse each many times in search of the slip. */
static inline bool parses(struct bytes listing)
{
    const struct build_request request = { "listing", .contents = listing };
    struct trial_parser trial = { request.name, .reader = &memory_reader };
    struct build_result result;
    struct build build = build_start(&request, &memory_reader, &result);
    const struct source *source = build_decode(&build);
    bool is_sound =
        source != NULL &&
        trial_parse(&trial, (struct bytes){ (const uint8_t *)source->text, source->len }) == 0;
    trial_free(&trial);
    build_result_free(&result);
    return is_sound;
}

static inline void compile(struct build_request request, struct actionc_options options,
                           bool with_reports)
{
    struct buf listing = { 0 }, stats = { 0 };
    struct diag diag = { 0 };
    struct xex xex = { 0 };
    options.listing = with_reports ? &listing : NULL;
    options.stats = with_reports ? &stats : NULL;
    if (build_and_proofread(entry, &options, request))
        require(xex_read(&xex, files_get("out"), "out", &diag) && diag.warnings == 0,
                "the output is a sound executable");
    xex_free(&xex);
    buf_free(&listing);
    buf_free(&stats);
}

#endif
