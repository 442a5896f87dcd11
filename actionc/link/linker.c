#include "actionc/link/linker.h"

#define PASS_LIMIT 100

static bool library_fits(const struct linker *linker, uint32_t address)
{
    return address >= DOS_END && address + linker->library.size <= SCREEN_START &&
           !image_is_taken(linker->image, address, linker->library.size);
}

static void reserve_library(struct linker *linker, uint32_t address)
{
    linker->library_start = address;
    linker->unsettled |= library_place(&linker->library, (uint16_t)address);
    for (size_t i = 0; i < linker->library.pieces.count; i++) {
        const struct piece *piece = &linker->library.pieces.items[i];
        if (!piece->used)
            continue;
        VEC_PUSH(&linker->rows,
                 (struct row){ ROW_LIBRARY, address, piece->size, .name = piece->name });
        address += piece->size;
    }
}

/* Only a program that chooses its own addresses can be parted from its library. */
static void end_code(struct linker *linker)
{
    struct image *image = linker->image;
    linker->span = NO_SPAN;
    place_row(linker, ROW_INSTRUCTION, 1, (struct ref){ 0 });
    place_value(linker, (uint16_t)opcode_encode(RTS, MODE_IMPLIED), 1, false);
    uint32_t here = image_here(image);
    if ((image->pointer_set || here < DOS_START) && !library_fits(linker, here))
        linker->library_displaced = true;
    if (!linker->library_displaced) {
        reserve_library(linker, here);
        image->pointer += linker->library.size;
    }
}

static void place_late_arrays(struct linker *linker)
{
    for (size_t i = linker->program->late_arrays.count; i-- > 0;) {
        const struct symbol *array = linker->program->late_arrays.items[i];
        if (array->kind == SYMBOL_SMALL_ARRAY)
            continue;
        linker->span = array->span;
        place_label(linker, array->elements.label);
        place_row(linker, ROW_LATE_ARRAY, array->size, array->address);
        linker->image->pointer += array->size;
    }
}

/* The lowest room above the usual origin; failing that, after the end, to be refused there. */
static uint32_t find_room(const struct linker *linker, uint32_t arrays_start, uint32_t end)
{
    uint32_t start = DEFAULT_ORIGIN;
    for (uint32_t at = start; at < SCREEN_START; at++) {
        if (linker->image->cells[at] != 0 || (at >= arrays_start && at < end))
            start = at + 1;
        else if (at + 1 - start == linker->library.size)
            return start;
    }
    return end;
}

static void fill_word(struct linker *linker, const char *piece_name, unsigned offset,
                      uint16_t value)
{
    uint32_t address = library_named(&linker->library, piece_name)->address + offset;
    if (address + 1 < MEMORY_SIZE)
        put_le16(linker->image->bytes + address, value);
}

static void copy_library(struct linker *linker, uint16_t start, uint32_t end)
{
    struct image *image = linker->image;
    for (size_t i = 0; i < linker->library.pieces.count; i++) {
        const struct piece *piece = &linker->library.pieces.items[i];
        if (!piece->used || piece->address + piece->size > MEMORY_SIZE)
            continue;
        library_copy(&linker->library, piece, image->bytes + piece->address);
        for (unsigned at = 0; at < piece->size; at++)
            image->cells[piece->address + at] |= CELL_LIBRARY | CELL_VALUE;
    }
    fill_word(linker, "ProgramStart", 1, start);
    fill_word(linker, "ProgramEnd", 0, (uint16_t)end);
    linker->start = library_named(&linker->library, "Start")->address;
}

/* Until a SET changes them, they lead to the cartridge's own routines. */
static void preset_vectors(struct linker *linker)
{
    static const struct {
        uint16_t vector;
        const char *piece;
    } helpers[] = {
        { VECTOR_SHIFT_LEFT, "ShiftLeft" }, { VECTOR_SHIFT_RIGHT, "ShiftRight" },
        { VECTOR_MULTIPLY, "Multiply" },    { VECTOR_DIVIDE, "Divide" },
        { VECTOR_REMAINDER, "Remainder" },  { VECTOR_STORE_ARGUMENTS, "StoreArguments" },
    };
    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        image_preset(linker->image, helpers[i].vector,
                     library_named(&linker->library, helpers[i].piece)->cartridge);
}

static void run_pass(struct linker *linker)
{
    struct image *image = linker->image;
    image_reset(image, linker->origin);
    preset_vectors(linker);
    linker->rows.count = 0;
    linker->unsettled = false;
    for (const struct item *item = linker->program->items.first; item != NULL; item = item->next) {
        place_item(linker, item, ROW_DATA);
        if (item->kind == ITEM_END)
            end_code(linker);
    }
    uint32_t arrays_start = image_here(image);
    place_late_arrays(linker);
    uint32_t end = image_here(image);

    if (linker->library_displaced) {
        reserve_library(linker, find_room(linker, arrays_start, end));
        end = MAX(end, linker->library_start + linker->library.size);
    } else if (image->pointer_set) {
        uint32_t library_end = linker->library_start + linker->library.size;
        if (image_is_taken(image, linker->library_start, linker->library.size) ||
            (arrays_start < library_end && end > linker->library_start))
            linker->library_displaced = linker->unsettled = true;
        end = MAX(end, library_end);
    }
    uint16_t start = linker_resolve(linker, linker->program->start);
    image->called[start] = true;
    link_cartridge_calls(linker);
    if (!linker->unsettled)
        copy_library(linker, start, end);
}

void link_program(struct linker *linker)
{
    linker->image = memory_alloc(sizeof *linker->image);
    library_open(&linker->library);
    library_use(&linker->library, library_named(&linker->library, "Start"));
    unsigned passes = 0;
    do
        run_pass(linker);
    while (linker->unsettled && ++passes < PASS_LIMIT);
    linker->final_pass = true;
    run_pass(linker);
    unsigned errors = linker->report->diag->errors;
    check_fit(linker);
    if (linker->unsettled && linker->report->diag->errors == errors)
        report_error(linker->report, REFUSE_OURS, NO_SPAN,
                     "the program's addresses depend on one another, and never settle");
}

void linker_free(struct linker *linker)
{
    for (size_t i = 0; i < linker->program->routines.count; i++)
        VEC_FREE(&linker->code[i].lines);
    free(linker->code);
    free(linker->image);
    library_close(&linker->library);
    VEC_FREE(&linker->rows);
}

unsigned linked_bytes(const struct linker *linker, enum row_kind kind)
{
    unsigned bytes = 0;
    for (size_t i = 0; i < linker->rows.count; i++) {
        if (linker->rows.items[i].kind == kind)
            bytes += linker->rows.items[i].size;
    }
    return bytes;
}

unsigned linked_program_bytes(const struct linker *linker)
{
    return linked_bytes(linker, ROW_INSTRUCTION) + linked_bytes(linker, ROW_BLOCK) +
           linked_bytes(linker, ROW_DATA) + linked_bytes(linker, ROW_SPACE);
}
