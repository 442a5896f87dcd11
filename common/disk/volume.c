/*
 * Opens a volume: reads its tree, counts the users of each sector, and lists the faults.
 *
 * Nothing on a disk is trusted. Each file is traced from its entry, link by link, and every sector
 * that it passes gains a user. Those counts are then compared with the free map:
 *
 *     sector   users      free map   fault
 *     4        A          used       none
 *     5        A and B    used       cross-link
 *     6        B          free       marked-free
 *     7        none       used       lost
 *
 * A trace stops at a link that loops, leaves the disk or enters the file system's own sectors, and
 * its file is marked as incomplete. Deleted files are traced last and count as no user, so they can
 * be recovered only as far as nothing has taken their sectors.
 */
#include "common/disk/volume.h"

#include <string.h>

#include "common/disk/dos2.h"
#include "common/disk/sparta.h"

/* How many times over the files may cover the disk before the rest go unread. */
#define COVER_LIMIT 16
#define FAULT_LIMIT 1000

const char *const volume_format_names[] = { "dos2", "dos25", "dos2d", "mydos", "sparta", NULL };

const char *volume_format_name(enum volume_format format)
{
    static const char *const relatives[] = { "dos1", "litedos", "bibo" };
    return format < FORMAT_DOS1 ? volume_format_names[format] : relatives[format - FORMAT_DOS1];
}

const char *volume_format_title(enum volume_format format)
{
    static const char *const titles[] = { "DOS 2.0S",  "DOS 2.5", "DOS 2.0D", "MyDOS",
                                          "SpartaDOS", "DOS 1",   "LiteDOS",  "Bibo-DOS" };
    return titles[format];
}

static bool sector_is_vacant(const struct sector_state *state)
{
    return state->managed && state->marked_free && !state->system && state->users == 0;
}

uint32_t volume_free_sectors(const struct volume *volume)
{
    uint32_t count = volume->stated_free;
    for (uint32_t sector = 1; sector <= volume->disk->geometry.sector_count; sector++)
        count += sector_is_vacant(&volume->sectors[sector]);
    return count;
}

uint32_t volume_usable_sectors(const struct volume *volume)
{
    uint32_t count = volume->stated_total;
    for (uint32_t sector = 1; sector <= volume->disk->geometry.sector_count; sector++)
        count += volume->sectors[sector].managed && !volume->sectors[sector].system;
    return count;
}

void volume_reserve(struct volume *volume, uint32_t first, uint32_t count, bool movable)
{
    for (uint32_t sector = first; sector < first + count; sector++) {
        volume->sectors[sector].system = true;
        volume->sectors[sector].movable |= movable;
    }
}

void volume_claim(struct volume *volume, const struct disk_node *node, uint32_t sector)
{
    volume->sectors[sector].owner = node;
    volume->sectors[sector].users = 1;
    volume->sectors[sector].marked_free = false;
}

/* A sector that a file uses is never taken, whatever a damaged map says. */
uint32_t volume_allocate(struct volume *volume, const struct disk_node *node, uint32_t count)
{
    struct disk_geometry geometry = volume->disk->geometry;
    while (volume->lowest_free <= geometry.sector_count &&
           !sector_is_vacant(&volume->sectors[volume->lowest_free]))
        volume->lowest_free++;
    uint32_t first = volume->lowest_free;
    for (uint32_t sector = first; sector < first + count; sector++) {
        if (sector > geometry.sector_count)
            return 0;
        if (!sector_is_vacant(&volume->sectors[sector]))
            first = sector + 1;
    }
    for (uint32_t sector = first; sector < first + count; sector++) {
        volume_claim(volume, node, sector);
        memset(volume_sector(volume, sector), 0, disk_sector_size(geometry, sector));
    }
    return first;
}

void volume_release(struct volume *volume, uint32_t sector)
{
    struct sector_state *state = &volume->sectors[sector];
    if (sector == 0 || --state->users > 0)
        return;
    state->owner = NULL;
    state->marked_free = state->managed;
    volume->lowest_free = MIN(volume->lowest_free, sector);
}

bool node_shares_sectors(const struct volume *volume, const struct disk_node *node)
{
    for (size_t i = 0; i < node_part_count(node); i++) {
        if (volume->sectors[*node_part(node, i)].users > 1)
            return true;
    }
    return false;
}

