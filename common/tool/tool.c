#include "common/tool/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/media/kind.h"
#include "common/media/zip.h"

/* Inputs stay in memory, and a manifest or a script can name one any number of times. */
#define TOTAL_READ_LIMIT (512U << 20)

/* The one exit outside main(): with no memory, nothing can be reported or unwound. */
static void out_of_memory(void)
{
    fputs("error: out of memory\n", stderr);
    _exit(STATUS_HOST);
}

static bool wants_color(void)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return (refusal == NULL || *refusal == '\0') && terminal != NULL &&
           strcmp(terminal, "dumb") != 0 && isatty(STDERR_FILENO);
}

/*
 * A file must not get the number of a standard stream that is closed, or messages would be written
 * into it. Opened the wrong way round, the stand-in fails as the closed stream would have.
 */
static void occupy_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

void tool_start(struct tool *tool, const char *program)
{
    *tool = (struct tool){
        .diag = { .program = program, .stream = stderr, .color = wants_color() },
    };
    occupy_standard_streams();
    memory_on_exhaustion(out_of_memory);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int tool_finish(struct tool *tool)
{
    /* The cause of an earlier failure is no longer known. */
    const char *cause = fflush(stdout) != 0 ? strerror(errno) : "it is closed or full";
    if (ferror(stdout) && tool->diag.status != STATUS_HOST)
        diag_file_error(&tool->diag, STATUS_HOST, NULL, "cannot write to standard output: %s",
                        cause);
    for (size_t i = 0; i < tool->mapped.count; i++)
        file_unmap(tool->mapped.items[i]);
    VEC_FREE(&tool->mapped);
    VEC_FREE(&tool->inputs);
    VEC_FREE(&tool->options_given);
    VEC_FREE(&tool->diag.silenced);
    arena_free(&tool->arena);
    return (int)tool->diag.status;
}

/* A side of a cassette takes half a gigabyte, and a collection in a zip archive more. */
static bool map_large(struct tool *tool, const char *path, struct bytes *contents)
{
    if (!file_map_large(path, contents))
        return false;
    VEC_PUSH(&tool->mapped, *contents);
    return kind_is_sound(*contents) || zip_has_signature(*contents);
}

static bool read_into_arena(struct tool *tool, const char *path, struct bytes *contents)
{
    struct buf file = { 0 };
    bool ok = file_read(path, &file, &tool->diag);
    tool->bytes_read += file.len;
    if (ok)
        *contents = (struct bytes){ arena_copy(&tool->arena, file.data, file.len), file.len };
    buf_free(&file);
    return ok;
}

bool tool_read(struct tool *tool, const char *path, struct bytes *contents)
{
    if (tool->bytes_read > TOTAL_READ_LIMIT) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, path,
                        "the files read so far are over the limit of %u MiB",
                        TOTAL_READ_LIMIT >> 20);
        return false;
    }
    bool ok = map_large(tool, path, contents) || read_into_arena(tool, path, contents);
    if (ok && !path_is_standard(path))
        VEC_PUSH(&tool->inputs, arena_copy(&tool->arena, path, strlen(path)));
    return ok;
}

bool tool_may_write(struct tool *tool, const char *path, enum file_role role, struct bytes contents)
{
    for (size_t i = 0; i < tool->inputs.count && !path_is_standard(path); i++) {
        if (file_is_same(path, tool->inputs.items[i])) {
            diag_file_error(&tool->diag, STATUS_USAGE, path,
                            "this file is an input; choose another name for the output");
            return false;
        }
    }
    if (role == FILE_EDITABLE && tool->force)
        return true;
    const char *lost = overwrite_would_lose(path, role, contents);
    if (lost != NULL && role == FILE_EDITABLE)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, path,
                        "this file has been edited, or was not written by %s; --force replaces it",
                        tool->diag.program);
    else if (lost != NULL)
        diag_file_error(&tool->diag, STATUS_USAGE, path,
                        "this is %s; choose another name for the output, or remove it first", lost);
    return lost == NULL;
}

static bool write_as(struct tool *tool, const char *path, enum file_role role,
                     struct bytes contents)
{
    if (!tool_may_write(tool, path, role, contents) || !file_write(path, contents, &tool->diag))
        return false;
    overwrite_mark(path, role, contents);
    return true;
}

bool tool_write(struct tool *tool, const char *path, struct bytes contents)
{
    return write_as(tool, path, FILE_GENERATED, contents);
}

bool tool_write_editable(struct tool *tool, const char *path, struct bytes contents)
{
    return write_as(tool, path, FILE_EDITABLE, contents);
}
