/*
 * common/disk reads, edits and repairs Atari disks in memory, in three layers:
 *
 *     image.h    the sectors, and the ATR, XFD and DCM files that hold them
 *     volume.h   the file system on those: DOS 2 and its family (dos2.h), or SpartaDOS (sparta.h)
 *     boot.h     what the disk starts; loader/ and dos/ hold the 6502 code that we put on it
 *
 * Opening a volume reads its whole tree and lists its faults. Edits then keep the tree and the
 * sectors in step. Atari DOS 3 and 4, DOS XE and SpartaDOS 1 are not read.
 */
#ifndef COMMON_DISK_VOLUME_H
#define COMMON_DISK_VOLUME_H

#include "common/disk/image.h"

#define VOLUME_DEPTH_LIMIT 32
#define DISK_BASE_SIZE 8
#define DISK_NAME_SIZE 11

/* Eight bytes and three, padded with spaces. They need not be text. */
struct disk_name {
    uint8_t bytes[DISK_NAME_SIZE];
};

/* Room for every byte escaped, the dot and a NUL. */
struct disk_name_text {
    char text[3 * DISK_NAME_SIZE + 2];
};

/*
 * NAME.EXT, with %XX for each byte that is not plain in a host's file name. It is never empty,
 * "." or "..", holds no separator, and differs for different names.
 */
struct disk_name_text disk_name_spell(const struct disk_name *name);

/*
 * The nearest name that a DOS can open: capitals and digits, and with `underscore` also "_" and
 * "@". Returns whether nothing but the letter case was lost. The result may be blank.
 */
bool disk_name_make(struct disk_name *name, const char *text, bool underscore);

/* The same with `underscore`, for a caller that does not ask what was lost. */
struct disk_name disk_name_of(const char *text);

bool disk_name_is_blank(const struct disk_name *name);
bool disk_name_equals(const struct disk_name *a, const struct disk_name *b);

/* Compares with the spelled name, in any letter case. As in DOS, "*.*" matches every name. */
bool disk_name_matches(const struct disk_name *name, const char *pattern, size_t len);

enum volume_format {
    FORMAT_DOS2,
    FORMAT_DOS25,
    FORMAT_DOS2D,
    FORMAT_MYDOS,
    FORMAT_SPARTA,
    FORMAT_DOS1, /* from here on, only read */
    FORMAT_LITEDOS,
    FORMAT_BIBO,
};

/* Those that can be written, as --format spells them, ending with NULL. */
extern const char *const volume_format_names[];

/* Any format: its name for programs ("dos25"), and its title for people ("DOS 2.5"). */
const char *volume_format_name(enum volume_format format);
const char *volume_format_title(enum volume_format format);

/* The first `len` bytes of a sector. Sector 0 is a hole, which reads as zeros. */
struct disk_extent {
    uint16_t sector, len;
};

struct disk_nodes {
    struct disk_node **items;
    size_t count, capacity;
};

/* A file or a folder. */
struct disk_node {
    struct disk_name name;
    struct disk_node *parent;   /* NULL for the root */
    struct disk_nodes children; /* deleted ones too */
    uint32_t slot;              /* of its entry in the parent */
    uint32_t start;             /* the sector that the entry names */
    uint32_t size;              /* bytes that can be read */
    VEC(struct disk_extent) data;
    VEC(uint16_t) maps; /* SpartaDOS: the sectors that list the others */

    bool is_folder, locked, hidden, archived, deleted, left_open;
    bool long_links;  /* MyDOS: links have 16 bits and no file number */
    bool dos1_counts; /* a full sector ends with its place in the file, not with a count */
    bool incomplete;  /* part of it cannot be found or, if deleted, has been overwritten */
    bool may_be_cut;  /* its chain ends early, or goes on as another file */
    bool has_strayed; /* its later sectors bear another file's number */
    bool needs_store; /* writing its entry and links afresh would mend a fault */
    uint8_t stamp[6]; /* SpartaDOS: day, month, year, hour, minute, second */
};

/* Whether what can be read of it may not be all of it, or not all its own. */
static inline bool node_is_cut(const struct disk_node *node)
{
    return node->incomplete || node->may_be_cut;
}

struct disk_fault {
    const char *kind; /* a fixed word, for programs */
    uint32_t sector;
    const struct disk_node *node; /* or NULL */
    const char *message;
};

struct sector_state {
    const struct disk_node *owner; /* its first user; NULL for the file system's own */
    uint32_t users;
    uint32_t visit; /* the last trace that passed it, so that a loop is noticed */
    bool marked_free;
    bool system;  /* boot sectors, the free map and a fixed root folder */
    bool movable; /* part of the free map, only because a header says so */
    bool managed; /* the free map has a bit for it */
};

