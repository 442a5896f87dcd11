/* Names as a user writes them: [D:]FOLDER/NAME.EXT in any letter case, with ">" or "\" for "/". */
#ifndef ATRTOOL_SELECT_H
#define ATRTOOL_SELECT_H

#include "atrtool/image_file.h"

enum selection {
    SELECT_LIVE = 1,
    SELECT_DELETED = 2,
    SELECT_BOTH = SELECT_LIVE | SELECT_DELETED,
};

bool has_wildcard(const char *pattern);

static inline bool is_selected(const struct node *node, enum selection selection)
{
    /* A file that has moved leaves a deleted entry with no name. */
    return node->deleted ? (selection & SELECT_DELETED) && node->name.bytes[0] != 0
                         : selection & SELECT_LIVE;
}

bool nodes_have(const struct nodes *nodes, const struct node *node);

/* Appends what matches each pattern, each node once. It is an error if a pattern matches none. */
bool select_nodes(struct image *image, struct arguments patterns, enum selection selection,
                  struct nodes *found);

/* Reports text that is not exactly a name that the disk's DOS can open. */
bool parse_name(struct image *image, const char *text, struct disk_name *name);

/*
 * The folder that `path` leads into, and in `last` what follows it, which may be "". Missing
 * folders are made if `make`. NULL after an error.
 */
struct node *select_folder(struct image *image, const char *path, bool make, const char **last);

/* The live folder inside `folder` that has this name, or NULL. */
struct node *select_subfolder(const struct node *folder, const char *text, size_t len);

#endif
