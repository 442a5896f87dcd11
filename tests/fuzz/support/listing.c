#include "tests/fuzz/support/listing.h"

#include "common/base/utf8.h"
#include "common/media/srcmap.h"

static bool read_from_memory(void *context, const char *path, struct bytes *contents,
                             struct diag *diag)
{
    (void)context;
    *contents = files_get(path);
    if (contents->data == NULL)
        diag_file_error(diag, STATUS_BAD_INPUT, path, "there is no such file");
    return contents->data != NULL;
}

const struct file_reader memory_reader = { .read = read_from_memory };

static void require_sound_map(struct build_result *result)
{
    struct buf text = { 0 };
    struct srcmap map = { 0 };
    srcmap_format(&result->map, buf_bytes(&result->media), &text);
    require(srcmap_parse(&map, "out.map", buf_bytes(&text), &result->arena, &result->diag) &&
                srcmap_describes(&map, buf_bytes(&result->media)),
            "the map describes the output");
    srcmap_free(&map);
    buf_free(&text);
}

bool build_to_file(builder_entry *entry, const void *options, struct build_request request)
{
    struct build_result result;
    struct diag_printer printer = { "build", .log = &transcript };
    bool has_media = entry(&request, options, &result);
    bool has_error = false;
    for (size_t i = 0; i < result.diagnostics.count; i++) {
        diag_print(&printer, &result.diagnostics.items[i]);
        has_error |= result.diagnostics.items[i].severity == SEVERITY_ERROR;
    }
    require(has_media == (!has_error && !request.clean), "a build gives either media or an error");
    require(has_media || result.media.len == 0, "a failure leaves no media");
    require(utf8_is_valid((const char *)result.clean.data, result.clean.len),
            "a clean listing is UTF-8");
    if (has_media)
        files_put("out", buf_bytes(&result.media));
    if (has_media && request.wants_map)
        require_sound_map(&result);
    if (result.errata.len > 0)
        files_put("suggested", buf_bytes(&result.errata));
    build_result_free(&result);
    return !has_error;
}

bool build_and_proofread(builder_entry *entry, const void *options, struct build_request request)
{
    struct build_request cleaning = request;
    cleaning.clean = true;
    request.wants_map = request.wants_errata = true;
    request.wants_sheet = request.contents.len % 64 == 1; /* a proof sheet is slow to draw */
    bool has_media = build_to_file(entry, options, request);

    /* Rows that are open to two readings stay an error, with the errata or without. */
    if (files_get("suggested").len > 0 && build_to_file(entry, options, cleaning)) {
        cleaning.errata = (struct strings){ (const char *[]){ "suggested" }, .count = 1 };
        require(build_to_file(entry, options, cleaning), "suggested errata apply");
    }
    return has_media;
}
