/* The names of a volume's files and folders, and the tree that they form. */
#include <stdio.h>
#include <string.h>

#include "common/disk/file_system.h"

static char *spell_field(char *out, const uint8_t *field, size_t len, size_t at_least)
{
    while (len > at_least && field[len - 1] == ' ')
        len--;
    for (size_t i = 0; i < len; i++) {
        uint8_t byte = field[i];
        bool inner_space = byte == ' ' && i > 0;
        if (inner_space || (byte > ' ' && byte <= '~' && strchr("\"%*./:<>?\\|", byte) == NULL))
            *out++ = (char)byte;
        else
            out += snprintf(out, sizeof "%XX", "%%%02X", byte);
    }
    return out;
}

struct disk_name_text disk_name_spell(const struct disk_name *name)
{
    struct disk_name_text spelled = { { 0 } };
    char *dot = spell_field(spelled.text, name->bytes, DISK_BASE_SIZE, 1);
    if (spell_field(dot + 1, name->bytes + DISK_BASE_SIZE, DISK_NAME_SIZE - DISK_BASE_SIZE, 0) >
        dot + 1)
        *dot = '.';
    return spelled;
}

/* Returns whether all of the text went in. */
static bool make_field(uint8_t *field, size_t size, const char *text, size_t len, bool underscore)
{
    size_t kept = 0;
    for (size_t i = 0; i < len && kept < size; i++) {
        if (is_alnum(text[i]) || (underscore && (text[i] == '_' || text[i] == '@')))
            field[kept++] = (uint8_t)to_upper(text[i]);
    }
    return kept == len;
}

bool disk_name_make(struct disk_name *name, const char *text, bool underscore)
{
    size_t len = strlen(text);
    size_t base = len;
    for (size_t i = 1; i < len; i++) {
        if (text[i] == '.')
            base = i;
    }
    size_t ending = MIN(base + 1, len);
    memset(name->bytes, ' ', DISK_NAME_SIZE);
    bool whole_base = make_field(name->bytes, DISK_BASE_SIZE, text, base, underscore);
    return make_field(name->bytes + DISK_BASE_SIZE, DISK_NAME_SIZE - DISK_BASE_SIZE, text + ending,
                      len - ending, underscore) &&
           whole_base && base > 0;
}

struct disk_name disk_name_of(const char *text)
{
    struct disk_name name;
    disk_name_make(&name, text, true);
    return name;
}

bool disk_name_is_blank(const struct disk_name *name)
{
    return name->bytes[0] == ' ';
}

bool disk_name_equals(const struct disk_name *a, const struct disk_name *b)
{
    return memcmp(a->bytes, b->bytes, DISK_NAME_SIZE) == 0;
}

/* Only the latest star is ever tried again, so the time is linear in the pattern's length. */
static bool glob(const char *text, const char *pattern, size_t len)
{
    const char *star_text = NULL;
    size_t after_star = 0;
    size_t at = 0;
    while (*text != '\0') {
        if (at < len && pattern[at] == '*') {
            after_star = ++at;
            star_text = text;
        } else if (at < len && (pattern[at] == '?' || to_upper(pattern[at]) == to_upper(*text))) {
            at++;
            text++;
        } else if (star_text != NULL) {
            at = after_star;
            text = ++star_text;
        } else {
            return false;
        }
    }
    while (at < len && pattern[at] == '*')
        at++;
    return at == len;
}

bool disk_name_matches(const struct disk_name *name, const char *pattern, size_t len)
{
    struct disk_name_text spelled = disk_name_spell(name);
    if (glob(spelled.text, pattern, len))
        return true;
    if (strchr(spelled.text, '.') != NULL || memchr(pattern, '.', len) == NULL)
        return false;
    spelled.text[strlen(spelled.text)] = '.';
    return glob(spelled.text, pattern, len);
}

struct disk_node *node_new(struct volume *volume)
{
    struct disk_node *node = ARENA_NEW(&volume->arena, struct disk_node);
    VEC_PUSH(&volume->nodes, node);
    return node;
}

struct disk_node *node_new_child(struct volume *volume, struct disk_node *folder, uint32_t slot)
{
    struct disk_node *node = node_new(volume);
    node->parent = folder;
    node->slot = slot;
    VEC_PUSH(&folder->children, node);
    return node;
}

unsigned node_depth(const struct disk_node *node)
{
    unsigned depth = 0;
    for (; node->parent != NULL; node = node->parent)
        depth++;
    return depth;
}

struct disk_node *node_child(const struct disk_node *folder, const struct disk_name *name)
{
    struct disk_node *left_open = NULL;
    for (size_t i = 0; i < folder->children.count; i++) {
        struct disk_node *child = folder->children.items[i];
        if (child->deleted || !disk_name_equals(&child->name, name))
            continue;
        if (!child->left_open)
            return child;
        left_open = left_open != NULL ? left_open : child;
    }
    return left_open;
}

static void add_path(const struct disk_node *node, struct buf *path)
{
    if (node->parent == NULL)
        return;
    add_path(node->parent, path);
    if (path->len > 0)
        buf_add_byte(path, '/');
    struct disk_name_text name = disk_name_spell(&node->name);
    buf_add_str(path, name.text);
}

const char *node_path(const struct disk_node *node, struct arena *arena)
{
    struct buf text = { 0 };
    add_path(node, &text);
    const char *path = arena_printf(arena, "%s", buf_str(&text));
    buf_free(&text);
    return path;
}

uint32_t node_sectors(const struct disk_node *node)
{
    uint32_t count = 0;
    for (size_t i = 0; i < node_part_count(node); i++)
        count += *node_part(node, i) != 0;
    return count;
}

uint32_t node_entry_sector(const struct volume *volume, const struct disk_node *node)
{
    const struct disk_node *folder = node->parent;
    if (folder == NULL)
        return 1;
    size_t index = node->slot * volume->system->entry_size / folder->data.items[0].len;
    return folder->data.items[index].sector;
}

/* NULL in a hole or past the end. */
static uint8_t *byte_at(const struct volume *volume, const struct disk_node *node, size_t offset)
{
    if (node->data.count == 0)
        return NULL;
    size_t step = node->data.items[0].len;
    size_t index = offset / step;
    if (index >= node->data.count || node->data.items[index].sector == 0)
        return NULL;
    return volume_sector(volume, node->data.items[index].sector) + offset % step;
}

void node_peek(const struct volume *volume, const struct disk_node *node, size_t offset,
               uint8_t *out, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        const uint8_t *byte = byte_at(volume, node, offset + i);
        out[i] = byte != NULL ? *byte : 0;
    }
}

void node_poke(struct volume *volume, const struct disk_node *node, size_t offset,
               const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        uint8_t *byte = byte_at(volume, node, offset + i);
        if (byte != NULL)
            *byte = bytes[i];
    }
}
