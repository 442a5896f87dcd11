#include "zx80tok/commands/commands.h"

#include "common/base/path.h"
#include "common/host/library.h"
#include "common/media/media.h"
#include "common/media/tape_recording.h"
#include "common/zx80/cassette.h"
#include "common/zx80/image.h"
#include "common/zx81/image.h"
#include "common/zx8x/recording.h"

#define CONVERTING_OPTIONS "--pick --machine --name " OUTPUT_OPTION_NAMES

/* People saved a program twice, for safety. */
static bool are_all_copies(const struct recording *recording)
{
    const struct buf *first = &recording->items[0].bytes;
    for (size_t i = 0; i < recording->count; i++) {
        const struct recorded_block *program = &recording->items[i];
        if (program->verdict != BITS_GOOD ||
            !bytes_equal(buf_bytes(&program->bytes), buf_bytes(first)))
            return false;
    }
    return true;
}

static void note_programs(struct tool *tool, const struct recording *recording)
{
    for (size_t i = 0; i < recording->count; i++) {
        const struct recorded_block *program = &recording->items[i];
        diag_note(&tool->diag, NO_SPAN, "--pick %zu: from %s to %s, %s", i + 1,
                  recording_time(&tool->arena, program->start),
                  recording_time(&tool->arena, program->end),
                  program->verdict == BITS_GOOD
                      ? arena_printf(&tool->arena, "%zu bytes", program->bytes.len)
                      : "damaged");
    }
}

static void report_nothing(struct tool *tool, const char *name, struct bytes sound)
{
    struct tape tape;
    tape_read_recording(&tape, sound_file_source(name, sound), &tool->diag);
    diag_file_error(&tool->diag, STATUS_BAD_INPUT, name,
                    "no ZX80 or ZX81 tape can be heard in this recording%s",
                    tape_count_programs(&tape) > 0 ? "; it is a Spectrum's, so try zxtap --list"
                                                   : "");
    tape_free(&tape);
}

/* Appends the file of one program. If the recording has several that differ, --pick chooses. */
static bool take_program(struct tool *tool, const char *name, struct bytes sound,
                         const struct strings *picks, enum zx80_need need, struct buf *file)
{
    size_t pick;
    struct recording recording;
    if (!options_read_pick(tool, picks, &pick) ||
        !zx80_recording_read(&recording, sound_file_source(name, sound), need, &tool->diag))
        return false;
    const struct recorded_block *program = NULL;
    if (recording.count == 0) {
        report_nothing(tool, name, sound);
    } else if (pick > recording.count) {
        diag_file_error(&tool->diag, STATUS_USAGE, name,
                        "there is no program %zu: the recording has %zu", pick, recording.count);
        note_programs(tool, &recording);
    } else if (pick == 0 && recording.count > 1 && !are_all_copies(&recording)) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name,
                        "the recording has %zu programs; choose one with --pick", recording.count);
        note_programs(tool, &recording);
    } else {
        program = &recording.items[MAX(pick, 1) - 1];
    }
    bool ok = program != NULL && zx80_recording_check(program, name, &tool->diag);
    if (ok)
        buf_add(file, program->bytes.data, program->bytes.len);
    recording_free(&recording);
    return ok;
}

static const char *const zx81_endings[] = { ".p", ".81", ".p81", ".b81", NULL };

/* A ZX81's file may start with any bytes, even those that mark a sound file. */
static bool is_recording(const char *path, struct bytes contents)
{
    return kind_is_sound(contents) && !path_has_any_ending(path, zx81_endings);
}

/* A ZX81's file has its name before it on tape, and in a .p81 file. */
static bool is_for_tape(const char *path)
{
    return path_has_ending(path, ".wav") || path_has_ending(path, ".p81");
}

