#include "zxtap/zxtap.h"

#include <string.h>

#include "zxtap/intake/load.h"
#include "zxtap/listing/notation.h"
#include "zxtap/proof/proofread.h"
#include "zxtap/tape/files.h"

const struct zxtap_options zxtap_defaults = {
    .machine = UNSET, .notation = UNSET, .first_line = UNSET, .step = UNSET
};

const char *const zxtap_warnings[] = {
    W_PACKED_KEYWORD,
    W_REPLACED_CHARACTER,
    W_UNCHECKED_LINE,
    W_LINE_ORDER,
    W_REPEATED_LINE,
    W_EMPTY_LINE,
    W_NOTATION,
    W_DAMAGED_TAPE,
    INTAKE_WARNINGS,
    SPECTRUM_PROOF_WARNINGS,
    NULL,
};

static bool has_more_files(const struct zxtap_options *options)
{
    return options->screen != NULL || options->code.count > 0 || options->data.count > 0;
}

/* Assemblers write tapes as readily as code, and one taken for code would load as garbage. */
static bool is_bare_code(struct build *build, const char *argument, struct bytes contents)
{
    bool is_tape = tape_is_certain(contents);
    if (is_tape)
        diag_usage(build->diag,
                   "--code %s: this is a tape, not bare code; --extract takes the code out of it",
                   argument);
    return !is_tape;
}

static void add_code(struct build *build, const char *argument, struct buf *tap)
{
    const char *at = strrchr(argument, '@');
    long address;
    struct tape_file file;
    if (at == NULL || at == argument || !parse_number(at + 1, strlen(at + 1), &address) ||
        address > UINT16_MAX)
        diag_usage(build->diag, "--code takes FILE@ADDRESS, with an address up to 65535, not '%s'",
                   argument);
    else if (tape_file_from_code_or_dump(
                 build, arena_copy(build->arena, argument, (size_t)(at - argument)), address,
                 &file) &&
             is_bare_code(build, argument, file.contents))
        tap_add_file(tap, &file);
}

static void add_more_files(struct build *build, const struct zxtap_options *options,
                           struct buf *tap)
{
    struct tape_file file;
    if (options->screen != NULL && tape_file_from_screen(build, options->screen, &file))
        tap_add_file(tap, &file);
    for (size_t i = 0; i < options->code.count; i++)
        add_code(build, options->code.items[i], tap);
    for (size_t i = 0; i < options->data.count; i++) {
        if (tape_file_from_array(build, options->data.items[i], &file))
            tap_add_file(tap, &file);
    }
}

bool zxtap_build(const struct build_request *request, const struct zxtap_options *options,
                 const struct file_reader *reader, struct build_result *result)
{
    struct build build = build_start(request, reader, result);
    const struct source *source = build_decode(&build);
    struct programs programs = { 0 };
    bool ok = source != NULL && listing_load(&build, source, options, &programs,
                                             request->wants_map ? &result->map : NULL);
    if (ok && options->raw && (programs.count > 1 || has_more_files(options)))
        diag_usage(build.diag, "-r writes one program, and no other file with it");
    for (size_t i = 0; ok && i < programs.count; i++) {
        struct tape_file file = { programs.items[i].header, buf_bytes(&programs.items[i].bytes) };
        if (options->raw)
            buf_add(&result->media, file.contents.data, file.contents.len);
        else
            tap_add_file(&result->media, &file);
    }
    add_more_files(&build, options, &result->media);
    programs_free(&programs);
    return build_finish(&build);
}
