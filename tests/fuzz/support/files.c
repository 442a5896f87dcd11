#include "tests/fuzz/support/files.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "tests/fuzz/support/fuzz.h"

/* A folder has no data. */
struct entry {
    const char *path;
    struct bytes contents;
};

static struct arena arena;
static VEC(struct entry) entries;

static struct entry *find(const char *path)
{
    for (size_t i = 0; i < entries.count; i++) {
        if (strcmp(entries.items[i].path, path) == 0)
            return &entries.items[i];
    }
    return NULL;
}

static struct entry *make(const char *path)
{
    require(path[0] != '/' && strstr(arena_printf(&arena, "/%s/", path), "/../") == NULL,
            "nothing is written outside the working folder");
    if (find(path) == NULL)
        VEC_PUSH(&entries, (struct entry){ arena_copy(&arena, path, strlen(path)), { 0 } });
    return find(path);
}

void files_put(const char *path, struct bytes contents)
{
    contents.data = arena_copy(&arena, contents.data, contents.len);
    make(path)->contents = contents;
}

struct bytes files_get(const char *path)
{
    const struct entry *entry = find(path);
    return entry != NULL ? entry->contents : (struct bytes){ 0 };
}

void files_clear(void)
{
    VEC_FREE(&entries);
    arena_free(&arena);
}

bool file_read(const char *path, struct buf *out, struct diag *diag)
{
    struct bytes contents = files_get(path);
    if (contents.data == NULL)
        diag_file_error(diag, STATUS_HOST, path, "cannot read");
    buf_add(out, contents.data, contents.len);
    return contents.data != NULL;
}

bool file_write(const char *path, struct bytes contents, struct diag *diag)
{
    (void)diag;
    files_put(path, contents);
    return true;
}

bool file_make_folder(const char *path, struct diag *diag)
{
    (void)diag;
    make(path);
    return true;
}

bool file_list_folder(const char *path, struct arena *names_arena, struct strings *names,
                      struct diag *diag)
{
    (void)diag;
    const char *prefix = strcmp(path, ".") == 0 ? "" : path_join(&arena, path, "");
    for (size_t i = 0; i < entries.count; i++) {
        const char *whole = entries.items[i].path;
        const char *name = path_name(whole);
        if (name == whole + strlen(prefix) && strncmp(whole, prefix, strlen(prefix)) == 0)
            VEC_PUSH(names, arena_copy(names_arena, name, strlen(name)));
    }
    return true;
}

bool file_exists(const char *path)
{
    return find(path) != NULL;
}

bool file_is_folder(const char *path)
{
    return file_exists(path) && !file_is_regular(path);
}

bool file_is_regular(const char *path)
{
    return files_get(path).data != NULL;
}

uint64_t file_stamp(const char *path)
{
    return (uintptr_t)files_get(path).data;
}

bool file_is_same(const char *a, const char *b)
{
    return strcmp(a, b) == 0 && file_exists(a);
}

/* No file here is a stream, a link or too large, and none keeps an attribute. */
bool file_is_standard_stream(const char *path)
{
    (void)path;
    return false;
}

bool file_is_link(const char *path)
{
    (void)path;
    return false;
}

bool file_map_large(const char *path, struct bytes *contents)
{
    (void)path;
    (void)contents;
    return false;
}

void file_unmap(struct bytes contents)
{
    (void)contents;
}

void file_set_attribute(const char *path, const char *name, const char *value)
{
    (void)path;
    (void)name;
    (void)value;
}

bool file_get_attribute(const char *path, const char *name, char *value, size_t size)
{
    (void)path;
    (void)name;
    memset(value, 0, size);
    return false;
}
