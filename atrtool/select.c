#include "atrtool/select.h"

#include <string.h>

#define SEPARATORS "/>\\"

bool has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?") != NULL;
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

static bool is_spelled_as(const struct node *node, const char *text, size_t len)
{
    struct disk_name_text name = disk_name_spell(&node->name);
    return strlen(name.text) == len && memcmp(name.text, text, len) == 0;
}

/*
 * It goes no deeper than the folders do. To DOS, names that differ in case are different files, so
 * another case is tried only if the one that was given finds nothing.
 */
static void match(struct node *node, const char *pattern, enum selection selection,
                  struct nodes *found)
{
    if (*pattern == '\0') {
        if (is_selected(node, selection) || (node->is_folder && !node->deleted))
            VEC_PUSH(found, node);
        return;
    }
    size_t len = strcspn(pattern, SEPARATORS);
    size_t earlier = found->count;
    for (int pass = 0; pass < 2 && found->count == earlier; pass++) {
        for (size_t i = 0; i < node->children.count; i++) {
            struct node *child = node->children.items[i];
            if (disk_name_matches(&child->name, pattern, len) &&
                is_spelled_as(child, pattern, len) == (pass == 0))
                match(child, skip_separators(pattern + len), selection, found);
        }
    }
}

bool nodes_have(const struct nodes *nodes, const struct node *node)
{
    for (size_t i = 0; i < nodes->count; i++) {
        if (nodes->items[i] == node)
            return true;
    }
    return false;
}

bool select_nodes(struct image *image, struct arguments patterns, enum selection selection,
                  struct nodes *found)
{
    bool ok = true;
    for (size_t i = 0; i < patterns.count; i++) {
        struct nodes matches = { 0 };
        size_t earlier = found->count;
        /* An empty word is more likely an unset variable than a wish for the whole disk. */
        if (*patterns.items[i] != '\0')
            match(image->volume.root, skip_drive(patterns.items[i]), selection, &matches);
        for (size_t j = 0; j < matches.count; j++) {
            if (!nodes_have(&(struct nodes){ .items = found->items, .count = earlier },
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

bool parse_name(struct image *image, const char *text, struct disk_name *name)
{
    bool underscore = volume_takes_underscore(&image->volume);
    if (disk_name_make(name, text, strlen(text), underscore))
        return true;
    image_error(image, "'%s' is not a %s name: up to 8 letters%s, then a dot and up to 3", text,
                volume_format_title(image->volume.format),
                underscore ? ", digits, _ or @" : " or digits");
    return false;
}

struct node *select_subfolder(const struct node *folder, const char *text, size_t len)
{
    struct node *found = NULL;
    for (size_t i = 0; i < folder->children.count; i++) {
        struct node *child = folder->children.items[i];
        struct disk_name_text name = disk_name_spell(&child->name);
        if (!child->is_folder || child->deleted || !is_word(text, len, name.text))
            continue;
        if (is_spelled_as(child, text, len))
            return child;
        found = found != NULL ? found : child;
    }
    return found;
}

static struct node *make_folder(struct image *image, struct node *parent, const char *text)
{
    struct disk_name name;
    struct node *folder = NULL;
    if (!parse_name(image, text, &name))
        return NULL;
    enum edit_result result = volume_add_folder(&image->volume, parent, &name, &folder);
    if (result == EDIT_DONE)
        return folder;
    image_error(image, "cannot make the folder %s: %s", text, edit_result_text(result));
    return NULL;
}

struct node *select_folder(struct image *image, const char *path, bool make, const char **last)
{
    struct node *folder = image->volume.root;
    path = skip_drive(path);
    for (size_t len; folder != NULL && path[len = strcspn(path, SEPARATORS)] != '\0';) {
        const char *text = arena_copy(&image->tool->arena, path, len);
        struct node *inner = select_subfolder(folder, text, len);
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
