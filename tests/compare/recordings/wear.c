/* wear SEED <CLEAN.wav >WORN.wav: damages a recording that zx80tok or zxtap wrote. */
#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/unit/common/worn_tape.h"

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "wear", .stream = stderr);
    struct buf clean = { 0 };
    struct buf worn = { 0 };
    if (argc != 2) {
        diag_usage(&diag, "usage: wear SEED <CLEAN.wav >WORN.wav");
    } else if (file_read("-", &clean, &diag)) {
        uint32_t seed = (uint32_t)strtoul(argv[1], NULL, 10);
        wear_tape(buf_bytes(&clean), wear_of_seed(seed), seed, &worn);
        file_write("-", buf_bytes(&worn), &diag);
    }
    buf_free(&clean);
    buf_free(&worn);
    return (int)diag.status;
}
