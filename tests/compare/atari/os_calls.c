/*
 * os_calls [--print] PART COUNT OS.rom: makes the same generated calls on that ROM and on ours, and
 * shows where the answers differ. With --print it prints that ROM's answers instead.
 */
#include <stdlib.h>
#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/unit/player/atari_os/transcript.h"

static const struct part {
    const char *name;
    void (*transcribe)(struct machine *machine, unsigned count, struct buf *out);
} parts[] = { { "float", transcribe_float }, { "cio", transcribe_cio } };

static const struct part *find_part(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcmp(parts[i].name, name) == 0)
            return &parts[i];
    return NULL;
}

static bool transcribe(const struct part *part, unsigned count, struct named_bytes rom,
                       struct buf *out)
{
    struct machine *machine = os_start(rom);

    if (machine == NULL)
        return false;
    part->transcribe(machine, count, out);
    free(machine);
    return true;
}

static size_t count_calls(struct buf *transcript)
{
    size_t count = 0;

    for (size_t i = 1; i < transcript->len; i++)
        count += transcript->data[i - 1] == '-' && transcript->data[i] == '>';
    return count;
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "os_calls", .stream = stderr);
    struct buf rom = { 0 }, original = { 0 }, ours = { 0 };
    bool print = argc == 5 && strcmp(argv[1], "--print") == 0;
    const struct part *part = argc == 4 + print ? find_part(argv[argc - 3]) : NULL;

    if (part == NULL) {
        fputs("usage: os_calls [--print] float|cio COUNT OS.rom\n", stderr);
        return STATUS_USAGE;
    }

    const char *path = argv[argc - 1];
    unsigned count = (unsigned)strtoul(argv[argc - 2], NULL, 10);
    bool ok = file_read(path, &rom, &diag) &&
              transcribe(part, count, (struct named_bytes){ path, buf_bytes(&rom) }, &original);

    if (ok && print) {
        ok = file_write("-", buf_bytes(&original), &diag);
    } else if (ok && transcribe(part, count, (struct named_bytes){ 0 }, &ours)) {
        size_t differences = transcript_compare(buf_bytes(&original), buf_bytes(&ours), stdout);

        printf("%zu calls, %zu differ\n", count_calls(&original), differences);
        ok = differences == 0;
    }
    buf_free(&rom);
    buf_free(&original);
    buf_free(&ours);
    return ok ? 0 : STATUS_BAD_INPUT;
}
