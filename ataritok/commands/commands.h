/* ataritok's two commands, which read and write the files round the library's work. */
#ifndef ATARITOK_COMMANDS_COMMANDS_H
#define ATARITOK_COMMANDS_COMMANDS_H

#include "ataritok/ataritok.h"
#include "common/host/output.h"

struct ataritok_command {
    struct intake_options intake;
    struct output_options output;
    struct ataritok_options own;
    bool writes_listing; /* and no saved program; `own.codes` is then for the output */
};

void ataritok_command_build(struct tool *tool, const char *path,
                            const struct ataritok_command *options);

/* `path` is a saved program or a disk image. `name` chooses one on a disk, and may be NULL. */
void ataritok_command_list(struct tool *tool, const char *path, const char *name,
                           const struct ataritok_command *options);

#endif
