/* create --dos DOS.atr, which copies the boot sectors and system files of the user's own DOS. */
#include <string.h>

#include "atrtool/atrtool.h"
#include "common/media/xex.h"

#define MYDOS_MARK 'M' /* the first byte of its boot sectors */
#define BASIC_FIRST 0xA000
#define BASIC_LAST 0xBFFF

bool user_dos_find(struct image_file *source)
{
    /* Some boot sectors read on from sector 4, which is where a new disk's first file goes. */
    struct disk_name name = disk_name_of("DOS.SYS");
    struct disk_node *file = node_child(source->volume.root, &name);
    if (source->boot.kind == BOOT_OTHER && file != NULL && file->start == DISK_BOOT_SECTORS + 1)
        source->boot.dos = file;
    if (source->boot.dos == NULL)
        image_error(source, "there is no DOS here: the boot sectors lead to no DOS.SYS");
    return source->boot.dos != NULL;
}

/* Why the source's DOS could not read the new disk, or NULL. */
static const char *why_dos_cannot_start(const struct image_file *image,
                                        const struct image_file *source)
{
    const struct volume *volume = &image->volume;
    if (source->volume.format == FORMAT_DOS1 || source->volume.format == FORMAT_LITEDOS)
        return "atrtool does not write its file system";
    if ((volume->format == FORMAT_SPARTA) != (source->volume.format == FORMAT_SPARTA))
        return "SpartaDOS and the DOS 2 family cannot start from each other's disks";
    if (image->disk.geometry.sector_size > 256 || source->disk.geometry.sector_size > 256)
        return "the OS cannot boot from sectors of over 256 bytes";
    if (volume->format == FORMAT_SPARTA || source->disk.data.data[0] == MYDOS_MARK)
        return NULL;
    if (image->disk.geometry.sector_size != source->disk.geometry.sector_size)
        return "it is set up for another sector size";
    if (volume->format == FORMAT_MYDOS && source->volume.format != FORMAT_MYDOS)
        return "only MyDOS can use a MyDOS disk";
    return NULL;
}

static struct disk_node *copy_file(struct disk_importer *importer, const struct image_file *source,
                                   const struct disk_node *file)
{
    struct buf contents = { 0 };
    volume_read(&source->volume, file, &contents);
    const char *origin = arena_printf(&source->tool->arena, "%s's %s", source->path,
                                      node_path(file, &source->tool->arena));
    /* MyDOS's boot code is set up for one kind of link. */
    struct disk_node *copy = import_bytes(importer, origin, &file->name, buf_bytes(&contents),
                                          file->long_links ? STORE_LONG_LINKS : STORE_SHORT_LINKS);
    buf_free(&contents);
    return copy;
}

bool user_dos_install(struct disk_importer *importer, struct image_file *source)
{
    struct image_file *image = importer->image;
    const char *problem = why_dos_cannot_start(image, source);
    if (problem != NULL) {
        image_error(source, "this DOS cannot start from a %s disk: %s",
                    volume_format_title(image->volume.format), problem);
        return false;
    }
    struct disk_name menu_name = disk_name_of("DUP.SYS");
    const struct disk_node *menu = node_child(source->volume.root, &menu_name);
    if (node_is_cut(source->boot.dos) || (menu != NULL && node_is_cut(menu))) {
        image_error(source, "the DOS on this disk is damaged; see atrtool check");
        return false;
    }
    boot_write_sectors(&image->volume, disk_sector(&source->disk, 1));
    image->boot.kind = source->boot.kind;
    image->boot.dos = copy_file(importer, source, source->boot.dos);
    return image->boot.dos != NULL && (menu == NULL || copy_file(importer, source, menu) != NULL);
}

/* Where SpartaDOS ends. It is an executable, of which only the segments in low memory stay. */
static unsigned sparta_end(const struct image_file *image)
{
    enum {
        LOW_MEMORY_END = 0x2000
    };
    struct buf file = { 0 };
    struct xex xex;
    struct diag quiet = { 0 };
    unsigned end = BOOT_START + DISK_BOOT_BYTES;
    volume_read(&image->volume, image->boot.dos, &file);
    xex_read(&xex, buf_bytes(&file), NULL, &quiet);
    for (size_t i = 0; i < xex.segments.count; i++) {
        if (xex.segments.items[i].last < LOW_MEMORY_END)
            end = MAX(end, xex.segments.items[i].last + 1U);
    }
    xex_free(&xex);
    buf_free(&file);
    return end;
}

