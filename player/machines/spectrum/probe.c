#include "player/machines/spectrum/probe.h"

#include <string.h>

#include "common/charset/spectrum.h"
#include "player/machines/spectrum/spectrum.h"

#define PATIENCE 200 /* frames for each probe, and for each key */

/* Each must end in another state than the one before it, which it would otherwise pass in. */
static const struct probe {
    const char *subject, *typed;
    enum activity activity;
    const char *code, *printed;
    int line, statement;
} probes[] = {
    { "an error", "7 print 1;:return\rrun\r", ACTIVITY_FAILED, "7", "1", 7, 2 },
    { "INPUT", "input n:print n;:pause 0:stop\r", ACTIVITY_WANTS_LINE, "", "", -1, -1 },
    { "PAUSE", "5\r", ACTIVITY_WANTS_KEY, "", "5", -1, -1 },
    { "STOP", "k", ACTIVITY_ENDED, "9", "", -1, -1 },
    { "INKEY$", "7 if inkey$=\"\" then run\rrun\r", ACTIVITY_WANTS_KEY, "", "", 7, -1 },
    { "INKEY$", "k", ACTIVITY_ENDED, "0", "", 7, -1 },
    { "IN", "7 if in 1022=in 510 then run\rrun\r", ACTIVITY_WANTS_KEY, "", "", 7, -1 },
    { "IN", "a", ACTIVITY_ENDED, "0", "", 7, -1 },
    { "PEEK", "7 if peek 23560=13 then run\rrun\r", ACTIVITY_WANTS_KEY, "", "", 7, -1 },
    { "PEEK", "k", ACTIVITY_ENDED, "0", "", 7, -1 },
    { "\"scroll?\"", "print at 21,0'1;1/0\r", ACTIVITY_PAGING, "", "\r1", -1, -1 },
    { "\"scroll?\"", "k", ACTIVITY_FAILED, "6", "", -1, -1 },
    { "SAVE", "save \"\177\" code 9,2:load \"\177\" code 3e4:print peek 3e4=peek 9;\r",
      ACTIVITY_PAGING, "", "", -1, -1 },
    { "LOAD", "k", ACTIVITY_ENDED, "0", "1", -1, -1 },
    { "USR", "print usr 31e3\r", ACTIVITY_CRASHED, "", "", -1, -1 },
};

static void type(struct machine *machine, const char *text, const struct frame_output *output)
{
    for (; *text != '\0'; text++) {
        spectrum_family.type(machine, (uint8_t)*text);
        for (unsigned frame = 0; frame < PATIENCE && spectrum_family.is_typing(machine); frame++)
            machine_step(machine, output);
    }
}

static bool has_arrived(const struct probe *probe, const struct machine *machine)
{
    struct machine_status status = machine_status(machine);
    return status.activity == probe->activity && strcmp(status.code, probe->code) == 0 &&
           status.line == probe->line &&
           (probe->statement < 0 || status.statement == probe->statement);
}

static bool passes(const struct probe *probe, struct machine *machine)
{
    struct buf printed = { 0 };
    const struct frame_output output = { .printed = &printed };
    type(machine, probe->typed, &output);
    for (unsigned frame = 0; frame < PATIENCE && !has_arrived(probe, machine); frame++)
        machine_step(machine, &output);
    bool passed = has_arrived(probe, machine) && strcmp(buf_str(&printed), probe->printed) == 0;
    buf_free(&printed);
    return passed;
}

const char *probe_firmware(const struct spectrum *zx)
{
    struct machine *copy = machine_copy(&zx->machine);
    size_t passed = 0;
    while (passed < COUNT_OF(probes) && passes(&probes[passed], copy))
        passed++;
    free(copy);
    return passed < COUNT_OF(probes) ? probes[passed].subject : NULL;
}
