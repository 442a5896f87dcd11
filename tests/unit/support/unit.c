#include "tests/unit/support/unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"

void read_shared(const char *path, struct buf *out)
{
    const char *folder = getenv("SHARED");
    if (folder == NULL)
        folder = "../shared";
    if (!file_is_folder(folder))
        skip();

    char full[4096];
    snprintf(full, sizeof full, "%s/%s", folder, path);
    struct diag diag = DIAG_PRINTED(.program = "test", .stream = stderr);
    if (!file_read(full, out, &diag))
        fail_msg("cannot read %s", full);
}