struct volume {
    struct disk *disk;
    const struct file_system *system;
    enum volume_format format;
    struct disk_name label; /* SpartaDOS */
    struct disk_node *root;
    VEC(struct disk_fault) faults; /* as found on opening */

    struct sector_state *sectors; /* indexed by sector, from 0 */
    uint32_t lowest_free;         /* none below it can be allocated */
    uint32_t visit;               /* counts the traces */
    size_t extent_budget;         /* ends the work on a disk whose files all share their sectors */
    bool lacks_sectors;           /* files use sectors that the image file does not hold */
    bool header_in_doubt;         /* the header disagrees with the free map that it points to */
    uint32_t disputed; /* a sector that such a header gives to the map, but a file uses; or 0 */
    uint32_t stated_total, stated_free; /* sectors, for a format whose free map is not read */
    struct disk_nodes nodes;            /* all of them */
    struct arena arena;
};

/* False, with nothing to close, if the disk has no known file system. */
bool volume_open(struct volume *volume, struct disk *disk);
void volume_close(struct volume *volume);

/* The title of a file system that is recognised but cannot be read; or NULL. */
const char *volume_foreign_title(const struct disk *disk);

/* Why it must not be edited or repaired, as it is not understood well enough; or NULL. */
const char *volume_why_read_only(const struct volume *volume, struct arena *arena);

/* Why the format cannot have this geometry, or NULL if it can. */
const char *volume_refuses(enum volume_format format, struct disk_geometry geometry);

/* Writes an empty file system on a new disk, and opens it. */
void volume_format(struct volume *volume, struct disk *disk, enum volume_format format);

void volume_read(const struct volume *volume, const struct disk_node *file, struct buf *out);
uint32_t volume_free_sectors(const struct volume *volume);
uint32_t volume_usable_sectors(const struct volume *volume);

/* The bytes of a file that one sector holds. */
uint32_t volume_payload(const struct volume *volume);

/* MyDOS and SpartaDOS have folders, and they alone can open names with "_" and "@". */
bool volume_has_folders(const struct volume *volume);

/* The live entry of that name, or NULL. As in DOS, a closed file goes before one left open. */
struct disk_node *node_child(const struct disk_node *folder, const struct disk_name *name);

/* FOLDER/NAME.EXT; "" for the root. */
const char *node_path(const struct disk_node *node, struct arena *arena);
uint32_t node_sectors(const struct disk_node *node);

/*
 * Changes to a volume. After a refusal it may be half changed: the caller then drops the disk,
 * which is only in memory. No edit writes to a sector that has two users.
 */

enum edit_result {
    EDIT_DONE,
    EDIT_DISK_FULL,
    EDIT_FOLDER_FULL,
    EDIT_NAME_TAKEN,
    EDIT_TOO_LARGE,
    EDIT_TOO_DEEP,
    EDIT_NO_FOLDERS,
    EDIT_INTO_ITSELF,
    EDIT_DAMAGED,
    EDIT_CROSS_LINKED,
};

enum store_style {
    STORE_PLAIN,
    STORE_IN_ONE_RUN,  /* in consecutive sectors */
    STORE_SHORT_LINKS, /* with 10-bit links, whatever a MyDOS disk of this size would use */
    STORE_LONG_LINKS,  /* or with 16-bit links */
};

/* For a message: "the disk is full". */
const char *edit_result_text(enum edit_result result);

enum edit_result volume_add_file(struct volume *volume, struct disk_node *folder,
                                 const struct disk_name *name, struct bytes contents,
                                 enum store_style style, struct disk_node **added);
enum edit_result volume_add_folder(struct volume *volume, struct disk_node *folder,
                                   const struct disk_name *name, struct disk_node **added);

/* A folder goes with all that is in it. */
enum edit_result volume_remove(struct volume *volume, struct disk_node *node);
enum edit_result volume_move(struct volume *volume, struct disk_node *node,
                             struct disk_node *folder, const struct disk_name *name);
enum edit_result volume_set_lock(struct volume *volume, struct disk_node *node, bool locked);

/* Writes the free map and its counts. Call it after the last edit. */
void volume_commit(struct volume *volume);

/*
 * Mends what it can without changing what any file reads as, and opens the volume again, so that
 * `faults` has those that remain. Sectors that hold data but belong to no file become LOSTn.CHK.
 */
void volume_repair(struct volume *volume);

#endif
