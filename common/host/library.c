#include "common/host/library.h"

#include <dlfcn.h>
#include <string.h>

void *shared_library_open(const char *const *names)
{
    void *library = NULL;
    for (; library == NULL && *names != NULL; names++)
        library = dlopen(*names, RTLD_NOW);
    return library;
}

/* ISO C has no cast from an object pointer to a function pointer. */
bool shared_library_find(void *library, const char *name, void *function)
{
    void *symbol = dlsym(library, name);
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}

int64_t memory_file_seek(struct memory_file *file, int64_t offset, int whence)
{
    int64_t from = whence == SEEK_SET   ? 0
                   : whence == SEEK_CUR ? file->at
                                        : (int64_t)file->bytes.len;
    if (offset < -from || offset > INT64_MAX - from)
        return -1;
    return file->at = from + offset;
}

int64_t memory_file_read(struct memory_file *file, void *out, int64_t count)
{
    count = MIN(count, (int64_t)file->bytes.len - file->at);
    if (count <= 0)
        return 0;
    memcpy(out, file->bytes.data + file->at, (size_t)count);
    file->at += count;
    return count;
}
