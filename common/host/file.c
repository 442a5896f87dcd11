#include "common/host/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/path.h"

#if defined(__linux__)
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <sys/xattr.h>
#define st_mtim st_mtimespec
#define getxattr(path, name, value, size) getxattr(path, name, value, size, 0, 0)
#define setxattr(path, name, value, size, flags) setxattr(path, name, value, size, 0, flags)
#else
#define getxattr(path, name, value, size) ((void)(path), (void)(name), -1)
#define setxattr(path, name, value, size, flags) ((void)(path), (void)(name), (void)(value), -1)
#endif

static bool host_failure(struct diag *diag, const char *path, const char *action, int error)
{
    diag_file_error(diag, STATUS_HOST, path, "cannot %s: %s", action, strerror(error));
    return false;
}

/* These return 0 or an errno value. */
static int read_all(int descriptor, struct buf *out)
{
    struct stat info;
    if (fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > FILE_SIZE_LIMIT)
        return EFBIG;
    size_t start = out->len;
    while (out->len - start <= FILE_SIZE_LIMIT) {
        if (out->len == out->capacity)
            buf_reserve(out, 65536);
        size_t room = MIN(out->capacity - out->len, FILE_SIZE_LIMIT + 1 - (out->len - start));
        ssize_t got = read(descriptor, out->data + out->len, room);
        if (got == 0)
            return 0;
        if (got > 0)
            out->len += (size_t)got;
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

static int write_all(int descriptor, struct bytes contents)
{
    for (size_t done = 0; done < contents.len;) {
        ssize_t put = write(descriptor, contents.data + done, contents.len - done);
        if (put >= 0)
            done += (size_t)put;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

static int write_and_close(int descriptor, struct bytes contents)
{
    if (descriptor < 0)
        return errno;
    int error = write_all(descriptor, contents);
    return close(descriptor) != 0 && error == 0 ? errno : error;
}

/* `old` describes the file being replaced, if there is one. */
static int replace(const char *path, const struct stat *old, struct bytes contents)
{
    /* An interrupt waits until the temporary file has gone. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    struct buf name = { 0 };
    int descriptor;
    unsigned attempt = 0;
    do {
        name.len = 0;
        buf_printf(&name, "%.*s.typein-%ld-%u.tmp", (int)(path_name(path) - path), path,
                   (long)getpid(), attempt++);
        descriptor = open(buf_str(&name), O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (descriptor < 0 && errno == EEXIST);

    if (descriptor >= 0 && old != NULL)
        (void)fchmod(descriptor, old->st_mode & 0777);
    int error = write_and_close(descriptor, contents);
    if (error == 0 && rename(buf_str(&name), path) != 0)
        error = errno;
    if (error != 0 && descriptor >= 0)
        unlink(buf_str(&name));
    buf_free(&name);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}

static int write_stream(FILE *stream, struct bytes contents)
{
    return fflush(stream) != 0 ? errno : write_all(fileno(stream), contents);
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_stream(const struct stat *file, FILE *stream)
{
    struct stat info;
    return fstat(fileno(stream), &info) == 0 && is_same(file, &info);
}

static int write_path(const char *path, struct bytes contents)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return replace(path, NULL, contents);
    /* A device or a pipe must be written to, not replaced. */
    if (!S_ISREG(old.st_mode))
        return write_and_close(open(path, O_WRONLY), contents);
    /* /dev/stdout may lead to a log that is being appended to. */
    if (is_stream(&old, stdout) || is_stream(&old, stderr))
        return write_stream(is_stream(&old, stdout) ? stdout : stderr, contents);
    if (access(path, W_OK) != 0)
        return errno;
    /* A symbolic link stays one. */
    char *target = realpath(path, NULL);
    int error = replace(target != NULL ? target : path, &old, contents);
    free(target);
    return error;
}

bool file_read(const char *path, struct buf *out, struct diag *diag)
{
    bool standard = path_is_standard(path);
    int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY);
    if (descriptor < 0)
        return host_failure(diag, path, "read", errno);
    int error = read_all(descriptor, out);
    if (!standard)
        close(descriptor);
    if (error == EFBIG) {
        diag_file_error(diag, STATUS_BAD_INPUT, path, "the file is over the limit of %u MiB",
                        FILE_SIZE_LIMIT >> 20);
        return false;
    }
    return error == 0 || host_failure(diag, path, "read", error);
}

bool file_write(const char *path, struct bytes contents, struct diag *diag)
{
    if (path_is_standard(path)) {
        int error = write_stream(stdout, contents);
        return error == 0 || host_failure(diag, NULL, "write to standard output", error);
    }
    int error = write_path(path, contents);
    return error == 0 || host_failure(diag, path, "write", error);
}

bool file_make_folder(const char *path, struct diag *diag)
{
    struct buf part = { 0 };
    int error = 0;
    for (const char *at = path; *at != '\0' && error == 0; at++) {
        buf_add_byte(&part, (uint8_t)*at);
        if ((at[1] == '/' || at[1] == '\0') && mkdir(buf_str(&part), 0777) != 0)
            error = errno;
        if (error != 0 && file_is_folder(buf_str(&part)))
            error = 0;
    }
    buf_free(&part);
    return error == 0 || host_failure(diag, path, "make the folder", error);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool file_list_folder(const char *path, struct arena *arena, struct strings *names,
                      struct diag *diag)
{
    DIR *folder = opendir(path);
    if (folder == NULL)
        return host_failure(diag, path, "read the folder", errno);
    size_t first = names->count;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            VEC_PUSH(names, arena_copy(arena, entry->d_name, strlen(entry->d_name)));
    }
    closedir(folder);
    if (names->count > first)
        qsort(names->items + first, names->count - first, sizeof *names->items, compare_names);
    return true;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool file_is_regular(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

uint64_t file_stamp(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        return 0;
    uint64_t parts[] = { (uint64_t)info.st_ino, (uint64_t)info.st_size, (uint64_t)info.st_mtime,
                         (uint64_t)info.st_mtim.tv_nsec, (uint64_t)info.st_ctime };
    uint64_t stamp = 1;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        stamp = stamp * 1000003 + parts[i];
    return stamp;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && is_same(&first, &second);
}

bool file_is_standard_stream(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && (is_stream(&info, stdout) || is_stream(&info, stderr));
}

bool file_is_link(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

void file_set_attribute(const char *path, const char *name, const char *value)
{
    (void)setxattr(path, name, value, strlen(value), 0);
}

bool file_get_attribute(const char *path, const char *name, char *value, size_t size)
{
    ssize_t len = getxattr(path, name, value, size - 1);
    if (len >= 0)
        value[len] = '\0';
    return len >= 0;
}

bool file_map_large(const char *path, struct bytes *contents)
{
    struct stat info;
    if (path_is_standard(path) || stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        info.st_size <= FILE_SIZE_LIMIT || (uintmax_t)info.st_size > SIZE_MAX)
        return false;
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0)
        return false;
    void *data = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    *contents = (struct bytes){ data, (size_t)info.st_size };
    return data != MAP_FAILED;
}

void file_unmap(struct bytes contents)
{
    munmap((void *)(uintptr_t)contents.data, contents.len); /* NOLINT(performance-no-int-to-ptr) */
}
