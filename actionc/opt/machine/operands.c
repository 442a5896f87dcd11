/* Instructions whose operand is one byte of a value. */
#include "actionc/opt/machine/selector.h"

void put(struct selector *selector, struct instruction instruction)
{
    instruction.step = selector->step;
    VEC_PUSH(&selector->block->code, instruction);
}

void put_implied(struct selector *selector, enum mnemonic mnemonic)
{
    put(selector, (struct instruction){ .mnemonic = mnemonic });
}

void put_number(struct selector *selector, enum mnemonic mnemonic, unsigned number)
{
    put(selector, (struct instruction){ mnemonic, FORM_LOW, .ref = { NULL, number & 0xFF } });
}

int known_byte(struct value value, unsigned byte)
{
    if (byte >= value.width)
        return 0;
    return value_is_number(value) ? value.ref.offset >> 8 * byte & 0xFF : -1;
}

static unsigned cell_holding(const struct residents *residents, unsigned reg)
{
    return residents->regs[CELL_X] == reg ? CELL_X : residents->regs[CELL_Y] == reg ? CELL_Y : 0;
}

unsigned resident_cell(const struct selector *selector, struct value value)
{
    return value.kind == VALUE_REG ? cell_holding(&selector->residents, value.reg) : 0;
}

static unsigned choose_index(const struct selector *selector, unsigned reg)
{
    const unsigned *residents = selector->residents.regs;
    unsigned cell = cell_holding(&selector->residents, reg);
    if (cell == 0 && (residents[CELL_X] != 0 || residents[CELL_Y] != 0))
        cell = residents[CELL_X] != 0 ? CELL_Y : CELL_X;
    if (cell == 0)
        cell = cell_holding(&selector->last_loaded, reg);
    return cell != 0 ? cell : selector->x_used_by == selector->step ? CELL_Y : CELL_X;
}

static void load_index(struct selector *selector, unsigned cell, unsigned reg)
{
    put(selector, (struct instruction){ register_set(cell)->load, FORM_CELL, .cell = 2 * reg });
    selector->last_loaded.regs[cell] = reg;
    if (cell == CELL_X)
        selector->x_used_by = selector->step;
}

static void put_memory(struct selector *selector, enum mnemonic mnemonic, struct value place,
                       unsigned byte)
{
    struct instruction instruction = { mnemonic, FORM_MEMORY, .ref = ref_plus(place.ref, byte) };
    if (place.reg != 0) {
        if (place.index != 0) {
            load_index(selector, CELL_Y, place.index);
            if (byte > 0)
                put_implied(selector, INY);
        } else {
            put_number(selector, LDY, instruction.ref.offset);
            selector->last_loaded.regs[CELL_Y] = 0;
        }
        instruction = (struct instruction){ mnemonic, FORM_POINTER, .cell = 2 * place.reg };
    } else if (place.index != 0) {
        unsigned cell = choose_index(selector, place.index);
        load_index(selector, cell, place.index);
        instruction.form = cell == CELL_X ? FORM_X : FORM_Y;
    }
    put(selector, instruction);
}

void put_byte(struct selector *selector, enum mnemonic mnemonic, struct value value, unsigned byte)
{
    int known = known_byte(value, byte);
    if (known >= 0)
        put_number(selector, mnemonic, (unsigned)known);
    else if (value.kind == VALUE_CONSTANT)
        put(selector,
            (struct instruction){ mnemonic, byte == 0 ? FORM_LOW : FORM_HIGH, .ref = value.ref });
    else if (value.kind == VALUE_REG)
        put(selector, (struct instruction){ mnemonic, FORM_CELL, .cell = 2 * value.reg + byte });
    else
        put_memory(selector, mnemonic, value, byte);
}

void put_copy(struct selector *selector, struct value to, struct value from, unsigned byte)
{
    put_byte(selector, LDA, from, byte);
    put_byte(selector, STA, to, byte);
}

void put_low_result(struct selector *selector, struct value result)
{
    put_byte(selector, STA, result, 0);
    if (result.width == 2)
        put_copy(selector, result, value_number(0), 1);
}

/* A guess, which only decides the order of operands. It looks past the storing of a high byte
 * of zero, for that is likely to go. */
bool a_holds(const struct selector *selector, struct value value, unsigned byte)
{
    const struct instructions *code = &selector->block->code;
    for (size_t i = code->count; value.kind == VALUE_REG && byte < value.width && i-- > 0;) {
        const struct instruction *instruction = &code->items[i];
        if ((instruction->mnemonic == STA || instruction->mnemonic == LDA) &&
            instruction->form == FORM_CELL && instruction->cell == 2 * value.reg + byte)
            return true;
        if ((instruction_writes(instruction) & CPU_BIT(CELL_A)) &&
            !(instruction->mnemonic == LDA && instruction_is_number(instruction, 0)))
            break;
    }
    return false;
}

bool is_direct(struct value value)
{
    return value.kind != VALUE_MEMORY || (value.reg == 0 && value.index == 0);
}

bool can_change_in_place(struct selector *selector, struct value value)
{
    return is_direct(value) || (value.reg == 0 && choose_index(selector, value.index) == CELL_X);
}
