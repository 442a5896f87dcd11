#include "player/watch/tally.h"

#include <string.h>

void tally_add(struct tally *tally, struct tally_entry entry)
{
    size_t file = tally->files.count;
    while (file > 0 && strcmp(tally->files.items[file - 1], entry.file) != 0)
        file--;
    if (file == 0) {
        VEC_PUSH(&tally->files, arena_copy(&tally->arena, entry.file, strlen(entry.file)));
        file = tally->files.count;
    }
    entry.file = tally->files.items[file - 1];
    VEC_PUSH(&tally->entries, entry);
}

static int compare_places(const void *first, const void *second)
{
    const struct tally_entry *a = first;
    const struct tally_entry *b = second;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    if (a->position.row != b->position.row)
        return a->position.row < b->position.row ? -1 : 1;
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
    tally->entries.count = last + 1;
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
    tally_merge(tally);
}

void tally_free(struct tally *tally)
{
    VEC_FREE(&tally->files);
    VEC_FREE(&tally->entries);
    arena_free(&tally->arena);
}
