/* Names as users type them: [D:]FOLDER/NAME.EXT in any letter case, with ">" or "\" for "/". */
#include "atrtool/atrtool.h"

#include <string.h>

#define SEPARATORS "/>\\"

bool has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?") != NULL;
}

bool node_is_selected(const struct disk_node *node, enum selection selection)
{
    /* A file that has moved leaves a deleted entry with no name. */
    return node->deleted ? (selection & SELECT_DELETED) && node->name.bytes[0] != 0
                         : selection & SELECT_LIVE;
}

static const char *skip_separators(const char *path)
{
    return path + strspn(path, SEPARATORS);
}

static const char *skip_drive(const char *path)
{
    size_t colon = to_upper(path[0]) != 'D' ? 0 : is_digit(path[1]) ? 2 : 1;
    return skip_separators(colon > 0 && path[colon] == ':' ? path + colon + 1 : path);
}

static bool is_spelled_as(const struct disk_node *node, const char *text, size_t len)
{
    struct disk_name_text name = disk_name_spell(&node->name);
    return strlen(name.text) == len && memcmp(name.text, text, len) == 0;
}

/*
 * To DOS, names that differ in letter case are different files. So the first pass takes only a name
 * that is spelled exactly as given, and the second, if that found nothing, whatever else matches.
 */
static void match(struct disk_node *node, const char *pattern, enum selection selection,
                  struct disk_nodes *found)
{
    if (*pattern == '\0') {
        if (node_is_selected(node, selection) || (node->is_folder && !node->deleted))
            VEC_PUSH(found, node);
        return;
    }
    size_t len = strcspn(pattern, SEPARATORS);
    size_t earlier = found->count;
    for (int pass = 0; pass < 2 && found->count == earlier; pass++) {
        for (size_t i = 0; i < node->children.count; i++) {
            struct disk_node *child = node->children.items[i];
            if (disk_name_matches(&child->name, pattern, len) &&
                is_spelled_as(child, pattern, len) == (pass == 0))
                match(child, skip_separators(pattern + len), selection, found);
        }
    }
}

bool nodes_have(const struct disk_nodes *nodes, const struct disk_node *node)
{
    for (size_t i = 0; i < nodes->count; i++) {
        if (nodes->items[i] == node)
            return true;
    }
    return false;
}

bool select_nodes(struct image_file *image, struct strings patterns, enum selection selection,
                  struct disk_nodes *found)
{
    bool ok = true;
    for (size_t i = 0; i < patterns.count; i++) {
        struct disk_nodes matches = { 0 };
        size_t earlier = found->count;
        /* An empty word is more likely an unset variable than a wish for the whole disk. */
        if (*patterns.items[i] != '\0')
            match(image->volume.root, skip_drive(patterns.items[i]), selection, &matches);
        for (size_t j = 0; j < matches.count; j++) {
            if (!nodes_have(&(struct disk_nodes){ .items = found->items, .count = earlier },
                            matches.items[j]))
                VEC_PUSH(found, matches.items[j]);
        }
        if (matches.count == 0)
            image_error(image, "no %sfile %s '%s'", selection == SELECT_DELETED ? "deleted " : "",
                        has_wildcard(patterns.items[i]) ? "matches" : "is named",
                        patterns.items[i]);
        ok = ok && matches.count > 0;
        VEC_FREE(&matches);
    }
    return ok;
}

bool parse_disk_name(struct image_file *image, const char *text, struct disk_name *name)
{
    bool underscore = volume_has_folders(&image->volume);
    if (disk_name_make(name, text, underscore))
        return true;
    image_error(image, "'%s' is not a %s name: up to 8 letters%s, then a dot and up to 3", text,
                volume_format_title(image->volume.format),
                underscore ? ", digits, _ or @" : " or digits");
    return false;
}

struct disk_node *select_subfolder(const struct disk_node *folder, const char *text)
{
    size_t len = strlen(text);
    struct disk_node *found = NULL;
    for (size_t i = 0; i < folder->children.count; i++) {
        struct disk_node *child = folder->children.items[i];
        struct disk_name_text name = disk_name_spell(&child->name);
        if (!child->is_folder || child->deleted || !is_word(text, len, name.text))
            continue;
        if (is_spelled_as(child, text, len))
            return child;
        found = found != NULL ? found : child;
    }
    return found;
}

static struct disk_node *make_folder(struct image_file *image, struct disk_node *parent,
                                     const char *text)
{
    struct disk_name name;
    struct disk_node *folder = NULL;
    if (!parse_disk_name(image, text, &name))
        return NULL;
    enum edit_result result = volume_add_folder(&image->volume, parent, &name, &folder);
    if (result == EDIT_DONE)
        return folder;
    image_error(image, "cannot make the folder %s: %s", text, edit_result_text(result));
    return NULL;
}

struct disk_node *select_folder(struct image_file *image, const char *path, bool make,
                                const char **last)
{
    struct disk_node *folder = image->volume.root;
    path = skip_drive(path);
    for (size_t len; folder != NULL && path[len = strcspn(path, SEPARATORS)] != '\0';) {
        const char *text = arena_copy(&image->tool->arena, path, len);
        struct disk_node *inner = select_subfolder(folder, text);
        if (inner == NULL && make)
            inner = make_folder(image, folder, text);
        else if (inner == NULL)
            image_error(image, "no folder is named '%s'", text);
        folder = inner;
        path = skip_separators(path + len);
    }
    *last = path;
    return folder;
}
