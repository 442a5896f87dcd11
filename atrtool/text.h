/* --text: line ends, tabs and the Atari's spelling. Any file comes back byte for byte. */
#ifndef ATRTOOL_TEXT_H
#define ATRTOOL_TEXT_H

#include "common/host/tool.h"

void text_from_atari(struct bytes file, struct buf *out);

/* Reports each character that the Atari lacks. */
bool text_to_atari(struct tool *tool, const char *path, struct bytes file, struct buf *out);

#endif
