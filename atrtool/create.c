/* atrtool create */
#include <string.h>

#include "atrtool/commands.h"
#include "atrtool/select.h"
#include "atrtool/user_dos.h"
#include "common/base/path.h"

static const char help[] =
    "usage: atrtool create OUT.atr|OUT.xfd [options] [FILE[=NAME]|FOLDER]...\n"
    "\n"
    "  --format F         dos2 (90K, default), dos25, dos2d, mydos or sparta\n"
    "  --sectors N        up to 65535 for mydos and sparta; the default is 720\n"
    "  --sector-size N    128 or 256 (default) for mydos and sparta; 512 for sparta\n"
    "  --boot PROGRAM     start this XEX, with BASIC off; its map goes to OUT.map\n"
    "  --dos builtin      add a small DOS, so that programs can use D: files\n"
    "  --dos DOS.atr      add the DOS on that disk; the program becomes AUTORUN.SYS\n"
    "  --text             convert the files' line ends and spelling to the Atari's\n"
    "  --lock             lock the files\n"
    "  --check            write nothing\n"
    "  -MF FILE, -MT TARGET, -MP    write a depfile\n"
    "\n"
    "example: atrtool create game.atr --boot game.xex --dos builtin levels.dat=LEVELS\n";

struct settings {
    int format; /* -1 until it is chosen */
    long sectors, sector_size;
    const char *boot, *dos;
    bool text, lock;
    struct output_options output;
};

static bool wants_builtin_dos(const struct settings *settings)
{
    return settings->dos != NULL && strcmp(settings->dos, "builtin") == 0;
}

static enum volume_format format_for_size(const struct settings *settings)
{
    if (settings->sector_size > 256)
        return FORMAT_SPARTA;
    if (settings->sectors == DISK_ENHANCED_SECTORS && settings->sector_size != 256)
        return FORMAT_DOS25;
    if (settings->sectors > (long)DISK_STANDARD_SECTORS)
        return FORMAT_MYDOS;
    return settings->sector_size == 256 ? FORMAT_DOS2D : FORMAT_DOS2;
}

/* What is not given follows the DOS's own disk, if there is one. */
static struct disk_geometry choose_shape(struct settings *settings, const struct image *dos)
{
    if (settings->format < 0 && dos != NULL &&
        (settings->sectors == 0 || volume_has_folders(&dos->volume))) {
        settings->format = (int)dos->volume.format;
        if (settings->sectors == 0 && volume_has_folders(&dos->volume))
            settings->sectors = dos->disk.geometry.sector_count;
        if (settings->sector_size == 0)
            settings->sector_size = dos->disk.geometry.sector_size;
    }
    if (settings->format < 0)
        settings->format = (int)format_for_size(settings);
    bool enhanced = settings->format == FORMAT_DOS25;
    if (settings->sectors == 0)
        settings->sectors = enhanced ? DISK_ENHANCED_SECTORS : DISK_STANDARD_SECTORS;
    bool small = enhanced || settings->format == FORMAT_DOS2 ||
                 (settings->sectors == DISK_ENHANCED_SECTORS && settings->format != FORMAT_DOS2D);
    if (settings->sector_size == 0)
        settings->sector_size = small ? 128 : 256;
    return (struct disk_geometry){ (uint32_t)settings->sector_size, (uint32_t)settings->sectors };
}

static const char *usage_problem(const struct settings *settings, struct disk_geometry geometry)
{
    if (geometry.sector_size & (geometry.sector_size - 1))
        return "--sector-size takes 128, 256 or 512";
    if (settings->boot != NULL && geometry.sector_size > 256)
        return "the OS cannot boot from sectors of over 256 bytes";
    if (wants_builtin_dos(settings) && settings->format == FORMAT_SPARTA)
        return "the built-in DOS reads dos2, dos25, dos2d and mydos disks, not sparta";
    return volume_refuses((enum volume_format)settings->format, geometry);
}

static void add_for_loader(struct importer *importer, const char *path, const char *given_name,
                           struct bytes program)
{
    struct image *image = importer->image;
    struct disk_name name;
    /* The loader goes by sector, so a name that had to be cut is not worth a warning. */
    disk_name_make(&name, path_name(path), strlen(path_name(path)),
                   volume_takes_underscore(&image->volume));
    if (disk_name_is_blank(&name))
        name = disk_name_of("PROGRAM.XEX");
    if ((given_name == NULL || parse_name(image, given_name, &name)) &&
        boot_check_program(program, path, &image->boot, boot_loader_end(&image->boot),
                           &image->tool->diag))
        image->boot.program =
            import_bytes(importer, path, &name, program, boot_program_style(&image->volume));
}

