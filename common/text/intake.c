#include "common/text/intake.h"

#include "common/base/path.h"
#include "common/text/decode.h"

const struct source *intake_read(struct tool *tool, const char *path)
{
    struct bytes contents;
    if (!tool_read(tool, path, &contents))
        return NULL;
    return text_decode(&tool->arena, path_is_standard(path) ? "<stdin>" : path, contents,
                       &tool->diag);
}

bool intake_listing(struct tool *tool, const struct source *source,
                    const struct intake_options *options, const struct language *language,
                    struct text *listing)
{
    (void)language;
    if (options->article || options->errata.count > 0) {
        diag_fail(&tool->diag, STATUS_USAGE, NO_SPAN, "this build reads plain listings only");
        return false;
    }
    text_add_span(listing, (struct span){ source, 0, source->len });
    return true;
}
