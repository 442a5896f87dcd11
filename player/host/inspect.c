#include "player/host/inspect.h"

#include <string.h>

#define STACK_TOP 0x1FF
#define OPCODE_JSR 0x20
#define MOST_ELEMENTS 10

struct calls inspect_calls(const struct machine *machine, const struct srcmap *map)
{
    struct machine_status status = machine_status(machine);
    struct calls calls = { 0 };
    if (status.address >= 0 && srcmap_find_code(map, (uint16_t)status.address) != NULL)
        calls.addresses[calls.count++] = (uint16_t)status.address;

    /* The stack has no frames: a call is any pair of bytes that points at the end of a JSR. */
    for (int32_t at = status.stack; at >= 0 && at < STACK_TOP && calls.count < MOST_CALLS; at++) {
        uint16_t site = (uint16_t)(machine_peek_word(machine, (uint16_t)at) - 2);
        if (machine->family->peek(machine, site) == OPCODE_JSR &&
            srcmap_find_code(map, site) != NULL) {
            calls.addresses[calls.count++] = site;
            at++;
        }
    }
    return calls;
}

long inspect_number(unsigned long bits, enum srcmap_type type)
{
    long number = (long)(bits & (inspect_width(type) == 2 ? UINT16_MAX : UINT8_MAX));
    return type == SRCMAP_INT && number > INT16_MAX ? number - 0x10000 : number;
}

static void add_value(const struct machine *machine, uint16_t address, enum srcmap_type type,
                      struct buf *text)
{
    buf_printf(text, "%ld", inspect_number(machine_peek_word(machine, address), type));
}

static void add_elements(const struct machine *machine, const struct srcmap_variable *variable,
                         struct buf *text)
{
    uint16_t address = variable->address;
    if (variable->shape == SRCMAP_INDIRECT_ARRAY)
        address = machine_peek_word(machine, address);
    size_t width = inspect_width(variable->type);
    size_t count = variable->size > 0 ? variable->size / width : MOST_ELEMENTS + 1;
    buf_add_byte(text, '[');
    for (size_t i = 0; i < count && i < MOST_ELEMENTS; i++) {
        buf_fill(text, ' ', i > 0);
        add_value(machine, (uint16_t)(address + i * width), variable->type, text);
    }
    buf_printf(text, "%s] at $%04X", count > MOST_ELEMENTS ? " ..." : "", address);
}

static void add_variable(const struct machine *machine, const struct srcmap_variable *variable,
                         struct buf *text)
{
    if (variable->routine != NULL)
        buf_printf(text, "%s.", variable->routine);
    buf_printf(text, "%s = ", variable->name);
    if (variable->shape == SRCMAP_POINTER)
        buf_printf(text, "$%04X", machine_peek_word(machine, variable->address));
    else if (variable->shape == SRCMAP_SCALAR && variable->type != SRCMAP_RECORD)
        add_value(machine, variable->address, variable->type, text);
    else
        add_elements(machine, variable, text);
    buf_add_byte(text, '\n');
}

/* `routine` is NULL for the globals. */
static void add_scope(const struct machine *machine, const struct srcmap *map, const char *routine,
                      struct buf *text)
{
    for (size_t i = 0; i < map->variables.count; i++) {
        const struct srcmap_variable *variable = &map->variables.items[i];
        if (routine == NULL || variable->routine == NULL ? routine == variable->routine
                                                         : strcmp(routine, variable->routine) == 0)
            add_variable(machine, variable, text);
    }
}

void inspect_variables(const struct machine *machine, const struct srcmap *map, struct buf *text)
{
    if (machine->family->variables != NULL)
        machine->family->variables(machine, text);
    struct calls calls = inspect_calls(machine, map);
    const struct srcmap_routine *last = NULL;
    for (size_t i = 0; i < calls.count; i++) {
        const struct srcmap_routine *routine = srcmap_find_routine(map, calls.addresses[i]);
        if (routine != NULL && routine != last)
            add_scope(machine, map, routine->name, text);
        last = routine;
    }
    add_scope(machine, map, NULL, text);
}
