#include "tests/unit/support/unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"

static void read_from(const char *folder, const char *path, struct buf *out)
{
    char full[4096];
    snprintf(full, sizeof full, "%s/%s", folder, path);
    if (!file_read(full, out, &DIAG_PRINTED(.program = "test", .stream = stderr)))
        fail_msg("cannot read %s", full);
}

void read_measured(const char *path, struct buf *out)
{
    read_from("tests/measured", path, out);
}

void read_shared(const char *path, struct buf *out)
{
    const char *folder = getenv("SHARED") != NULL ? getenv("SHARED") : "../shared";
    if (!file_is_folder(folder))
        skip();
    read_from(folder, path, out);
}
