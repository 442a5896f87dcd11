#include "player/machine/rom_probe.h"

#include <string.h>

#define PATIENCE 200 /* frames for each probe, and for each key */

static struct buf codes_of(const struct charset *charset, const char *text)
{
    struct buf codes = { 0 };
    while (*text != '\0') {
        size_t len = strcspn(text, "\n");
        charset->read(text, len, &codes);
        if (text[len] == '\n')
            buf_add_byte(&codes, charset->newline);
        text += len + (text[len] == '\n');
    }
    return codes;
}

static bool has_arrived(const struct rom_probe *probe, const struct machine *machine)
{
    struct machine_status status = machine_status(machine);
    return status.activity == probe->activity && strcmp(status.code, probe->code) == 0 &&
           status.line == probe->line &&
           (probe->statement < 0 || status.statement == probe->statement);
}

static bool passes(const struct rom_probe *probe, struct machine *machine)
{
    const struct family *family = machine->family;
    struct buf typed = codes_of(family->charset, probe->typed);
    struct buf wanted = codes_of(family->charset, probe->printed), printed = { 0 };
    const struct frame_output output = { .printed = &printed };
    for (size_t i = 0; i < typed.len; i++) {
        family->type(machine,
                     typed.data[i] == family->charset->newline ? TYPE_ENTER : typed.data[i]);
        for (unsigned frame = 0; frame < PATIENCE && family->is_typing(machine); frame++)
            machine_step(machine, &output);
    }
    for (unsigned frame = 0; frame < PATIENCE && !has_arrived(probe, machine); frame++)
        machine_step(machine, &output);
    bool passed = has_arrived(probe, machine) && printed.len == wanted.len &&
                  memcmp(buf_str(&printed), buf_str(&wanted), wanted.len) == 0;
    buf_free(&typed);
    buf_free(&wanted);
    buf_free(&printed);
    return passed;
}

const char *rom_probe(const struct machine *machine, const struct rom_probe *probes, size_t count)
{
    struct machine *copy = machine_copy(machine);
    size_t passed = 0;
    while (passed < count && passes(&probes[passed], copy))
        passed++;
    free(copy);
    return passed < count ? probes[passed].subject : NULL;
}
