/* Adds up what each statement ran and cost, and writes that as LCOV, a summary or a profile. */
#include "player/observe/observe.h"

#include <string.h>

#include "common/base/utf8.h"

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

void tally_merge(struct coverage_tally *tally)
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
static const char *own_name(struct coverage_tally *tally, const char *file)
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

void tally_add(struct coverage_tally *tally, struct tally_entry entry)
{
    /* Merging at each doubling bounds the memory, and does not sort everything for each run. */
    if (tally->entries.count > 2 * tally->merged)
        tally_merge(tally);
    entry.file = own_name(tally, entry.file);
    VEC_PUSH(&tally->entries, entry);
}

void tally_pack(const struct coverage_tally *tally, struct buf *out)
{
    for (size_t i = 0; i < tally->entries.count; i++) {
        const struct tally_entry *entry = &tally->entries.items[i];
        buf_add(out, entry, sizeof *entry);
        buf_add(out, entry->file, strlen(entry->file) + 1);
    }
}

void tally_unpack(struct coverage_tally *tally, struct bytes packed)
{
    for (size_t at = 0; at < packed.len;) {
        struct tally_entry entry;
        memcpy(&entry, packed.data + at, sizeof entry);
        entry.file = (const char *)packed.data + at + sizeof entry;
        at += sizeof entry + strlen(entry.file) + 1;
        tally_add(tally, entry);
    }
}

void tally_free(struct coverage_tally *tally)
{
    VEC_FREE(&tally->files);
    VEC_FREE(&tally->entries);
    arena_free(&tally->arena);
    tally->merged = 0;
}

/* The reports, which go by rows */

enum reach {
    REACH_NONE,
    REACH_PART,
    REACH_ALL,
};

struct row_coverage {
    struct tally_entry total; /* `runs` is that of its busiest statement */
    enum reach reach;
};

struct row_list {
    struct row_coverage *items;
    size_t count, capacity;
};

/* Adds the rows of the file that starts at entry `at`, and returns where the next file starts. */
static size_t add_rows(const struct coverage_tally *tally, size_t at, struct row_list *rows)
{
    const char *file = tally->entries.items[at].file;
    size_t first = rows->count;
    for (; at < tally->entries.count && tally->entries.items[at].file == file; at++) {
        const struct tally_entry *entry = &tally->entries.items[at];
        enum reach reach = entry->runs > 0 ? REACH_ALL : REACH_NONE;
        struct row_coverage *last = rows->count > first ? &rows->items[rows->count - 1] : NULL;
        if (last == NULL || last->total.position.row != entry->position.row) {
            VEC_PUSH(rows, (struct row_coverage){ *entry, reach });
            continue;
        }
        last->total.cycles += entry->cycles;
        /* A row's statements are sorted before its asides, which count only if it has none. */
        if (entry->is_aside != last->total.is_aside)
            continue;
        last->reach = last->reach == reach ? reach : REACH_PART;
        last->total.runs = MAX(last->total.runs, entry->runs);
    }
    return at;
}

static size_t count_reached(const struct row_list *rows)
{
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++)
        count += rows->items[i].reach != REACH_NONE;
    return count;
}

static void keep_statements(struct row_list *rows)
{
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (!rows->items[i].total.is_aside)
            rows->items[kept++] = rows->items[i];
    }
    rows->count = kept;
}

static void for_each_listing(const struct coverage_tally *tally, struct buf *out,
                             void (*write)(const char *, const struct row_list *, struct buf *))
{
    struct row_list rows = { 0 };
    for (size_t at = 0; at < tally->entries.count;) {
        const struct tally_entry *first = &tally->entries.items[at];
        rows.count = 0;
        at = add_rows(tally, at, &rows);
        keep_statements(&rows);
        if (first->position.column > 0)
            write(first->file, &rows, out);
    }
    VEC_FREE(&rows);
}

static void write_record(const char *file, const struct row_list *rows, struct buf *out)
{
    buf_printf(out, "TN:\nSF:%s\n", file);
    for (size_t i = 0; i < rows->count; i++)
        buf_printf(out, "DA:%u,%llu\n", (unsigned)rows->items[i].total.position.row,
                   (unsigned long long)rows->items[i].total.runs);
    buf_printf(out, "LF:%zu\nLH:%zu\nend_of_record\n", rows->count, count_reached(rows));
}

void coverage_write_lcov(const struct coverage_tally *tally, struct buf *out)
{
    for_each_listing(tally, out, write_record);
}

static void write_ranges(const char *title, const struct row_list *rows, enum reach reach,
                         struct buf *out)
{
    bool any = false;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].reach != reach)
            continue;
        size_t first = i;
        while (i + 1 < rows->count && rows->items[i + 1].reach == reach)
            i++;
        buf_printf(out, "%s%u", any ? ", " : title,
                   (unsigned)rows->items[first].total.position.row);
        if (i > first)
            buf_printf(out, "-%u", (unsigned)rows->items[i].total.position.row);
        any = true;
    }
    buf_fill(out, '\n', any);
}

static void write_summary(const char *file, const struct row_list *rows, struct buf *out)
{
    size_t reached = count_reached(rows);
    escape_terminal(out, file, strlen(file));
    buf_printf(out, ": %zu of %zu rows ran (%zu%%)\n", reached, rows->count,
               reached * 100 / MAX(rows->count, 1));
    write_ranges("  never: ", rows, REACH_NONE, out);
    write_ranges("  only in part: ", rows, REACH_PART, out);
}

void coverage_write_summary(const struct coverage_tally *tally, struct buf *out)
{
    for_each_listing(tally, out, write_summary);
}

static int compare_costs(const void *first, const void *second)
{
    const struct tally_entry *a = &((const struct row_coverage *)first)->total;
    const struct tally_entry *b = &((const struct row_coverage *)second)->total;
    if (a->cycles != b->cycles)
        return a->cycles > b->cycles ? -1 : 1;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->position.row < b->position.row ? -1 : 1;
}

void coverage_write_profile(const struct coverage_tally *tally, struct buf *out)
{
    struct row_list rows = { 0 };
    uint64_t all = 0;
    for (size_t at = 0; at < tally->entries.count;)
        at = add_rows(tally, at, &rows);
    for (size_t i = 0; i < rows.count; i++)
        all += rows.items[i].total.cycles;
    if (rows.count > 0)
        qsort(rows.items, rows.count, sizeof *rows.items, compare_costs);

    buf_printf(out, "%6s %12s %10s  %s\n", "share", "cycles", "runs", "row");
    for (size_t i = 0; i < rows.count; i++) {
        const struct tally_entry *total = &rows.items[i].total;
        if (total->runs == 0)
            continue;
        buf_printf(out, "%5.1f%% %12llu %10llu  ",
                   100.0 * (double)total->cycles / (double)MAX(all, 1),
                   (unsigned long long)total->cycles, (unsigned long long)total->runs);
        escape_terminal(out, total->file, strlen(total->file));
        buf_printf(out, total->position.column > 0 ? ":%u\n" : ", line %u\n",
                   (unsigned)total->position.row);
    }
    VEC_FREE(&rows);
}
