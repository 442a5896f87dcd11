/*
 * What a disk starts. The OS reads the boot sectors, whose first gives their count and address.
 *
 * Those of a DOS name DOS.SYS by its first sector. Ours are a loader that runs an executable, and
 * first our small DOS if the disk has it; it too finds files by sector, and not by name. So
 * whenever such a file moves, boot_store() must write the boot sectors again.
 */
#ifndef COMMON_DISK_BOOT_H
#define COMMON_DISK_BOOT_H

#include "common/disk/volume.h"

#define W_NO_RUN_ADDRESS "run-address"

/* As in layout.inc. Each end is the first address that a program may use. */
#define BOOT_START 0x0700U
#define BOOT_LOADER_END 0x0980U
#define BOOT_BUILTIN_DOS_END 0x1C40U

/* In the first sector of a disk with DOS 2 or MyDOS on it. */
enum {
    BOOT_DOS_FILES = 9,
    BOOT_DOS_DRIVES = 10,
    BOOT_DOS_BUFFERS = 12,
    BOOT_DOS_PAGES = 14, /* a sector's size in units of 128 bytes; 0 without DOS.SYS */
    BOOT_DOS_START = 15,
    BOOT_DOS_PAYLOAD = 17,
};

enum boot_kind {
    BOOT_NOTHING,
    BOOT_LOADER, /* ours */
    BOOT_DOS,    /* boot sectors that name a file by its first sector */
    BOOT_OTHER,
};

/* Either file may be NULL, and one that has since been deleted counts as that. */
struct boot {
    enum boot_kind kind;
    struct disk_node *dos, *program;
};

/* Whether these DISK_BOOT_BYTES, on a disk or in memory, are our loader. */
bool boot_is_loader(const uint8_t *bytes);

struct boot boot_find(const struct volume *volume);

/* Replaces the DISK_BOOT_BYTES of the boot sectors, but for what the file system keeps there. */
void boot_write_sectors(struct volume *volume, const uint8_t *sectors);

/* Makes the boot sectors lead to the files where they now are. */
void boot_store(struct volume *volume, const struct boot *boot);

/* For an empty volume, where it always fits. Our DOS reads the DOS 2 family only. */
void boot_add_builtin_dos(struct volume *volume, struct boot *boot);

/* Whether the file lies where only DOS 2.5 looks, on a disk that starts another DOS. */
bool boot_dos_misses(const struct volume *volume, const struct boot *boot,
                     const struct disk_node *file);

/* How a program must be stored for our loader to read it. */
enum store_style boot_program_style(const struct volume *volume);

/* Reports an executable that is damaged, or that loads between BOOT_START and `end`. */
bool boot_check_program(struct bytes program, const char *name, const struct boot *boot,
                        unsigned end, struct diag *diag);

/* For our loader: BOOT_LOADER_END, or BOOT_BUILTIN_DOS_END with the DOS. */
unsigned boot_loader_end(const struct boot *boot);

#endif