static void add_program(struct importer *importer, const char *argument)
{
    struct image *image = importer->image;
    const char *name;
    const char *path = import_split(image->tool, argument, &name);
    struct bytes program;
    if (!tool_read(image->tool, path, &program))
        return;
    image_adopt_map(image, path, program);
    if (image->boot.kind == BOOT_LOADER)
        add_for_loader(importer, path, name, program);
    else if (name != NULL)
        diag_usage(&image->tool->diag,
                   "that DOS starts AUTORUN.SYS, so the program can have no other name");
    else
        user_dos_add_program(importer, path, program);
}

static void fill(struct image *image, const struct settings *settings, struct image *dos,
                 struct arguments files)
{
    struct importer importer = { .image = image, .text = settings->text, .lock = settings->lock };
    bool ok = true;
    if (dos != NULL && dos->boot.kind != BOOT_LOADER) {
        ok = user_dos_install(&importer, dos);
    } else if (settings->dos != NULL) {
        boot_add_builtin_dos(&image->volume, &image->boot);
        VEC_PUSH(&importer.origins, (struct origin){ image->boot.dos, "the built-in DOS" });
    }
    if (ok && settings->boot != NULL)
        add_program(&importer, settings->boot);
    for (size_t i = 0; ok && i < files.count; i++)
        import_argument(&importer, files.items[i]);
    importer_free(&importer);
}

static void write_out(struct image *image, struct output_options *output)
{
    if (output->map && !image->has_map && image->tool->diag.errors == 0)
        image_error(image, "-g needs --boot, and a program that was built with -g");
    if (image->tool->diag.errors > 0)
        return;
    boot_store(&image->volume, &image->boot);
    volume_commit(&image->volume);
    image_write_new(image, output);
}

static void create(struct tool *tool, struct settings *settings, struct image *dos,
                   struct arguments files)
{
    struct disk_geometry geometry = choose_shape(settings, dos);
    const char *problem = usage_problem(settings, geometry);
    if (problem != NULL) {
        diag_usage(&tool->diag, "%s", problem);
        return;
    }
    struct image image;
    image_start(&image, tool, settings->output.path);
    disk_new(&image.disk, geometry);
    volume_format(&image.volume, &image.disk, (enum volume_format)settings->format);
    /* Even with nothing to start: the OS crashes on boot sectors that are all zeros. */
    image.boot.kind = BOOT_LOADER;
    fill(&image, settings, dos, files);
    write_out(&image, &settings->output);
    image_close(&image);
}

static void create_with_dos(struct tool *tool, struct settings *settings, struct arguments files)
{
    struct image dos;
    if (image_open(&dos, tool, settings->dos) && user_dos_find(&dos)) {
        if (dos.boot.kind == BOOT_LOADER)
            settings->dos = "builtin";
        create(tool, settings, &dos, files);
    }
    image_close(&dos);
}

void command_create(struct tool *tool, int argc, char **argv)
{
    struct settings s = { .format = -1 };
    const struct option options[] = {
        { "--format", .choice = &s.format, .choices = volume_format_names },
        { "--sectors", .number = &s.sectors, .min = 1, .max = DISK_MAX_SECTORS },
        { "--sector-size", .number = &s.sector_size, .min = 128, .max = 512 },
        { "--boot", .text = &s.boot },
        { "--dos", .text = &s.dos },
        { "--text", .flag = &s.text },
        { "--lock", .flag = &s.lock },
        OUTPUT_OPTIONS(s.output),
        { 0 },
    };
    const struct command_line line = { help, options, atrtool_warnings, NULL, 0, SIZE_MAX };
    struct arguments files;
    if (!options_parse(tool, &line, argc, argv, &files))
        return;
    if (s.output.path == NULL && files.count == 0) {
        diag_usage(&tool->diag, "expected the image to write; see --help");
        return;
    }
    if (s.output.path == NULL) {
        s.output.path = *files.items++;
        files.count--;
    }
    if (files.count == 0 && !options_refuse(tool, "--text", "without files to store"))
        return;
    if (s.dos == NULL || wants_builtin_dos(&s))
        create(tool, &s, NULL, files);
    else
        create_with_dos(tool, &s, files);
}
