#include "player/host/guard.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "common/media/media.h"
#include "player/host/media.h"

bool guard_output(struct diag *diag, const char *option, const char *path)
{
    if (path == NULL)
        return true;
    bool is_picture = strcmp(option, "--screen") == 0 && path_has_ending(path, ".png");
    const char *kind = is_picture ? NULL : kind_by_any_ending(path);
    if (file_is_regular(path) && (kind_by_source_ending(path) != NULL || media_is_wanted(path)))
        diag_file_error(diag, STATUS_USAGE, path,
                        "%s would write over this; it takes the name of a new file", option);
    else if (kind != NULL)
        diag_file_error(diag, STATUS_USAGE, path, "%s is the ending of %s, which %s does not write",
                        path_ending(path), kind, option);
    else
        return true;
    return false;
}
