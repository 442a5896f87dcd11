#include "zxtap/command.h"

#include <string.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/media/tzx.h"
#include "common/text/decode.h"
#include "zxtap/intake/load.h"
#include "zxtap/tape/convert.h"
#include "zxtap/tape/files.h"
#include "zxtap/tape/folder.h"
#include "zxtap/tape/inspect.h"

static bool has_more_files(const struct request *request)
{
    return request->screen != NULL || request->code.count > 0 || request->data.count > 0;
}

static void add_code(struct tool *tool, const char *argument, struct buf *tap)
{
    const char *at = strrchr(argument, '@');
    long address;
    struct tape_file file;
    if (at == NULL || at == argument || !parse_number(at + 1, strlen(at + 1), &address) ||
        address > UINT16_MAX)
        diag_usage(&tool->diag, "--code takes FILE@ADDRESS, with an address up to 65535, not '%s'",
                   argument);
    else if (tape_file_from_code(tool, arena_copy(&tool->arena, argument, (size_t)(at - argument)),
                                 address, &file))
        tap_add_file(tap, &file);
}

static void add_more_files(struct tool *tool, const struct request *request, struct buf *tap)
{
    struct tape_file file;
    if (request->screen != NULL && tape_file_from_screen(tool, request->screen, &file))
        tap_add_file(tap, &file);
    for (size_t i = 0; i < request->code.count; i++)
        add_code(tool, request->code.items[i], tap);
    for (size_t i = 0; i < request->data.count; i++) {
        if (tape_file_from_array(tool, request->data.items[i], &file))
            tap_add_file(tap, &file);
    }
}

/* Fills `out` with a TAP file, or with the bare program. */
static bool build_listing(struct tool *tool, const struct request *request, struct bytes contents,
                          struct buf *out, struct srcmap *map)
{
    const struct source *source =
        text_decode(&tool->arena, path_shown(request->input), contents, &tool->diag);
    struct programs programs = { 0 };
    bool ok = source != NULL &&
              listing_load(tool, source, &request->intake, &request->listing, &programs, map);
    if (ok && request->raw && (programs.count > 1 || has_more_files(request)))
        diag_usage(&tool->diag, "-r writes one program, and no other file with it");
    for (size_t i = 0; ok && i < programs.count; i++) {
        struct tape_file file = { programs.items[i].header, buf_bytes(&programs.items[i].bytes) };
        if (request->raw)
            buf_add(out, file.contents.data, file.contents.len);
        else
            tap_add_file(out, &file);
    }
    add_more_files(tool, request, out);
    programs_free(&programs);
    return ok && tool->diag.errors == 0;
}

static bool has_listing_options(const struct request *request)
{
    const struct listing_options *listing = &request->listing;
    return has_more_files(request) || request->raw || request->output.map ||
           listing->name != NULL || listing->name_to_cut != NULL || listing->autostart != NULL ||
           listing->labelled || listing->machine != UNSET || listing->notation != UNSET ||
           request->intake.article || request->intake.errata.count > 0 || request->intake.clean ||
           request->intake.suggest != NULL || request->intake.sheet != NULL;
}

static bool build_tape(struct tool *tool, const struct request *request, struct buf *out,
                       struct srcmap *map)
{
    if (file_is_folder(request->input)) {
        if (has_listing_options(request))
            diag_usage(&tool->diag, "a folder's %s says all about its tape; only -o applies",
                       MANIFEST_NAME);
        return tool->diag.errors == 0 && folder_build(tool, request->input, out);
    }
    struct bytes contents;
    if (!tool_read(tool, request->input, &contents))
        return false;
    if (!tape_recognises(contents))
        return build_listing(tool, request, contents, out, map);
    diag_file_error(&tool->diag, STATUS_BAD_INPUT, path_shown(request->input),
                    "this is a tape, not a listing; --list shows its program");
    return false;
}

void command_build(struct tool *tool, struct request *request)
{
    struct buf built = { 0 };
    struct srcmap map = { 0 };
    if (build_tape(tool, request, &built, request->output.map ? &map : NULL)) {
        const char *ending = tzx_recognises(buf_bytes(&built)) ? ".tzx" : ".tap";
        output_default(tool, &request->output, path_by_own_name(&tool->arena, request->input),
                       request->raw ? ".bin" : ending);
        const char *path = request->output.path;
        if (path_is_standard(path))
            path = path_with_ending(&tool->arena, path, ending);
        if (request->raw || tape_convert(&built, path_shown(request->input), path, &tool->diag))
            output_write(tool, &request->output, buf_bytes(&built), &map);
    }
    srcmap_free(&map);
    buf_free(&built);
}

static bool read_tape(struct tool *tool, const struct request *request, struct bytes *file)
{
    return tool_read(tool, request->input, file) &&
           tape_is_plausible(*file, path_shown(request->input), &tool->diag);
}

/* What could be read of a damaged tape is shown, but never left in a file. */
static void write_text(struct tool *tool, struct request *request, struct buf *text)
{
    if (request->output.path == NULL)
        request->output.path = "-";
    if (tool->diag.errors == 0)
        output_write(tool, &request->output, buf_bytes(text), NULL);
    else if (path_is_standard(request->output.path) && !request->output.check && text->len > 0)
        tool_write(tool, "-", buf_bytes(text));
    buf_free(text);
}

void command_list(struct tool *tool, struct request *request)
{
    struct bytes file;
    struct buf text = { 0 };
    if (read_tape(tool, request, &file))
        tape_list(tool, path_shown(request->input), file, request->listing.machine, &text);
    request->output.role = FILE_EDITABLE;
    write_text(tool, request, &text);
}

void command_info(struct tool *tool, struct request *request)
{
    struct bytes file;
    struct buf text = { 0 };
    if (read_tape(tool, request, &file))
        tape_info(tool, path_shown(request->input), file, request->json, &text);
    write_text(tool, request, &text);
}

void command_extract(struct tool *tool, struct request *request)
{
    struct bytes file;
    output_default(tool, &request->output, request->input, "");
    if (path_is_standard(request->output.path))
        diag_usage(&tool->diag, "--extract writes a folder, so it needs -o FOLDER");
    else if (read_tape(tool, request, &file))
        folder_extract(tool, path_shown(request->input), file, request->output.path);
}
