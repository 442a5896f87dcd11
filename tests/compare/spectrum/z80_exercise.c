/* z80_exercise ZEXALL.COM: runs the exerciser to its end, and fails if any of its tests does. */
#include <inttypes.h>
#include <string.h>

#include "common/host/diag_printer.h"
#include "tests/bench/z80/z80_cpm.h"

#define SLICE 1000000

int main(int argc, char **argv)
{
    static struct cpm cpm;
    struct diag diag = DIAG_PRINTED(.program = "z80_exercise", .stream = stderr);
    if (argc != 2) {
        fputs("usage: z80_exercise ZEXALL.COM\n", stderr);
        return STATUS_USAGE;
    }
    if (!cpm_load(&cpm, argv[1], &diag))
        return diag.status;
    uint64_t tstates = 0;
    while (!cpm.cpu.halted)
        tstates += cpm_run(&cpm, SLICE);
    const char *text = buf_str(&cpm.printed);
    bool passed = strstr(text, "ERROR") == NULL && strstr(text, "Tests complete") != NULL;
    printf("%s\n%" PRIu64 " million T-states\n", text, tstates / SLICE);
    buf_free(&cpm.printed);
    return passed ? STATUS_OK : STATUS_BAD_INPUT;
}
