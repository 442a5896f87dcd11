#include "zxtap/commands/command.h"

#include "common/base/path.h"
#include "common/host/file.h"
#include "common/media/tape.h"
#include "common/media/tape_recording.h"
#include "zxtap/commands/convert.h"
#include "zxtap/commands/folder.h"
#include "zxtap/commands/inspect.h"
#include "zxtap/tape/files.h"

/* The result has a TAP file, or the bare program. */
static bool build_listing(struct tool *tool, const struct request *request, struct bytes contents,
                          struct build_result *result)
{
    struct build_request asked;
    if (!intake_make_request(tool, &request->intake, request->input, contents, &asked))
        return false;
    asked.wants_map = request->output.map;
    zxtap_build(&asked, &request->listing, &tool->reader, result);
    return intake_take_result(tool, &request->intake, result);
}

static bool open_tape(struct tool *tool, const struct request *request, struct bytes file,
                      struct tape *tape)
{
    size_t pick;
    *tape = (struct tape){ 0 };
    return options_read_pick(tool, &request->intake.request.picks, &pick) &&
           tape_open(tape, path_shown(request->input), file, pick, &tool->diag);
}

/* Where one program on a recording is damaged, the others can still be had. */
static void offer_other_programs(struct tool *tool, const struct request *request,
                                 const struct tape *tape)
{
    size_t count = tape_count_programs(tape);
    size_t first, end;
    tape_find_program(tape, 1, &first, &end);
    if (tool->diag.status == STATUS_BAD_INPUT && request->intake.request.picks.count == 0 &&
        count > 0 && end - first < tape->blocks.count &&
        (tape->format == TAPE_RECORDING || count > 1))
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
    bool is_made = tape_is_recording(file) || request->intake.request.picks.count > 0;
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

static bool build_tape(struct tool *tool, const struct request *request,
                       struct build_result *result)
{
    struct buf *out = &result->media;
    if (file_is_folder(request->input))
        return options_allow_only(tool, OUTPUT_OPTION_NAMES,
                                  "to a folder, whose " MANIFEST_NAME " says all about its tape") &&
               folder_build(tool, request->input, out);
    struct bytes contents;
    if (!tool_read(tool, request->input, &contents))
        return false;
    if (!tape_recognises(contents) && !tape_is_recording(contents))
        return build_listing(tool, request, contents, result);
    if (request->output.path != NULL || tape_is_recording(contents))
        return options_allow_only(tool, "--pick --lenient " OUTPUT_OPTION_NAMES, "to a tape") &&
               copy_tape(tool, request, contents, out);
    diag_file_error(&tool->diag, STATUS_BAD_INPUT, path_shown(request->input),
                    "this is a tape, not a listing; --list shows its program, and -o converts it");
    return false;
}

void command_build(struct tool *tool, struct request *request)
{
    struct build_result result = { 0 };
    if (build_tape(tool, request, &result)) {
        bool is_tzx = tzx_recognises(buf_bytes(&result.media)) && file_is_folder(request->input);
        const char *ending = is_tzx ? ".tzx" : ".tap";
        output_default(tool, &request->output, path_by_own_name(&tool->arena, request->input),
                       request->listing.raw ? ".bin" : ending);
        const char *path = request->output.path;
        if (path_is_standard(path))
            path = path_with_ending(&tool->arena, path, ending);
        if (request->listing.raw ||
            tape_convert(&result.media, path_shown(request->input), path, &tool->diag))
            output_write(tool, &request->output, buf_bytes(&result.media), &result.map);
    }
    build_result_free(&result);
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
