/* Reading a volume's tree, and the faults that any file system can have. */
#include "common/disk/file_system.h"

/* How many times over the files may cover the disk before the rest go unread. */
#define COVER_LIMIT 16
#define FAULT_LIMIT 1000

static const char *title_of(struct volume *volume, const struct node *node)
{
    return node->parent != NULL ? node_path(node, &volume->arena) : "the root folder";
}

void volume_fault(struct volume *volume, struct node *node, const char *kind, uint32_t sector,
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
    VEC_PUSH(&volume->faults,
             (struct fault){ kind, sector, node, arena_copy(&volume->arena, text.data, text.len) });
    buf_free(&text);
}

/* When a file and a doubtful header both claim a sector, the file is believed. */
static bool take_from_map(struct volume *volume, struct node *node, uint32_t sector)
{
    if (!volume->header_in_doubt || !volume->sectors[sector].movable || node->deleted)
        return false;
    volume_fault(volume, node, "vtoc-header", sector, "is where the header puts the free map");
    volume->sectors[sector].system = false;
    volume->disputed = sector;
    return true;
}

bool volume_follow(struct volume *volume, struct node *node, uint32_t from, uint32_t sector)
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
static void use(struct volume *volume, struct node *node, uint32_t sector, bool *shares)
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

/* Returns whether it has its sectors to itself so far. */
static bool trace(struct volume *volume, struct node *node)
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
        struct node *folder = volume->nodes.items[i];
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

static void mark_strays(struct volume *volume)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        struct node *node = volume->nodes.items[i];
        node->may_be_cut |= node->has_strayed && node_shares_sectors(volume, node);
    }
}

static void read_files(struct volume *volume, bool deleted)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        struct node *node = volume->nodes.items[i];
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

/* Entries with no sectors are often rows of a picture, which may repeat. */
static void find_repeated_names(struct volume *volume)
{
    for (size_t i = 1; i < volume->nodes.count; i++) {
        struct node *node = volume->nodes.items[i];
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
        volume_reserve(volume, sector, 1);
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
