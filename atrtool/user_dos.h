/* --dos DOS.atr: the boot sectors and system files of the user's own DOS. */
#ifndef ATRTOOL_USER_DOS_H
#define ATRTOOL_USER_DOS_H

#include "atrtool/import.h"

/* Sets `source->boot.dos`, or reports that the disk starts none. */
bool user_dos_find(struct image *source);

/* Copies the DOS that `source` starts to a new disk, unless it could not read that disk. */
bool user_dos_install(struct importer *importer, struct image *source);

/* Has that DOS start the program as AUTORUN.SYS. */
void user_dos_add_program(struct importer *importer, const char *path, struct bytes program);

#endif
