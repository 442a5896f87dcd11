/* Inside common/disk: what each file system supplies, and the parts that all are built from. */
#ifndef COMMON_DISK_FILE_SYSTEM_H
#define COMMON_DISK_FILE_SYSTEM_H

#include "common/disk/volume.h"

struct file_system {
    uint32_t entry_size;
    uint32_t trailer_size; /* bytes at the end of a file's sector that are not the file's */

    /* Sets `format` if the disk is one of these. */
    bool (*detect)(struct volume *volume);
    void (*format)(struct disk *disk, enum volume_format format);

    /* Fills in `sectors` and the root, with the faults of the free map itself. */
    void (*read_layout)(struct volume *volume);
    void (*write_free_map)(struct volume *volume);

    /* Adds a child for each entry of a folder that has been traced. */
    void (*read_folder)(struct volume *volume, struct disk_node *folder);

    /* Follows `start` to fill `data`, `maps` and `size`, which holds what the entry says. */
    void (*trace)(struct volume *volume, struct disk_node *node);

    /* Makes room for one more entry, and sets the node's slot. */
    enum edit_result (*take_slot)(struct volume *volume, struct disk_node *folder,
                                  struct disk_node *node);
    enum edit_result (*start_folder)(struct volume *volume, struct disk_node *folder);

    /* Writes the links or maps that lead to `data`, and sets `start`. */
    enum edit_result (*store_links)(struct volume *volume, struct disk_node *node);
    void (*store_entry)(struct volume *volume, struct disk_node *node);

    /* Fills `data` with the lost sectors, from `first`, that can stand as one file. */
    void (*gather_lost)(struct volume *volume, uint32_t first, struct disk_node *file);
};

extern const struct file_system dos2_file_system;
extern const struct file_system dos2_relative_file_system; /* has only the parts that read */
extern const struct file_system sparta_file_system;

static inline uint8_t *volume_sector(const struct volume *volume, uint32_t sector)
{
    return disk_sector(volume->disk, sector);
}

/* Both free maps have a bit for each sector, from the top of a byte down, that is set if free. */
static inline bool bitmap_get(const uint8_t *byte, uint32_t sector)
{
    return *byte & 0x80 >> sector % 8;
}

static inline void bitmap_put(uint8_t *byte, uint32_t sector, bool is_free)
{
    *byte = (uint8_t)((*byte & ~(0x80 >> sector % 8)) | is_free << (7 - sector % 8));
}

/* Marked as used, though nothing uses it. */
static inline bool sector_is_lost(const struct sector_state *state)
{
    return state->managed && !state->marked_free && !state->system && state->users == 0;
}

/* A node's sectors are its maps, then its data, where 0 is a hole. */
static inline size_t node_part_count(const struct disk_node *node)
{
    return node->maps.count + node->data.count;
}

static inline uint16_t *node_part(const struct disk_node *node, size_t index)
{
    return index < node->maps.count ? &node->maps.items[index]
                                    : &node->data.items[index - node->maps.count].sector;
}

struct disk_node *node_new(struct volume *volume);
struct disk_node *node_new_child(struct volume *volume, struct disk_node *folder, uint32_t slot);
unsigned node_depth(const struct disk_node *node);

/* The sector that holds a node's entry. */
uint32_t node_entry_sector(const struct volume *volume, const struct disk_node *node);

/* These read and write a folder's bytes. They rely on its extents being all one size. */
void node_peek(const struct volume *volume, const struct disk_node *node, size_t offset,
               uint8_t *out, size_t len);
void node_poke(struct volume *volume, const struct disk_node *node, size_t offset,
               const uint8_t *bytes, size_t len);

/* Gives sectors to the file system itself. Movable ones are placed only by a field in a header. */
void volume_reserve(struct volume *volume, uint32_t first, uint32_t count, bool movable);
void volume_claim(struct volume *volume, const struct disk_node *node, uint32_t sector);
void volume_release(struct volume *volume, uint32_t sector);

/* The first of `count` consecutive sectors, now zeroed and the node's; 0 if none. */
uint32_t volume_allocate(struct volume *volume, const struct disk_node *node, uint32_t count);
bool node_shares_sectors(const struct volume *volume, const struct disk_node *node);

/* Whether writing the node's entry could change what something else reads as. */
bool node_entry_is_shared(const struct volume *volume, const struct disk_node *node);

/* Whether all its bytes are the same, as a formatter leaves them. */
bool volume_sector_is_blank(const struct volume *volume, uint32_t sector);

/* Reads the tree of a volume whose disk, system and format are set. */
void volume_scan(struct volume *volume);

/* Faults of a deleted node are not the disk's, and only make it incomplete. */
void volume_fault(struct volume *volume, struct disk_node *node, const char *kind, uint32_t sector,
                  const char *format, ...) PRINTF_LIKE(5, 6);

/*
 * Whether a node being traced can go on to `sector`, which `from` names. If not, this reports why
 * and marks the node incomplete.
 */
bool volume_follow(struct volume *volume, struct disk_node *node, uint32_t from, uint32_t sector);

#endif