/* Where a DOS 2 ends: after its buffers, of at least 128 bytes for each open file and drive. */
static unsigned dos2_end(const struct image_file *image)
{
    enum {
        FLOPPY_DRIVES = 4,
        MOST_FILES = 16,
        HIGHEST_BUFFERS = 0x3000
    };
    const uint8_t *bytes = image->disk.data.data;
    unsigned buffers = get_le16(bytes + BOOT_DOS_BUFFERS);
    unsigned count = MIN(bytes[BOOT_DOS_FILES], MOST_FILES) * (bytes[0] == MYDOS_MARK ? 2 : 1);
    for (unsigned drive = 0; drive < FLOPPY_DRIVES && bytes[0] != MYDOS_MARK; drive++)
        count += bytes[BOOT_DOS_DRIVES] >> drive & 1;
    if (image->boot.kind == BOOT_DOS && buffers > BOOT_START && buffers < HIGHEST_BUFFERS)
        return buffers + count * DISK_BOOT_SECTOR_SIZE;
    return BOOT_START + DISK_BOOT_BYTES + MIN(image->boot.dos->size, HIGHEST_BUFFERS);
}

unsigned image_dos_end(const struct image_file *image)
{
    if (image->boot.kind == BOOT_LOADER || image->boot.dos == NULL)
        return BOOT_BUILTIN_DOS_END;
    return image->volume.format == FORMAT_SPARTA ? sparta_end(image) : dos2_end(image);
}

static void warn_of_basic(struct image_file *image, const char *path, struct bytes program)
{
    struct xex xex;
    struct diag quiet = { 0 };
    xex_read(&xex, program, NULL, &quiet);
    const struct xex_segment *segment = xex_first_overlap(&xex, BASIC_FIRST, BASIC_LAST);
    if (segment != NULL)
        diag_file_warn(&image->tool->diag, W_BOOT, path,
                       "segment %td ($%04X-$%04X) loads under BASIC, which this DOS leaves on "
                       "unless OPTION is held",
                       segment - xex.segments.items + 1, segment->first, segment->last);
    xex_free(&xex);
}

/* The later versions of MyDOS look for *.AR0 instead. */
static const char *autorun_name(const struct image_file *image)
{
    static const char pattern[] = "D1:*AR";
    struct buf dos = { 0 };
    bool found = false;
    volume_read(&image->volume, image->boot.dos, &dos);
    for (size_t i = 0; i + strlen(pattern) <= dos.len && !found; i++)
        found = memcmp(dos.data + i, pattern, strlen(pattern)) == 0;
    buf_free(&dos);
    return found ? "AUTORUN.AR0" : "AUTORUN.SYS";
}

void user_dos_add_program(struct disk_importer *importer, const char *path, struct bytes program)
{
    struct image_file *image = importer->image;
    bool sparta = image->volume.format == FORMAT_SPARTA;
    if (!boot_check_program(program, path, &image->boot, image_dos_end(image), &image->tool->diag))
        return;
    warn_of_basic(image, path, program);
    if (image->boot.kind == BOOT_OTHER)
        diag_file_warn(&image->tool->diag, W_BOOT, path,
                       "this DOS has boot sectors of its own kind, and may not start AUTORUN.SYS");
    struct disk_name name = disk_name_of(autorun_name(image));
    import_bytes(importer, path, &name, program, STORE_PLAIN);
    if (sparta) {
        /* Not every SpartaDOS looks for AUTORUN.SYS, but all run this. */
        static const uint8_t batch[] = "AUTORUN.SYS\x9B";
        name = disk_name_of("STARTUP.BAT");
        import_bytes(importer, "the DOS's batch file", &name,
                     (struct bytes){ batch, sizeof batch - 1 }, STORE_PLAIN);
    }
}