/* Names the output if nothing has, and checks that the options suit the machine. */
static bool settle_output(struct tool *tool, const char *path, struct zx80tok_command *options)
{
    static const char *const endings[][5] = { { ".o", ".80", ".wav" },
                                              { ".p", ".81", ".p81", ".wav" } };
    int machine = options->own.machine;
    bool is_zx81 = machine == ZX80TOK_ZX81;
    if (!output_check_options(tool, &options->output, is_zx81 ? "a ZX81 program" : "a ZX80 program",
                              endings[machine]))
        return false;
    output_default(tool, &options->output, path, endings[machine][0]);
    options->own.is_for_tape = is_for_tape(options->output.path);
    if (!is_zx81)
        return options_refuse(tool, "--autostart --collapse --name", "without --machine zx81");
    return options->own.is_for_tape ||
           options_refuse(tool, "--name", "unless the output is a .wav or .p81 file");
}

static void write_media(struct tool *tool, const struct output_options *output, struct bytes file,
                        const struct srcmap *map)
{
    struct buf wav = { 0 };
    bool is_tape = path_has_ending(output->path, ".wav") && tool->diag.errors == 0;
    if (is_tape && file.len > ZX80_CASSETTE_LIMIT) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, output->path,
                        "with its #!excess the file is %zu bytes, and a tape takes at most %d",
                        file.len, ZX80_CASSETTE_LIMIT);
    } else if (is_tape) {
        zx80_cassette_write(file, &wav);
        file = buf_bytes(&wav);
    }
    output_write(tool, output, file, map);
    buf_free(&wav);
}

/* The ending says whose a file is, or else its contents do. */
static enum zx80tok_machine machine_of(const char *path, struct bytes file, int given)
{
    if (given >= 0)
        return (enum zx80tok_machine)given;
    if (path_has_ending(path, ".o") || path_has_ending(path, ".80"))
        return ZX80TOK_ZX80;
    return path_has_any_ending(path, zx81_endings) || zx81_image_is(file) ? ZX80TOK_ZX81
                                                                          : ZX80TOK_ZX80;
}

/* A .p81 file may hold several programs, each after its name. With `keeps_all`, none need be
 * picked. */
static bool pick_from_file(struct tool *tool, const char *path, const struct strings *picks,
                           bool keeps_all, struct bytes *file)
{
    size_t pick, count = 0;
    if (!options_read_pick(tool, picks, &pick))
        return false;
    struct zx81_image image;
    for (struct bytes rest = *file;
         zx81_image_is(rest) && zx81_image_read(&image, path, rest, &tool->diag) &&
         image.name.len > 0;
         rest = image.excess) {
        if (++count == pick)
            *file = (struct bytes){ rest.data, rest.len - image.excess.len };
    }
    if (count <= 1)
        return options_refuse(tool, "--pick", "to a file that holds one program");
    if (pick > count || (pick == 0 && !keeps_all))
        diag_file_error(&tool->diag, pick > 0 ? STATUS_USAGE : STATUS_BAD_INPUT, path_shown(path),
                        "the file has %zu programs; choose one of them with --pick", count);
    return tool->diag.errors == 0;
}

/* Writes a whole program in another form: with or without its name, or as sound. */
static void convert(struct tool *tool, const char *path, struct bytes file,
                    struct zx80tok_command *options)
{
    int machine = (int)machine_of("", file, -1);
    if (options->own.machine >= 0 && options->own.machine != machine)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, path_shown(path),
                        "this program is for --machine %s", zx80tok_machines[machine]);
    options->own.machine = machine;
    if (!settle_output(tool, path, options))
        return;
    struct buf named = { 0 };
    struct zx81_image image;
    if (machine == ZX80TOK_ZX81 && zx81_image_read(&image, path_shown(path), file, &tool->diag)) {
        if (options->own.is_for_tape)
            zx80tok_add_name(options->own.name, image.name, path, &named, &tool->diag);
        buf_add(&named, image.system.data, file.len - image.name.len);
        file = buf_bytes(&named);
    }
    write_media(tool, &options->output, file, NULL);
    buf_free(&named);
}