bool node_entry_is_shared(const struct volume *volume, const struct disk_node *node)
{
    return node->parent != NULL && node_shares_sectors(volume, node->parent);
}

bool volume_sector_is_blank(const struct volume *volume, uint32_t sector)
{
    const uint8_t *bytes = volume_sector(volume, sector);
    return memcmp(bytes, bytes + 1, disk_sector_size(volume->disk->geometry, sector) - 1) == 0;
}

static const char *title_of(struct volume *volume, const struct disk_node *node)
{
    return node->parent != NULL ? node_path(node, &volume->arena) : "the root folder";
}

void volume_fault(struct volume *volume, struct disk_node *node, const char *kind, uint32_t sector,
                  const char *format, ...)
{
    if (node != NULL && node->deleted) {
        node->incomplete = true;
        return;
    }
    if (volume->faults.count == FAULT_LIMIT)
        return;
    struct buf text = { 0 };
    if (node != NULL)
        buf_printf(&text, "%s ", title_of(volume, node));
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    VEC_PUSH(
        &volume->faults,
        (struct disk_fault){ kind, sector, node, arena_copy(&volume->arena, text.data, text.len) });
    buf_free(&text);
}

/* When a file and a doubtful header both claim a sector, the file is believed. */
static bool take_from_map(struct volume *volume, struct disk_node *node, uint32_t sector)
{
    if (!volume->header_in_doubt || !volume->sectors[sector].movable || node->deleted)
        return false;
    volume_fault(volume, node, "vtoc-header", sector, "is where the header puts the free map");
    volume->sectors[sector].system = false;
    volume->disputed = sector;
    return true;
}

bool volume_follow(struct volume *volume, struct disk_node *node, uint32_t from, uint32_t sector)
{
    unsigned to = sector;
    if (!disk_has_sector(volume->disk->geometry, sector)) {
        volume_fault(volume, node, "bad-link", from, "links to sector %u, which is off the disk",
                     to);
    } else if (volume->sectors[sector].system && !take_from_map(volume, node, sector)) {
        volume_fault(volume, node, "bad-link", from,
                     "links to sector %u, which belongs to the file system", to);
    } else if (volume->sectors[sector].visit == volume->visit) {
        volume_fault(volume, node, "loop", from, "loops back to sector %u", to);
    } else if (sector > volume->disk->sectors_present) {
        volume_fault(volume, node, "missing-sector", sector,
                     "goes on past the end of the image file");
        volume->lacks_sectors = volume->lacks_sectors || !node->deleted;
    } else if (volume->extent_budget == 0) {
        volume_fault(volume, node, "cross-link", sector,
                     "is not read further: too many files share their sectors");
    } else if (!node->deleted || volume->sectors[sector].users == 0) {
        volume->extent_budget--;
        volume->sectors[sector].visit = volume->visit;
        return true;
    }
    node->incomplete = node->needs_store = true;
    return false;
}

/* Counts the node as a user, and reports the first sector that it shares. */
static void use(struct volume *volume, struct disk_node *node, uint32_t sector, bool *shares)
{
    struct sector_state *state = &volume->sectors[sector];
    if (sector == 0 || state->system)
        return;
    if (state->users++ == 0) {
        state->owner = node;
    } else if (!*shares) {
        *shares = true;
        volume_fault(volume, node, "cross-link", sector, "is cross-linked with %s",
                     title_of(volume, state->owner));
    }
}

/* Returns whether none of its sectors has an earlier user. */
static bool trace(struct volume *volume, struct disk_node *node)
{
    bool shares = false;
    volume->visit++;
    volume->system->trace(volume, node);
    for (size_t i = 0; i < node_part_count(node) && !node->deleted; i++)
        use(volume, node, *node_part(node, i), &shares);
    return !shares;
}

/* Folders come before files, so that a file that runs into one does not hide what is in it. */
static void read_folders(struct volume *volume)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        struct disk_node *folder = volume->nodes.items[i];
        if (!folder->is_folder || folder->deleted)
            continue;
        if (!trace(volume, folder)) {
            folder->incomplete = true;
        } else if (node_depth(folder) > VOLUME_DEPTH_LIMIT) {
            folder->incomplete = true;
            volume_fault(volume, folder, "too-deep", node_entry_sector(volume, folder),
                         "is past the limit of %d nested folders", VOLUME_DEPTH_LIMIT);
        } else {
            volume->system->read_folder(volume, folder);
        }
    }
}

