/* Each command reads its own options. argv[0] is its name. */
#ifndef ATRTOOL_COMMANDS_H
#define ATRTOOL_COMMANDS_H

#include "common/host/tool.h"

/* Every command takes every name, so that one list of flags serves a whole Makefile. */
extern const char *const atrtool_warnings[];

/* The operands that follow the image. */
static inline struct arguments after_first(struct arguments operands)
{
    return (struct arguments){ operands.items + 1, operands.count - 1 };
}

/* Writes a report to standard output, and frees it. */
static inline void print_report(struct buf *out)
{
    fputs(buf_str(out), stdout);
    buf_free(out);
}

void command_create(struct tool *tool, int argc, char **argv);
void command_ls(struct tool *tool, int argc, char **argv);
void command_info(struct tool *tool, int argc, char **argv);
void command_check(struct tool *tool, int argc, char **argv);
void command_get(struct tool *tool, int argc, char **argv);
void command_extract(struct tool *tool, int argc, char **argv);
void command_put(struct tool *tool, int argc, char **argv);
void command_rm(struct tool *tool, int argc, char **argv);
void command_mv(struct tool *tool, int argc, char **argv);
void command_mkdir(struct tool *tool, int argc, char **argv);
void command_lock(struct tool *tool, int argc, char **argv);
void command_unlock(struct tool *tool, int argc, char **argv);
void command_convert(struct tool *tool, int argc, char **argv);

/* Runs the command that argv[1] names. */
void commands_run(struct tool *tool, int argc, char **argv);

#endif