static void convert_recording(struct tool *tool, const char *path, struct bytes sound,
                              struct zx80tok_command *options)
{
    struct buf file = { 0 };
    if (options_allow_only(tool, CONVERTING_OPTIONS, "to a recording") &&
        take_program(tool, path_shown(path), sound, &options->intake.request.picks, ZX80_NEED_FILE,
                     &file))
        convert(tool, path, buf_bytes(&file), options);
    buf_free(&file);
}

/* Whether a listing has the row "#!machine zx81". The builder checks it properly. */
static bool names_zx81(struct bytes listing)
{
    const uint8_t *end = listing.data + listing.len;
    for (const uint8_t *at = listing.data;
         at < end && (at = memchr(at, '#', (size_t)(end - at))) != NULL; at++) {
        /* It follows a line end, an indent or a byte order mark, and no text. */
        const uint8_t *start = at;
        while (start > listing.data && (is_blank(start[-1]) || start[-1] >= 0x80))
            start--;
        if ((start == listing.data || start[-1] < ' ') &&
            has_prefix((const char *)at, (size_t)(end - at), "#!machine zx81"))
            return true;
    }
    return false;
}

void zx80tok_command_build(struct tool *tool, const char *path, struct zx80tok_command options)
{
    struct bytes contents;
    struct build_request request;
    if (!tool_read(tool, path, &contents))
        return;
    if (is_recording(path, contents)) {
        convert_recording(tool, path, contents, &options);
        return;
    }
    if (options.output.path != NULL && path_has_any_ending(path, zx81_endings) &&
        zx81_image_is(contents)) {
        if (options_allow_only(tool, CONVERTING_OPTIONS, "to a program") &&
            pick_from_file(tool, path, &options.intake.request.picks, false, &contents))
            convert(tool, path, contents, &options);
        return;
    }
    const char *output = options.output.path != NULL ? options.output.path : "";
    if (options.own.machine < 0)
        options.own.machine = path_has_any_ending(path, zx81_endings) ||
                              path_has_any_ending(output, zx81_endings) || names_zx81(contents);
    if (settle_output(tool, path, &options) &&
        intake_make_request(tool, &options.intake, path, contents, &request)) {
        struct build_result result;
        request.wants_map = options.output.map;
        zx80tok_build(&request, &options.own, &tool->reader, &result);
        if (intake_take_result(tool, &options.intake, &result))
            write_media(tool, &options.output, buf_bytes(&result.media), &result.map);
        build_result_free(&result);
    }
}

/* Appends the file that `path` is, or that it records. */
static bool read_program(struct tool *tool, const char *path, const struct strings *picks,
                         bool exact, struct buf *file)
{
    struct bytes contents;
    if (!tool_read(tool, path, &contents))
        return false;
    if (is_recording(path, contents))
        return take_program(tool, path_shown(path), contents, picks,
                            exact ? ZX80_NEED_FILE : ZX80_NEED_LISTING, file);
    if (!pick_from_file(tool, path, picks, exact, &contents))
        return false;
    buf_add(file, contents.data, contents.len);
    return true;
}

void zx80tok_command_list(struct tool *tool, const char *path, bool exact,
                          const struct zx80tok_command *options)
{
    struct output_options output = options->output;
    struct buf file = { 0 };
    struct buf listing = { 0 };
    if (read_program(tool, path, &options->intake.request.picks, exact, &file) &&
        zx80tok_list(machine_of(path, buf_bytes(&file), options->own.machine), path_shown(path),
                     buf_bytes(&file), exact, &listing, &tool->diag)) {
        if (output.path == NULL)
            output.path = "-";
        output.role = FILE_EDITABLE;
        output_write(tool, &output, buf_bytes(&listing), NULL);
    }
    buf_free(&listing);
    buf_free(&file);
}
