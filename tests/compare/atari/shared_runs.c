/*
 * shared_runs OS.rom: lists the runs of 20 bytes or more that our OS has in common with that ROM,
 * wherever they lie in it. It fails if one is outside the parts that the interface dictates.
 */
#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "player/machines/atari/firmware/os/rom.h"

enum {
    ROM_START = 0xC000,
    SHORTEST_RUN = 20
};

static const struct {
    unsigned first, last;
    const char *name;
} dictated[] = {
    { 0xCC00, 0xCFFF, "the accented font" },
    { 0xDA44, 0xDA65, "ZFR0 to FSUB, whose fixed entries leave room for nothing else" },
    { 0xDD89, 0xDDBF, "the loads and stores, whose fixed entries leave room for nothing else" },
    { 0xDE4D, 0xDE94, "the coefficients of 10^x" },
    { 0xDF66, 0xDFF5, "the coefficients of the logarithm and the arctangent" },
    { 0xE000, 0xE3FF, "the font" },
    { 0xFB49, 0xFC10, "the tables of character codes and keys" },
};

static size_t longest_run(struct bytes other, size_t start)
{
    size_t longest = 0;

    for (size_t at = 0; at < other.len; at++) {
        size_t len = 0;

        while (at + len < other.len && start + len < player_machines_atari_os_rom_size &&
               other.data[at + len] == player_machines_atari_os_rom[start + len])
            len++;
        longest = MAX(longest, len);
    }
    return longest;
}

static const char *part_holding(size_t first, size_t last)
{
    for (size_t i = 0; i < COUNT_OF(dictated); i++)
        if (first >= dictated[i].first && last <= dictated[i].last)
            return dictated[i].name;
    return NULL;
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "shared_runs", .stream = stderr);
    struct buf other = { 0 };
    size_t in_code = 0, reached = 0;

    if (argc != 2) {
        fputs("usage: shared_runs OS.rom\n", stderr);
        return STATUS_USAGE;
    }
    if (!file_read(argv[1], &other, &diag))
        return (int)diag.status;
    for (size_t start = 0; start < player_machines_atari_os_rom_size; start++) {
        size_t len = longest_run(buf_bytes(&other), start);

        if (len < SHORTEST_RUN || start + len <= reached)
            continue;
        reached = start + len;

        const char *part = part_holding(ROM_START + start, ROM_START + reached - 1);
        printf("$%04zX: %zu bytes in %s\n", ROM_START + start, len, part != NULL ? part : "CODE");
        in_code += part == NULL;
    }
    printf("%zu runs in code\n", in_code);
    buf_free(&other);
    return in_code == 0 ? 0 : STATUS_BAD_INPUT;
}
