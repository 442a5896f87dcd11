/* An executable's segments, explained. */
#ifndef ATRTOOL_EXPLAIN_H
#define ATRTOOL_EXPLAIN_H

#include "common/host/tool.h"

/* A damaged file is an error, after the segments that come before the damage. */
void explain_xex(struct tool *tool, const char *name, struct bytes file, bool json);

#endif
