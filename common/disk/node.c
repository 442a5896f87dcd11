/* The tree of a volume's files and folders, and the bytes of one of them. */
#include "common/disk/file_system.h"

struct node *node_new(struct volume *volume)
{
    struct node *node = ARENA_NEW(&volume->arena, struct node);
    VEC_PUSH(&volume->nodes, node);
    return node;
}

void node_attach(struct node *node, struct node *folder)
{
    node->parent = folder;
    VEC_PUSH(&folder->children, node);
}

struct node *node_new_child(struct volume *volume, struct node *folder, uint32_t slot)
{
    struct node *node = node_new(volume);
    node_attach(node, folder);
    node->slot = slot;
    return node;
}

unsigned node_depth(const struct node *node)
{
    unsigned depth = 0;
    for (; node->parent != NULL; node = node->parent)
        depth++;
    return depth;
}

struct node *node_child(const struct node *folder, const struct disk_name *name)
{
    struct node *left_open = NULL;
    for (size_t i = 0; i < folder->children.count; i++) {
        struct node *child = folder->children.items[i];
        if (child->deleted || !disk_name_equals(&child->name, name))
            continue;
        if (!child->left_open)
            return child;
        left_open = left_open != NULL ? left_open : child;
    }
    return left_open;
}

static void add_path(const struct node *node, struct buf *path)
{
    if (node->parent == NULL)
        return;
    add_path(node->parent, path);
    if (path->len > 0)
        buf_add_byte(path, '/');
    struct disk_name_text name = disk_name_spell(&node->name);
    buf_add_str(path, name.text);
}

const char *node_path(const struct node *node, struct arena *arena)
{
    struct buf text = { 0 };
    add_path(node, &text);
    const char *path = arena_printf(arena, "%s", buf_str(&text));
    buf_free(&text);
    return path;
}

uint32_t node_sectors(const struct node *node)
{
    uint32_t count = 0;
    for (size_t i = 0; i < node_part_count(node); i++)
        count += *node_part(node, i) != 0;
    return count;
}

uint32_t node_entry_sector(const struct volume *volume, const struct node *node)
{
    const struct node *folder = node->parent;
    if (folder == NULL)
        return 1;
    size_t index = node->slot * volume->system->entry_size / folder->data.items[0].len;
    return folder->data.items[index].sector;
}

/* NULL in a hole or past the end. */
static uint8_t *byte_at(const struct volume *volume, const struct node *node, size_t offset)
{
    if (node->data.count == 0)
        return NULL;
    size_t step = node->data.items[0].len;
    size_t index = offset / step;
    if (index >= node->data.count || node->data.items[index].sector == 0)
        return NULL;
    return volume_sector(volume, node->data.items[index].sector) + offset % step;
}

void node_peek(const struct volume *volume, const struct node *node, size_t offset, uint8_t *out,
               size_t len)
{
    for (size_t i = 0; i < len; i++) {
        const uint8_t *byte = byte_at(volume, node, offset + i);
        out[i] = byte != NULL ? *byte : 0;
    }
}

void node_poke(struct volume *volume, const struct node *node, size_t offset, const uint8_t *bytes,
               size_t len)
{
    for (size_t i = 0; i < len; i++) {
        uint8_t *byte = byte_at(volume, node, offset + i);
        if (byte != NULL)
            *byte = bytes[i];
    }
}
