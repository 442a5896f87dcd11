/* Opens pictures and PDFs, and hands each page to the reader. */
#ifndef SCANLIST_COMMANDS_PICTURES_H
#define SCANLIST_COMMANDS_PICTURES_H

#include "common/host/tool.h"
#include "scanlist/scanlist.h"

/* Counted from 1. With zeros, it is all the pages. */
struct page_numbers {
    int first, last;
};

/* False after an error. */
bool pictures_read(struct tool *tool, const char *path, struct page_numbers range,
                   struct scan *scan);

#endif
