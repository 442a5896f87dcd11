#include "player/watch/tally.h"

#include <string.h>

static int compare_places(const void *first, const void *second)
{
    const struct tally_entry *a = first;
    const struct tally_entry *b = second;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    if (a->position.row != b->position.row)
        return a->position.row < b->position.row ? -1 : 1;
    if (a->is_aside != b->is_aside)
        return a->is_aside ? 1 : -1;
    return (a->position.column > b->position.column) - (a->position.column < b->position.column);
}

void tally_merge(struct tally *tally)
{
    struct tally_entry *entries = tally->entries.items;
    if (tally->entries.count == 0)
        return;
    qsort(entries, tally->entries.count, sizeof *entries, compare_places);
    size_t last = 0;
    for (size_t i = 1; i < tally->entries.count; i++) {
        if (compare_places(&entries[last], &entries[i]) != 0) {
            entries[++last] = entries[i];
        } else {
            entries[last].runs += entries[i].runs;
            entries[last].cycles += entries[i].cycles;
        }
    }
    tally->entries.count = tally->merged = last + 1;
}

/* The tally's own copy, so that the entries of one file share a pointer. */
static const char *own_name(struct tally *tally, const char *file)
{
    size_t count = tally->entries.count;
    if (count > 0 && strcmp(tally->entries.items[count - 1].file, file) == 0)
        return tally->entries.items[count - 1].file;
    for (size_t i = 0; i < tally->files.count; i++) {
        if (strcmp(tally->files.items[i], file) == 0)
            return tally->files.items[i];
    }
    VEC_PUSH(&tally->files, arena_copy(&tally->arena, file, strlen(file)));
    return tally->files.items[tally->files.count - 1];
}

void tally_add(struct tally *tally, struct tally_entry entry)
{
    /* Merging at each doubling bounds the memory, and does not sort everything for each run. */
    if (tally->entries.count > 2 * tally->merged)
        tally_merge(tally);
    entry.file = own_name(tally, entry.file);
    VEC_PUSH(&tally->entries, entry);
}

void tally_pack(const struct tally *tally, struct buf *out)
{
    for (size_t i = 0; i < tally->entries.count; i++) {
        const struct tally_entry *entry = &tally->entries.items[i];
        buf_add(out, entry, sizeof *entry);
        buf_add(out, entry->file, strlen(entry->file) + 1);
    }
}

void tally_unpack(struct tally *tally, struct bytes packed)
{
    for (size_t at = 0; at < packed.len;) {
        struct tally_entry entry;
        memcpy(&entry, packed.data + at, sizeof entry);
        entry.file = (const char *)packed.data + at + sizeof entry;
        at += sizeof entry + strlen(entry.file) + 1;
        tally_add(tally, entry);
    }
}

void tally_free(struct tally *tally)
{
    VEC_FREE(&tally->files);
    VEC_FREE(&tally->entries);
    arena_free(&tally->arena);
    tally->merged = 0;
}
