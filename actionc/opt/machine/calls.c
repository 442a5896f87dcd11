/*
 * Calls. The first three argument bytes travel in A, X and Y, as the language has it. Between
 * optimised routines the rest go straight to the callee's cells, unread ones are left out, and the
 * result comes back in A and X.
 */
#include "actionc/opt/machine/selector.h"

static unsigned parameter_parts(const struct routine *routine, const struct value *values,
                                unsigned count, struct part *parts)
{
    unsigned position = 0;
    for (unsigned i = 0; i < count; i++) {
        for (unsigned byte = 0; byte < parameter_width(routine, i); byte++)
            parts[position++] = (struct part){ values[i], byte };
    }
    return position;
}

void select_entry(struct selector *selector)
{
    const struct unit *unit = selector->unit;
    struct value values[PARAMETER_LIMIT];
    struct part parts[ARGUMENT_BYTES];
    for (unsigned i = 0; i < unit->routine->parameter_count; i++)
        values[i] = value_reg(unit->parameters[i], parameter_width(unit->routine, i));
    unsigned count = parameter_parts(unit->routine, values, unit->routine->parameter_count, parts);
    for (unsigned at = 0; at < count && (at < REGISTER_BYTES || unit->is_standard); at++) {
        if (at >= REGISTER_BYTES)
            put_byte(selector, LDA, value_at(ARGUMENTS + at, 1), 0);
        put_byte(selector, register_set(at < REGISTER_BYTES ? CELL_A + at : CELL_A)->store,
                 parts[at].value, parts[at].byte);
    }
}

/* Loads those that have a value, which must be direct. Returns them as a set. */
static unsigned load_registers(struct selector *selector, const struct part *parts)
{
    unsigned passes = 0;
    for (unsigned at = REGISTER_BYTES; at-- > 0;) {
        if (parts[at].value.kind != VALUE_NONE) {
            put_byte(selector, register_set(CELL_A + at)->load, parts[at].value, parts[at].byte);
            passes |= CPU_BIT(CELL_A + at);
        }
    }
    return passes;
}

void put_call(struct selector *selector, struct ref target, const struct part *parts)
{
    unsigned passes = load_registers(selector, parts);
    put(selector, (struct instruction){ JSR, FORM_MEMORY, .ref = target, .passes = passes });
    selector->last_loaded = (struct residents){ 0 };
}

void store_result(struct selector *selector, struct value result, unsigned width)
{
    if (width == 1) {
        put_low_result(selector, result);
    } else {
        put_byte(selector, STX, result, 1);
        put_byte(selector, STA, result, 0);
    }
}

void select_call(struct selector *selector, const struct step *call)
{
    const struct unit *callee = call->unit;
    bool is_optimised = callee != NULL && !callee->is_plain;
    bool is_private = is_optimised && !callee->is_standard;
    /* Plain code works an argument out in its place from $A0, and some routines read it there. */
    struct ref entry = call->callee->entry;
    bool is_os = entry.label == NULL && entry.offset >= CARTRIDGE_END;
    bool stores_all = callee != NULL && callee->is_plain && !is_os;
    struct part parts[ARGUMENT_BYTES] = { 0 };
    unsigned count = parameter_parts(call->callee, call->arguments, call->argument_count, parts);
    for (unsigned at = count; at-- > 0;) {
        struct value place = value_at(ARGUMENTS + at, 1);
        if (is_private && !(callee->needs >> at & 1)) {
            parts[at].value.kind = VALUE_NONE;
        } else if (at >= REGISTER_BYTES || stores_all) {
            place.ref = is_private ? callee->argument_places[at] : place.ref;
            put_byte(selector, LDA, parts[at].value, parts[at].byte);
            put_byte(selector, STA, place, 0);
        }
    }
    if (call_repeats_a_in_y(call->callee, count))
        parts[2] = parts[0];
    put_call(selector, call->callee->entry, parts);
    if (call->result.kind != VALUE_NONE && is_optimised)
        store_result(selector, call->result, call->width);
    else if (call->result.kind != VALUE_NONE)
        select_copy(selector, call->result, value_at(RESULT, call->width));
}

void select_return(struct selector *selector, const struct step *step)
{
    struct part parts[REGISTER_BYTES] = { 0 };
    unsigned width =
        step->left.kind == VALUE_NONE ? 0 : type_width(selector->unit->routine->symbol->type);
    for (unsigned byte = 0; byte < width; byte++)
        parts[byte] = (struct part){ step->left, byte };
    unsigned passes = load_registers(selector, parts);
    if (width > 0 && selector->unit->is_standard)
        store_result(selector, value_at(RESULT, width), width);
    put(selector, (struct instruction){ RTS, .passes = passes });
}
