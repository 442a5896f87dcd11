/* Who holds each sector of a volume: counting, taking and giving back. */
#include <string.h>

#include "common/disk/file_system.h"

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

void volume_reserve(struct volume *volume, uint32_t first, uint32_t count)
{
    for (uint32_t sector = first; sector < first + count; sector++)
        volume->sectors[sector].system = true;
}

void volume_reserve_movable(struct volume *volume, uint32_t first, uint32_t count)
{
    for (uint32_t sector = first; sector < first + count; sector++)
        volume->sectors[sector].system = volume->sectors[sector].movable = true;
}

void volume_claim(struct volume *volume, const struct node *node, uint32_t sector)
{
    volume->sectors[sector].owner = node;
    volume->sectors[sector].users = 1;
    volume->sectors[sector].marked_free = false;
}

/* A sector that a file uses is never taken, whatever a damaged map says. */
uint32_t volume_allocate(struct volume *volume, const struct node *node, uint32_t count)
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

bool node_shares_sectors(const struct volume *volume, const struct node *node)
{
    for (size_t i = 0; i < node_part_count(node); i++) {
        if (volume->sectors[*node_part(node, i)].users > 1)
            return true;
    }
    return false;
}

bool node_entry_is_shared(const struct volume *volume, const struct node *node)
{
    return node->parent != NULL && node_shares_sectors(volume, node->parent);
}

bool volume_sector_is_blank(const struct volume *volume, uint32_t sector)
{
    const uint8_t *bytes = volume_sector(volume, sector);
    return memcmp(bytes, bytes + 1, disk_sector_size(volume->disk->geometry, sector) - 1) == 0;
}