/* A chain that changes its file number where it shares sectors has run into another file. */
static void mark_strays(struct volume *volume)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        struct disk_node *node = volume->nodes.items[i];
        node->may_be_cut |= node->has_strayed && node_shares_sectors(volume, node);
    }
}

static void read_files(struct volume *volume, bool deleted)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        struct disk_node *node = volume->nodes.items[i];
        if (node->is_folder || node->deleted != deleted)
            continue;
        trace(volume, node);
        if (node->left_open && !deleted) {
            node->needs_store = true;
            volume_fault(volume, node, "left-open", node_entry_sector(volume, node),
                         "was left open");
        }
    }
}

/* People draw pictures in a directory with the names of empty entries, so those may repeat. */
static void find_repeated_names(struct volume *volume)
{
    for (size_t i = 1; i < volume->nodes.count; i++) {
        struct disk_node *node = volume->nodes.items[i];
        if (!node->deleted && node->size > 0 && node_child(node->parent, &node->name) != node)
            volume_fault(volume, node, "repeated-name", node_entry_sector(volume, node),
                         "is the name of another entry too");
    }
}

static bool is_wrongly_free(const struct sector_state *state)
{
    return state->managed && state->marked_free && (state->system || state->users > 0);
}

static void report_run(struct volume *volume, uint32_t first, uint32_t last)
{
    const struct sector_state *state = &volume->sectors[first];
    const char *rest =
        last == first ? "" : arena_printf(&volume->arena, " (through sector %u)", (unsigned)last);
    if (sector_is_lost(state))
        volume_fault(volume, NULL, "lost", first, "marked as used, but in no file%s", rest);
    else
        volume_fault(volume, NULL, "marked-free", first, "marked as free, but used by %s%s",
                     state->owner != NULL && state->owner->parent != NULL
                         ? node_path(state->owner, &volume->arena)
                         : "the file system",
                     rest);
}

static void audit_free_map(struct volume *volume)
{
    uint32_t count = volume->disk->geometry.sector_count;
    for (uint32_t first = 1; first <= count; first++) {
        const struct sector_state *state = &volume->sectors[first];
        bool (*is_alike)(const struct sector_state *) =
            sector_is_lost(state) ? sector_is_lost : is_wrongly_free;
        if (!is_alike(state))
            continue;
        uint32_t last = first;
        while (last < count && is_alike(&volume->sectors[last + 1]) &&
               volume->sectors[last + 1].owner == state->owner)
            last++;
        report_run(volume, first, last);
        first = last;
    }
}

/* A boot program may be longer than the usual three sectors. */
static void reserve_long_boot(struct volume *volume)
{
    uint32_t count =
        MIN(volume_sector(volume, 1)[BOOT_SECTOR_COUNT], volume->disk->geometry.sector_count);
    for (uint32_t sector = DISK_BOOT_SECTORS + 1;
         sector <= count && sector_is_lost(&volume->sectors[sector]); sector++)
        volume_reserve(volume, sector, 1, false);
}

void volume_scan(struct volume *volume)
{
    size_t count = volume->disk->geometry.sector_count;
    volume->sectors = memory_alloc((count + 1) * sizeof *volume->sectors);
    volume->extent_budget = COVER_LIMIT * count;
    volume->lowest_free = 1;
    volume->root = node_new(volume);
    volume->root->is_folder = true;
    volume->system->read_layout(volume);
    volume->header_in_doubt = volume->faults.count > 0;
    read_folders(volume);
    read_files(volume, false);
    read_files(volume, true);
    mark_strays(volume);
    find_repeated_names(volume);
    reserve_long_boot(volume);
    audit_free_map(volume);
}

bool volume_open(struct volume *volume, struct disk *disk)
{
    static const struct file_system *const systems[] = { &sparta_file_system,
                                                         &dos2_relative_file_system,
                                                         &dos2_file_system };
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        *volume = (struct volume){ .disk = disk, .system = systems[i] };
        if (systems[i]->detect(volume)) {
            volume_scan(volume);
            return true;
        }
    }
    *volume = (struct volume){ 0 };
    return false;
}

