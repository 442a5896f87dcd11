#include "ataritok/commands/commands.h"

#include "common/atari_basic/program.h"
#include "common/base/path.h"
#include "common/disk/volume.h"
#include "common/media/media.h"

static void write_listing(struct tool *tool, const char *name, struct bytes program,
                          const struct ataritok_command *options)
{
    struct output_options output = options->output;
    struct ataritok_list_options form = { options->own.codes,
                                          path_has_ending(output.path, ".lst") };
    struct buf listing = { 0 };
    output.role = FILE_EDITABLE;
    if (ataritok_list(name, program, &form, &listing, &tool->diag))
        output_write(tool, &output, buf_bytes(&listing), NULL);
    buf_free(&listing);
}

void ataritok_command_build(struct tool *tool, const char *path,
                            const struct ataritok_command *options)
{
    struct bytes contents;
    struct build_request request;
    if (!tool_read(tool, path, &contents))
        return;
    if (atari_program_is_recognised(contents) || disk_is_image(contents)) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, path_shown(path),
                        "this is %s, not plain text; --list shows it",
                        disk_is_image(contents) ? "an Atari disk image" : "an Atari BASIC program");
        return;
    }
    if (!intake_make_request(tool, &options->intake, path, contents, &request))
        return;
    struct ataritok_options own = options->own;
    struct build_result result;
    if (options->writes_listing && own.codes != CODES_NONE)
        own.codes = CODES_UNSTATED;
    request.wants_map = options->output.map;
    ataritok_build(&request, &own, &tool->reader, &result);
    bool has_media = intake_take_result(tool, &options->intake, &result);
    if (has_media && options->writes_listing)
        write_listing(tool, request.name, buf_bytes(&result.media), options);
    else if (has_media)
        output_write(tool, &options->output, buf_bytes(&result.media), &result.map);
    build_result_free(&result);
}

/* Adds the saved programs in a folder, and in those below it. */
static void find_programs(const struct volume *volume, const struct disk_node *folder,
                          struct disk_nodes *programs)
{
    struct buf contents = { 0 };
    for (size_t i = 0; i < folder->children.count; i++) {
        struct disk_node *node = folder->children.items[i];
        contents.len = 0;
        if (node->is_folder && !node->deleted)
            find_programs(volume, node, programs);
        else if (!node->deleted)
            volume_read(volume, node, &contents);
        if (atari_program_is_recognised(buf_bytes(&contents)))
            VEC_PUSH(programs, node);
    }
    buf_free(&contents);
}

/* `name` is a program's path on the disk, or else `pick` is its number. NULL after an error. */
static const struct disk_node *choose(struct tool *tool, const char *image,
                                      const struct disk_nodes *programs, const char *name,
                                      size_t pick)
{
    for (size_t i = 0; i < programs->count; i++) {
        if (name != NULL ? is_word(name, strlen(name), node_path(programs->items[i], &tool->arena))
                         : pick == i + 1 || (pick == 0 && programs->count == 1))
            return programs->items[i];
    }
    if (name != NULL || pick > 0)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, image, "the disk has no saved program %s",
                        name != NULL ? name : arena_printf(&tool->arena, "%zu", pick));
    else if (programs->count == 0)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, image,
                        "the disk has no saved BASIC program");
    else
        diag_file_error(
            &tool->diag, STATUS_BAD_INPUT, image,
            "the disk has %zu programs; name one after the image, or choose with --pick",
            programs->count);
    for (size_t i = 0; i < programs->count; i++)
        diag_note(&tool->diag, NO_SPAN, "--pick %zu: %s", i + 1,
                  node_path(programs->items[i], &tool->arena));
    return NULL;
}

static void list_from_volume(struct tool *tool, const char *image, const struct volume *volume,
                             const char *name, const struct ataritok_command *options)
{
    size_t pick;
    if (!options_read_pick(tool, &options->intake.request.picks, &pick))
        return;
    struct disk_nodes programs = { 0 };
    find_programs(volume, volume->root, &programs);
    const struct disk_node *node = choose(tool, image, &programs, name, pick);
    VEC_FREE(&programs);
    if (node == NULL)
        return;
    struct buf program = { 0 };
    name = arena_printf(&tool->arena, "%s:%s", image, node_path(node, &tool->arena));
    volume_read(volume, node, &program);
    if (node_is_cut(node) || node->has_strayed)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name,
                        "this file is damaged on the disk; atrtool check says how");
    else
        write_listing(tool, name, buf_bytes(&program), options);
    buf_free(&program);
}

void ataritok_command_list(struct tool *tool, const char *path, const char *name,
                           const struct ataritok_command *options)
{
    struct bytes contents;
    if (!tool_read(tool, path, &contents))
        return;
    path = path_shown(path);
    if (atari_program_is_recognised(contents) ||
        !(disk_is_image(contents) || gzip_has_signature(contents) ||
          path_has_ending(path, ".xfd"))) {
        const char *kind = kind_by_signature(contents);
        if (!atari_program_is_recognised(contents))
            diag_file_error(&tool->diag, STATUS_BAD_INPUT, path,
                            "this is no program that Atari BASIC saved, nor a disk%s%s",
                            kind != NULL ? "; it starts like "
                                         : "; if it is a listing, --clean prints it",
                            kind != NULL ? kind : "");
        else if (name != NULL)
            diag_usage(&tool->diag, "only a disk image has programs to choose from");
        else if (options_refuse(tool, "--pick", "to a file that holds one program"))
            write_listing(tool, path, contents, options);
        return;
    }
    struct disk disk;
    struct volume volume;
    if (disk_read(&disk, contents, path, &tool->diag)) {
        if (volume_open(&volume, &disk)) {
            list_from_volume(tool, path, &volume, name, options);
            volume_close(&volume);
        } else {
            diag_file_error(
                &tool->diag, STATUS_BAD_INPUT, path,
                "the disk has no file system that can be read; atrtool info describes it");
        }
    }
    disk_free(&disk);
}
