#include "zxtap/zxtap.h"

#include <string.h>

#include "common/text/intake.h"
#include "zxtap/intake/intake.h"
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

static void tap_add_file(struct buf *tap, const struct tape_file *file)
{
    tap_add_header(tap, &file->header);
    tap_add_block(tap, TAPE_FLAG_DATA, file->contents);
}

static void add_screen(struct build *build, const char *path, struct buf *tap)
{
    struct tape_file file;
    if (!build_read(build, path, &file.contents) ||
        !zxtap_add_code_header(build, path, SCREEN_ADDRESS, &file))
        return;
    if (file.contents.len == SCREEN_SIZE)
        tap_add_file(tap, &file);
    else
        diag_file_error(build->diag, STATUS_BAD_INPUT, path,
                        "a screen is %d bytes, and this file has %zu", SCREEN_SIZE,
                        file.contents.len);
}

static void add_code(struct build *build, const char *argument, struct buf *tap)
{
    const char *at = strrchr(argument, '@');
    long address;
    if (at == NULL || at == argument || !parse_number(at + 1, strlen(at + 1), &address) ||
        address > UINT16_MAX) {
        diag_usage(build->diag, "--code takes FILE@ADDRESS, with an address up to 65535, not '%s'",
                   argument);
        return;
    }
    const char *path = arena_copy(build->arena, argument, (size_t)(at - argument));
    struct tape_file file;
    if (!build_read(build, path, &file.contents) ||
        !dump_decode(build, path, address, &file.contents) ||
        !zxtap_add_code_header(build, path, address, &file))
        return;
    /* Assemblers write tapes as readily as code, and one taken for code would load as garbage. */
    if (tape_is_certain(file.contents))
        diag_usage(build->diag,
                   "--code %s: this is a tape, not bare code; --extract takes the code out of it",
                   argument);
    else
        tap_add_file(tap, &file);
}

static void add_more_files(struct build *build, const struct zxtap_options *options,
                           struct buf *tap)
{
    struct tape_file file;
    if (options->screen != NULL)
        add_screen(build, options->screen, tap);
    for (size_t i = 0; i < options->code.count; i++)
        add_code(build, options->code.items[i], tap);
    for (size_t i = 0; i < options->data.count; i++) {
        if (zxtap_read_array_file(build, options->data.items[i], &file))
            tap_add_file(tap, &file);
    }
}

bool zxtap_build(const struct build_request *request, const struct zxtap_options *options,
                 const struct file_reader *reader, struct build_result *result)
{
    struct build build = build_start(request, reader, result);
    const struct source *source = build_decode(&build);
    struct srcmap *map = request->wants_map ? &result->map : NULL;
    size_t count =
        source != NULL ? zxtap_add_programs(&build, source, options, map, &result->media) : 0;
    if (count > 0 && options->raw && (count > 1 || has_more_files(options)))
        diag_usage(build.diag, "-r writes one program, and no other file with it");
    add_more_files(&build, options, &result->media);
    return build_finish(&build);
}
