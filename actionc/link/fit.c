/* Where a program may not lie. */
#include "actionc/link/linker.h"

#define OS_PAGE_ZERO_END 0x80
#define OS_PAGES_END 0x480

struct zone {
    uint32_t start, end;
    const char *name;
    bool may_reserve; /* variables with no value may be declared over it */
};

static const struct zone zones[] = {
    { SCREEN_START, UINT32_MAX, "the screen", false },
    { DOS_START, DOS_END, "DOS", false },
    { 0, OS_PAGE_ZERO_END, "the OS's half of page zero", true },
    { PAGE_SIZE, OS_PAGES_END, "the stack and the OS's variables", true },
};

static bool overlaps(const struct row *row, uint32_t start, uint32_t end)
{
    return row->size > 0 && row->address < end && row->address + row->size > start;
}

static void report_zone(const struct linker *linker, const struct zone *zone, struct span span,
                        uint32_t first, uint32_t end)
{
    const char *where =
        zone->start == SCREEN_START
            ? arena_printf(linker->arena,
                           "does not fit: it ends at $%04X, %u bytes past the start of the screen "
                           "at $%04X",
                           end - 1, end - zone->start, zone->start)
            : arena_printf(linker->arena, "would load over %s ($%04X-$%04X), at $%04X-$%04X",
                           zone->name, zone->start, zone->end - 1, first, end - 1);
    unsigned program = linked_program_bytes(linker);
    unsigned library = linked_bytes(linker, ROW_LIBRARY);
    unsigned arrays = linked_bytes(linker, ROW_LATE_ARRAY);
    report_error(linker->report, REFUSE_MEMORY, span,
                 "the program %s; it takes %u bytes: %u of code and data, %u of run-time library "
                 "and %u of arrays",
                 where, program + library + arrays, program, library, arrays);
}

static bool check_zone(const struct linker *linker, const struct zone *zone)
{
    struct span span = NO_SPAN;
    uint32_t first = UINT32_MAX;
    uint32_t end = 0;
    for (size_t i = 0; i < linker->rows.count; i++) {
        const struct row *row = &linker->rows.items[i];
        if (row->span.source != NULL && end == 0)
            span = row->span;
        if (overlaps(row, zone->start, zone->end) &&
            !(zone->may_reserve && row->kind == ROW_SPACE)) {
            first = MIN(first, row->address);
            end = MAX(end, row->address + row->size);
        }
    }
    if (end == 0)
        return true;
    bool is_for_rom = linker->image->relocated && first >= CARTRIDGE_START && end <= CARTRIDGE_END;
    if (is_for_rom)
        report_warning(linker->report, W_MEMORY_CLASH, span,
                       "SET $B5 has put this code at $%04X-$%04X, where the screen is; it can run "
                       "only from a ROM",
                       first, end - 1);
    else
        report_zone(linker, zone, span, first, end);
    return is_for_rom;
}

/* On the cartridge the library was in ROM and the program lay elsewhere, so this may be new. */
static void check_fixed_variable(const struct linker *linker, const struct symbol *symbol)
{
    struct ref place = symbol_is_pointer(symbol) ? symbol->elements : symbol->address;
    if (place.label != NULL || place.offset < DOS_END ||
        (symbol_is_pointer(symbol) && !symbol->sized))
        return;
    for (size_t i = 0; i < linker->rows.count; i++) {
        const struct row *row = &linker->rows.items[i];
        if ((row->kind == ROW_LIBRARY || !linker->image->pointer_set) &&
            overlaps(row, place.offset, place.offset + MAX(symbol->size, 1))) {
            report_warning(linker->report, W_MEMORY_CLASH, symbol->span,
                           "'%s' is at $%04X, where the %s lies; move that with --origin",
                           symbol->name, place.offset,
                           row->kind == ROW_LIBRARY ? "run-time library" : "program itself");
            return;
        }
    }
}

void check_fit(const struct linker *linker)
{
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        if (!check_zone(linker, &zones[i]))
            return;
    }
    for (size_t i = 0; i < linker->program->variables.count; i++)
        check_fixed_variable(linker, linker->program->variables.items[i]);
}
