#include "zxtap/command.h"

#include <string.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/media/tape_recording.h"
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

/* Assemblers write tapes as readily as code, and one taken for code would load as garbage. */
static bool is_bare_code(struct tool *tool, const char *argument, struct bytes contents)
{
    bool is_tape = tape_is_certain(contents);
    if (is_tape)
        diag_usage(&tool->diag,
                   "--code %s: this is a tape, not bare code; --extract takes the code out of it",
                   argument);
    return !is_tape;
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
    else if (tape_file_from_code_or_dump(
                 tool, arena_copy(&tool->arena, argument, (size_t)(at - argument)), address,
                 &file) &&
             is_bare_code(tool, argument, file.contents))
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

static bool open_tape(struct tool *tool, const struct request *request, struct bytes file,
                      struct tape *tape)
{
    size_t pick;
    *tape = (struct tape){ 0 };
    return options_read_pick(tool, &request->intake.picks, &pick) &&
           tape_open(tape, path_shown(request->input), file, pick, &tool->diag);
}

/* Where one program on a recording is damaged, the others can still be had. */
static void offer_other_programs(struct tool *tool, const struct request *request,
                                 const struct tape *tape)
{
    size_t count = tape_count_programs(tape);
    size_t first, end;
    tape_find_program(tape, 1, &first, &end);
    if (tool->diag.status == STATUS_BAD_INPUT && request->intake.picks.count == 0 && count > 0 &&
        end - first < tape->blocks.count && (tape->format == TAPE_RECORDING || count > 1))
        tape_note_programs(tape, &tool->diag);
}

static void report_heard_faults(struct tool *tool, const struct request *request,
                                const struct tape *tape)
{
    const char *name = path_shown(request->input);
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        if (block->fault != NULL && request->listing.lenient)
            diag_file_warn(&tool->diag, W_DAMAGED_TAPE, name, "block %zu: %s", block->number,
                           block->fault);
        else if (block->fault != NULL)
            diag_file_error(&tool->diag, STATUS_BAD_INPUT, name, "block %zu: %s", block->number,
                            block->fault);
    }
    offer_other_programs(tool, request, tape);
    if (tool->diag.errors > 0)
        diag_note(&tool->diag, NO_SPAN, "--lenient keeps what is damaged as pulses, in a TZX");
}

/* Appends the TAP or TZX that the input is, or that is made of a recording or of one program. */
static bool copy_tape(struct tool *tool, const struct request *request, struct bytes file,
                      struct buf *out)
{
    struct tape tape;
    bool is_made = tape_is_recording(file) || request->intake.picks.count > 0;
    if (!is_made) {
        buf_add(out, file.data, file.len);
        return tape_is_plausible(file, path_shown(request->input), &tool->diag);
    }
    if (open_tape(tool, request, file, &tape) &&
        tape_report_rest(&tape, false, path_shown(request->input), &tool->diag)) {
        report_heard_faults(tool, request, &tape);
        tape_write(&tape, out);
    }
    tape_free(&tape);
    return tool->diag.errors == 0;
}

static bool build_tape(struct tool *tool, const struct request *request, struct buf *out,
                       struct srcmap *map)
{
    if (file_is_folder(request->input))
        return options_allow_only(tool, OUTPUT_OPTION_NAMES,
                                  "to a folder, whose " MANIFEST_NAME " says all about its tape") &&
               folder_build(tool, request->input, out);
    struct bytes contents;
    if (!tool_read(tool, request->input, &contents))
        return false;
    if (!tape_recognises(contents) && !tape_is_recording(contents))
        return build_listing(tool, request, contents, out, map);
    if (request->output.path != NULL || tape_is_recording(contents))
        return options_allow_only(tool, "--pick --lenient " OUTPUT_OPTION_NAMES, "to a tape") &&
               copy_tape(tool, request, contents, out);
    diag_file_error(&tool->diag, STATUS_BAD_INPUT, path_shown(request->input),
                    "this is a tape, not a listing; --list shows its program, and -o converts it");
    return false;
}

void command_build(struct tool *tool, struct request *request)
{
    struct buf built = { 0 };
    struct srcmap map = { 0 };
    if (build_tape(tool, request, &built, request->output.map ? &map : NULL)) {
        bool is_tzx = tzx_recognises(buf_bytes(&built)) && file_is_folder(request->input);
        const char *ending = is_tzx ? ".tzx" : ".tap";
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
    struct tape tape = { 0 };
    struct buf text = { 0 };
    if (tool_read(tool, request->input, &file) && open_tape(tool, request, file, &tape)) {
        tape_list(tool, path_shown(request->input), &tape, request->listing.machine, &text);
        offer_other_programs(tool, request, &tape);
    }
    request->output.role = FILE_EDITABLE;
    write_text(tool, request, &text);
    tape_free(&tape);
}

void command_info(struct tool *tool, struct request *request)
{
    struct bytes file;
    struct tape tape = { 0 };
    struct buf text = { 0 };
    if (tool_read(tool, request->input, &file) && open_tape(tool, request, file, &tape))
        tape_info(tool, path_shown(request->input), &tape, request->json, &text);
    write_text(tool, request, &text);
    tape_free(&tape);
}

void command_extract(struct tool *tool, struct request *request)
{
    struct bytes file;
    struct buf tape = { 0 };
    output_default(tool, &request->output, request->input, "");
    if (path_is_standard(request->output.path))
        diag_usage(&tool->diag, "--extract writes a folder, so it needs -o FOLDER");
    else if (tool_read(tool, request->input, &file) && copy_tape(tool, request, file, &tape))
        folder_extract(tool, path_shown(request->input), buf_bytes(&tape), request->output.path);
    buf_free(&tape);
}
