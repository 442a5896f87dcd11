/* Lists a program as text that builds to the same bytes, as cleanly as that allows. */
#ifndef ZXTAP_LIST_LISTER_H
#define ZXTAP_LIST_LISTER_H

#include "zxtap/listing/program.h"

/* `machine` is UNSET to choose the one that suits the program. */
void list_program(struct buf *out, const struct tape_header *header, struct bytes contents,
                  int machine);

#endif
