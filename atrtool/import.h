/* Host files and folders onto a disk, for create and put. */
#ifndef ATRTOOL_IMPORT_H
#define ATRTOOL_IMPORT_H

#include "atrtool/image_file.h"

struct origin {
    const struct node *node;
    const char *path;
};

struct importer {
    struct image *image;
    bool text, lock, replace;
    bool stuck;                 /* no later file can go in either */
    VEC(struct origin) origins; /* so that a clash can name both files */
    struct buf file;            /* each host file in turn */
};

/* Splits FILE=NAME, unless a host file has that whole name. `name` gets NULL if there is none. */
const char *import_split(struct tool *tool, const char *argument, const char **name);

/* FILE[=NAME]. A folder goes in whole; on a disk without folders, its files go in the root. */
void import_argument(struct importer *importer, const char *argument);

/* A file that has been read already, into the root. NULL after an error. */
struct node *import_bytes(struct importer *importer, const char *path, const struct disk_name *name,
                          struct bytes contents, enum store_style style);

void importer_free(struct importer *importer);

#endif