const char *volume_foreign_title(const struct disk *disk)
{
    enum {
        DOS3_BOOT_SECTORS = 9,
        DOS3_FOLDER = 16,
        DOS3_MARK_AT = 15,
        DOS3_MARK = 0xA5,
        DOS_XE_START = 0x0730,
        SPARTA_1 = 0x11,
    };
    const uint8_t *boot = disk_sector(disk, 1);
    if (disk->geometry.sector_size == 128 && disk_has_sector(disk->geometry, DOS3_FOLDER) &&
        boot[BOOT_SECTOR_COUNT] == DOS3_BOOT_SECTORS &&
        disk_sector(disk, DOS3_FOLDER)[DOS3_MARK_AT] == DOS3_MARK)
        return "Atari DOS 3";
    if (boot[0] == 'X' && get_le16(boot + 7) == DOS_XE_START)
        return "Atari DOS XE";
    return boot[6] == 0x4C && boot[7] == 0x80 && boot[SPARTA_VERSION] == SPARTA_1 ? "SpartaDOS 1"
                                                                                  : NULL;
}

const char *volume_why_read_only(const struct volume *volume, struct arena *arena)
{
    if (volume->format >= FORMAT_DOS1)
        return arena_printf(arena, "this is a %s disk, which can only be read",
                            volume_format_title(volume->format));
    return volume->format == FORMAT_SPARTA ? NULL : dos2_why_unknown(volume, arena);
}

void volume_close(struct volume *volume)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        VEC_FREE(&volume->nodes.items[i]->children);
        VEC_FREE(&volume->nodes.items[i]->data);
        VEC_FREE(&volume->nodes.items[i]->maps);
    }
    VEC_FREE(&volume->nodes);
    VEC_FREE(&volume->faults);
    free(volume->sectors);
    arena_free(&volume->arena);
    *volume = (struct volume){ 0 };
}

const char *volume_refuses(enum volume_format format, struct disk_geometry geometry)
{
    enum {
        SPARTA_MIN_SECTORS = 16
    };
    uint32_t size = geometry.sector_size;
    uint32_t count = geometry.sector_count;
    switch (format) {
    case FORMAT_DOS2:
    case FORMAT_DOS2D:
        if (size != (format == FORMAT_DOS2 ? 128 : 256))
            return "dos2 has sectors of 128 bytes, and dos2d of 256";
        return count >= DOS2_MIN_SECTORS && count <= DISK_STANDARD_SECTORS
                   ? NULL
                   : "a DOS 2 disk has 369 to 720 sectors; dos25, mydos and sparta have more";
    case FORMAT_DOS25:
        return disk_is_enhanced(geometry) ? NULL : "a DOS 2.5 disk has 1040 sectors of 128 bytes";
    case FORMAT_MYDOS:
        return size <= 256 && count >= DOS2_MIN_SECTORS
                   ? NULL
                   : "a MyDOS disk has at least 369 sectors, of 128 or 256 bytes";
    default:
        break;
    }
    return count >= SPARTA_MIN_SECTORS ? NULL : "a SpartaDOS disk has at least 16 sectors";
}

void volume_format(struct volume *volume, struct disk *disk, enum volume_format format)
{
    *volume = (struct volume){
        .disk = disk,
        .system = format == FORMAT_SPARTA ? &sparta_file_system : &dos2_file_system,
        .format = format,
    };
    volume->system->format(disk, format);
    volume_scan(volume);
    /* Its only faults are those of a map that has not been filled in. */
    volume->faults.count = 0;
    for (uint32_t sector = 1; sector <= disk->geometry.sector_count; sector++)
        volume->sectors[sector].marked_free |= sector_is_lost(&volume->sectors[sector]);
    volume_commit(volume);
}

void volume_read(const struct volume *volume, const struct disk_node *file, struct buf *out)
{
    size_t left = file->size;
    for (size_t i = 0; i < file->data.count && left > 0; i++) {
        struct disk_extent extent = file->data.items[i];
        size_t len = MIN(left, extent.len);
        if (extent.sector == 0)
            buf_fill(out, 0, len);
        else
            buf_add(out, volume_sector(volume, extent.sector), len);
        left -= len;
    }
}

uint32_t volume_payload(const struct volume *volume)
{
    return volume->disk->geometry.sector_size - volume->system->trailer_size;
}

bool volume_has_folders(const struct volume *volume)
{
    return volume->format == FORMAT_MYDOS || volume->format == FORMAT_SPARTA;
}
