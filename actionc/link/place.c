/* Items of the code stream, into the image. */
#include "actionc/link/linker.h"

static const struct piece *use_piece(struct linker *linker, struct piece *piece)
{
    if (piece != NULL && !piece->used) {
        library_use(&linker->library, piece);
        piece->address = piece->cartridge != 0 ? piece->cartridge : CARTRIDGE_START;
        linker->unsettled = true;
    }
    return piece;
}

const struct piece *linker_use_entry(struct linker *linker, uint16_t cartridge)
{
    return use_piece(linker, library_at(&linker->library, cartridge));
}

uint16_t linker_resolve(struct linker *linker, struct ref ref)
{
    struct label *label = ref.label;
    if (label == NULL)
        return ref.offset;
    if (label->cartridge != 0) {
        const struct piece *piece = linker_use_entry(linker, label->cartridge);
        label->address = piece != NULL ? piece->address : label->cartridge;
    } else if (label->in_library) {
        label->address = use_piece(linker, library_named(&linker->library, label->name))->address;
    } else if (!label->placed) {
        return linker->origin;
    }
    return ref_address(ref);
}

static void set_label(struct linker *linker, struct label *label, uint16_t address)
{
    linker->unsettled |= !label->placed || label->address != address;
    label->address = address;
    label->placed = true;
}

void place_row(struct linker *linker, enum row_kind kind, unsigned size, struct ref named)
{
    bool is_code = kind == ROW_INSTRUCTION || kind == ROW_BLOCK;
    struct row row = {
        .kind = kind,
        .address = image_here(linker->image),
        .size = size,
        .span = linker->span,
        .routine = linker->routine,
        .name = named.label != NULL ? named.label->name : NULL,
        .name_offset = named.offset,
        .starts_statement = is_code && linker->statement_is_due,
    };
    linker->statement_is_due &= !is_code;
    struct row *last = linker->rows.count > 0 ? &linker->rows.items[linker->rows.count - 1] : NULL;
    if ((kind == ROW_DATA || kind == ROW_BLOCK) && !row.starts_statement && last != NULL &&
        last->kind == kind && last->address + last->size == row.address &&
        last->routine == row.routine && last->span.source == row.span.source &&
        row.span.source != NULL && span_position(last->span).row == span_position(row.span).row)
        last->size += size;
    else
        VEC_PUSH(&linker->rows, row);
}

void place_label(struct linker *linker, struct label *label)
{
    set_label(linker, label, (uint16_t)image_here(linker->image));
    if (label->name != NULL)
        place_row(linker, ROW_LABEL, 0, (struct ref){ label, 0 });
}

void place_value(struct linker *linker, uint16_t value, unsigned size, bool symbolic)
{
    for (unsigned byte = 0; byte < size; byte++)
        image_add(linker->image, (uint8_t)(value >> 8 * byte),
                  CELL_VALUE | (symbolic ? CELL_SYMBOLIC : 0));
}

struct value {
    uint16_t number;
    bool symbolic;
};

static struct value fetch(struct linker *linker, uint16_t address)
{
    uint8_t word[2] = { 0 };
    bool known = image_fetch(linker->image, address, &word[0]);
    known &= image_fetch(linker->image, address + 1, &word[1]);
    if (!known && linker->final_pass)
        report_error(linker->report, REFUSE_OURS, linker->span,
                     "'^' reads $%04X while compiling, but only a running Atari has a value there",
                     address);
    return (struct value){ get_le16(word), linker->image->cells[address] & CELL_SYMBOLIC };
}

static struct value evaluate(struct linker *linker, const struct term *term)
{
    struct value sum = { 0 };
    for (; term != NULL; term = term->next) {
        if (term->kind == TERM_FETCH) {
            sum = fetch(linker, sum.number);
            continue;
        }
        uint16_t number = linker_resolve(linker, term->ref);
        sum.number += term->kind == TERM_ADD ? number : -number;
        sum.symbolic |= term->ref.label != NULL;
    }
    return sum;
}

static void place_data(struct linker *linker, enum row_kind kind, struct value value, unsigned size)
{
    place_row(linker, kind, size, (struct ref){ 0 });
    place_value(linker, value.number, size, value.symbolic);
}

static void place_space(struct linker *linker, unsigned size)
{
    if (size > 0)
        place_row(linker, ROW_SPACE, size, (struct ref){ 0 });
    while (size-- > 0)
        image_add(linker->image, 0, 0);
}

static void place_array(struct linker *linker, const struct item *item)
{
    const struct symbol *array = item->symbol;
    bool small = array->kind == SYMBOL_SMALL_ARRAY;
    if (small && item->value != NULL) {
        set_label(linker, array->address.label, evaluate(linker, item->value).number);
        return;
    }
    place_label(linker, array->address.label);
    if (small)
        place_space(linker, item->size);
    else if (item->value != NULL)
        place_data(linker, ROW_DATA, evaluate(linker, item->value), 2);
    else if (array->sized)
        place_data(linker, ROW_DATA,
                   (struct value){ linker_resolve(linker, array->elements), true }, 2);
    else
        place_space(linker, 2);
    if (!small && array->sized)
        place_data(linker, ROW_DATA, (struct value){ (uint16_t)item->size, false }, 2);
}

static void obey_set(struct linker *linker, const struct item *set)
{
    uint16_t target = evaluate(linker, set->target).number;
    struct value value = evaluate(linker, set->value);
    unsigned flags = value.symbolic ? CELL_SYMBOLIC : 0;
    image_store(linker->image, target, (uint8_t)value.number, flags);
    if (value.number > UINT8_MAX)
        image_store(linker->image, target + 1, value.number >> 8, flags);
}

void place_item(struct linker *linker, const struct item *item, enum row_kind kind)
{
    if (item->span.source != NULL)
        linker->span = item->span;
    struct value value = { 0 };
    switch (item->kind) {
    case ITEM_LABEL:
    case ITEM_STAR:
    case ITEM_END:
        place_label(linker, item->label);
        break;
    case ITEM_EQUATE:
        set_label(linker, item->label, evaluate(linker, item->value).number);
        break;
    case ITEM_BYTES:
        place_row(linker, kind, (unsigned)item->bytes.len, (struct ref){ 0 });
        for (size_t i = 0; i < item->bytes.len; i++)
            place_value(linker, item->bytes.data[i], 1, false);
        break;
    case ITEM_VALUE:
        value = evaluate(linker, item->value);
        place_data(linker, kind, value, item->size != 0 ? item->size : 1 + (value.number > 0xFF));
        break;
    case ITEM_SPACE:
        place_space(linker, item->size);
        break;
    case ITEM_SET:
        obey_set(linker, item);
        break;
    case ITEM_ARRAY:
        place_array(linker, item);
        break;
    case ITEM_ROUTINE:
        assemble_routine(linker, item->routine);
        break;
    }
}
