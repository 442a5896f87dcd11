/* The front end: from a listing to a typed program. */
#ifndef ACTIONC_FRONT_PARSE_H
#define ACTIONC_FRONT_PARSE_H

#include "actionc/report.h"
#include "actionc/tree/tree.h"
#include "common/text/text.h"
#include "common/tool/options.h"

/* `program` starts as all zeros. It is fit to compile only if no error was reported. */
void parse_program(struct tool *tool, struct report *report, const struct text *listing,
                   const char *path, struct arguments include_folders, struct program *program);

#endif
