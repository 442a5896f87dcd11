#include "player/host/guard.h"

#include "common/base/file.h"
#include "common/media/kind.h"
#include "player/host/media.h"

bool guard_output(struct diag *diag, const char *option, const char *path)
{
    if (path == NULL || !file_is_regular(path) ||
        !(kind_by_source_ending(path) != NULL || media_is_wanted(path)))
        return true;
    diag_file_error(diag, STATUS_USAGE, path,
                    "%s would write over this; it takes the name of a new file", option);
    return false;
}
