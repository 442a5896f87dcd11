/* Tells a damaged tape from a file of another kind. */
#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/media/kind.h"
#include "common/text/foreign.h"
#include "zxtap/tape/inspect.h"

/* A TAP starts with any length, and so perhaps with another format's signature. */
static bool may_be_tap(struct bytes file, const char *name)
{
    struct diag silent = { 0 };
    struct tape tape;
    bool is_whole = tape_read(&tape, name, file, &silent);
    tape_free(&tape);
    return is_whole || path_has_ending(name, ".tap");
}

static const char *other_kind(struct bytes file, const char *name)
{
    if (kind_by_ending(name) != NULL)
        return kind_by_ending(name);
    if (path_has_ending(name, ".o"))
        return "a ZX80 program";
    if (foreign_by_signature(file) != NULL && !may_be_tap(file, name))
        return foreign_by_signature(file);
    bool is_text = file.len > 2 && memchr(file.data, 0, file.len) == NULL &&
                   utf8_is_valid((const char *)file.data, file.len);
    return is_text ? "text" : NULL;
}

bool tape_is_plausible(struct bytes file, const char *name, struct diag *diag)
{
    const char *kind = tape_recognises(file) ? NULL : other_kind(file, name);
    if (kind != NULL)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is %s, not a TAP or TZX tape", kind);
    return kind == NULL;
}
