/*
 * Checks that our 6502 code is our own, by listing the runs of bytes that it shares with an
 * original, wherever they lie in that. It prints only our addresses and names, and never a byte.
 *
 *     shared_runs os OS.rom                   our OS: runs of 20 bytes or more
 *     shared_runs library ACTION.rom          the ACTION! library: runs of 16 or more
 *     shared_runs files ORIGINAL FILE...      any files, such as compiled programs: 16 or more
 *
 * The library can be linked anywhere, so each address in it matches any two bytes. The status is 1
 * if there is a run outside the parts that an interface dictates.
 */
#include <string.h>

#include "actionc/link/link.h"
#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "player/machines/atari/firmware/firmware.h"

#define SHORTEST_IN_OS 20
#define SHORTEST_IN_PROGRAM 16

/* The library is built twice, at two addresses; see actionc/runtime/rules.mk. */
extern const unsigned char actionc_runtime_code[];
extern const size_t actionc_runtime_code_size;

struct region {
    size_t first, last;
    const char *name;
    bool is_dictated;
};

struct subject {
    const char *name;
    struct bytes code;
    const uint8_t *moved; /* the same code linked at another page, or NULL */
    size_t origin, shortest;
    const struct region *regions;
    size_t region_count;
};

static const struct region os_regions[] = {
    { 0xDD89, 0xDDBF, "the loads and stores, whose fixed entries leave room for nothing else",
      true },
    { 0xDE4D, 0xDE94, "the coefficients of 10^x", true },
    { 0xDF66, 0xDFF5, "the coefficients of the logarithm and the arctangent", true },
    { 0xE200, 0xE2FF, "the font's lines and blocks, which must meet their neighbours", true },
    { 0xFB49, 0xFC10, "the tables of character codes and keys", true },
};

/* Only the high byte of an address differs between the two copies. */
static bool is_in_address(const struct subject *ours, size_t at)
{
    size_t count = MIN(2, ours->code.len - at);

    return ours->moved != NULL && memcmp(&ours->code.data[at], &ours->moved[at], count) != 0;
}

static size_t longest_run(const struct subject *ours, size_t start, struct bytes original)
{
    size_t longest = 0;

    for (size_t at = 0; at < original.len; at++) {
        size_t len = 0, limit = MIN(original.len - at, ours->code.len - start);

        while (len < limit && (original.data[at + len] == ours->code.data[start + len] ||
                               is_in_address(ours, start + len)))
            len++;
        longest = MAX(longest, len);
    }
    return longest;
}

/* One byte over and over is an empty buffer or the start of a table, and no code. */
static bool is_filler(const struct subject *ours, size_t start, size_t len)
{
    for (size_t at = start; at < start + len; at++)
        if (ours->code.data[at] != ours->code.data[start + len / 2] && !is_in_address(ours, at))
            return false;
    return true;
}

/* Returns whether an interface dictates the whole run. */
static bool report_run(const struct subject *ours, size_t first, size_t len)
{
    size_t last = first + len - 1;
    bool is_dictated = false;

    printf("%s, $%04zX: %zu bytes", ours->name, first, len);
    for (size_t i = 0; i < ours->region_count; i++) {
        const struct region *region = &ours->regions[i];

        if (first <= region->last && last >= region->first)
            printf(", %s", region->name);
        is_dictated |= region->is_dictated && first >= region->first && last <= region->last;
    }
    puts(is_dictated ? "" : ": NOT DICTATED");
    return is_dictated;
}

/* Returns the number of runs that nothing dictates. */
static size_t compare(const struct subject *ours, struct bytes original)
{
    size_t count = 0, reached = 0;

    for (size_t start = 0; start < ours->code.len; start++) {
        size_t len = longest_run(ours, start, original);

        if (len >= ours->shortest && start + len > reached) {
            reached = start + len;
            count += !is_filler(ours, start, len) && !report_run(ours, ours->origin + start, len);
        }
    }
    return count;
}

static size_t compare_os(struct bytes original)
{
    return compare(&(struct subject){ "os",
                                      { player_atari_os_rom, ROM_SIZE },
                                      NULL,
                                      ROM_START,
                                      SHORTEST_IN_OS,
                                      os_regions,
                                      COUNT_OF(os_regions) },
                   original);
}

static size_t compare_library(struct bytes original)
{
    struct library library = { 0 };
    VEC(struct region) routines = { 0 };

    library_open(&library);
    for (size_t i = 0; i < library.pieces.count; i++) {
        const struct piece *piece = &library.pieces.items[i];
        struct region routine = { piece->start, piece->start + piece->size - 1, piece->name,
                                  false };

        VEC_PUSH(&routines, routine);
    }

    /* The directory of names, which comes first, is in no program. */
    size_t start = library.pieces.items[0].start, size = actionc_runtime_code_size / 2;
    const uint8_t *code = &actionc_runtime_code[start];
    size_t count = compare(&(struct subject){ "library",
                                              { code, size - start },
                                              code + size,
                                              start,
                                              SHORTEST_IN_PROGRAM,
                                              routines.items,
                                              routines.count },
                           original);
    free(routines.items);
    free(library.pieces.items);
    return count;
}

static size_t compare_file(const char *path, struct bytes original, struct diag *diag)
{
    struct buf file = { 0 };
    size_t count = 0;

    if (file_read(path, &file, diag))
        count = compare(
            &(struct subject){ path, buf_bytes(&file), .shortest = SHORTEST_IN_PROGRAM }, original);
    buf_free(&file);
    return count;
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "shared_runs", .stream = stderr);
    struct buf original = { 0 };
    bool is_os = argc == 3 && strcmp(argv[1], "os") == 0;
    bool is_library = argc == 3 && strcmp(argv[1], "library") == 0;
    size_t count = 0;

    if (!is_os && !is_library && (argc < 4 || strcmp(argv[1], "files") != 0)) {
        fputs("usage: shared_runs os OS.rom | library ACTION.rom | files ORIGINAL FILE...\n",
              stderr);
        return STATUS_USAGE;
    }
    if (!file_read(argv[2], &original, &diag))
        return (int)diag.status;
    if (is_os)
        count = compare_os(buf_bytes(&original));
    if (is_library)
        count = compare_library(buf_bytes(&original));
    for (int i = 3; i < argc; i++)
        count += compare_file(argv[i], buf_bytes(&original), &diag);
    printf("%zu runs that nothing dictates\n", count);
    buf_free(&original);
    return count != 0 ? STATUS_BAD_INPUT : (int)diag.status;
}
