#include "common/host/output.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "common/media/media.h"

const char *const listing_endings[] = { ".bas", ".b80", ".act", NULL };
const char *const report_endings[] = { NULL };

bool output_check_ending(struct tool *tool, const char *path, const char *what,
                         const char *const *endings)
{
    const char *kind = path != NULL ? kind_by_any_ending(path) : NULL;
    if (kind == NULL || path_has_any_ending(path, endings))
        return true;
    diag_file_error(&tool->diag, STATUS_USAGE, path,
                    "%s is the ending of %s, but this would be %s%s%s", path_ending(path), kind,
                    what, endings[0] != NULL ? "; use " : "",
                    endings[0] != NULL ? choice_list(&tool->arena, endings) : "");
    return false;
}

bool output_check_options(struct tool *tool, const struct output_options *options, const char *what,
                          const char *const *endings)
{
    return output_check_ending(tool, options->path, what, endings) &&
           output_check_ending(tool, options->depfile, "a depfile", report_endings) &&
           (options->depfile != NULL || options_refuse(tool, "-MT -MP", "without -MF"));
}

void output_default(struct tool *tool, struct output_options *options, const char *input,
                    const char *ending)
{
    if (options->path == NULL)
        options->path =
            path_is_standard(input) ? input : path_with_ending(&tool->arena, input, ending);
}

static void add_make_name(struct buf *out, const char *name)
{
    for (; *name != '\0'; name++) {
        if (*name == '$')
            buf_add_byte(out, '$');
        else if (strchr(" \t#:", *name) != NULL)
            buf_add_byte(out, '\\');
        buf_add_byte(out, (uint8_t)*name);
    }
}

static bool is_repeat(const struct strings *names, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (strcmp(names->items[i], names->items[index]) == 0)
            return true;
    }
    return false;
}

static bool write_depfile(struct tool *tool, const struct output_options *options)
{
    struct buf rule = { 0 };
    struct buf phony = { 0 };
    if (options->dep_target != NULL)
        buf_add_str(&rule, options->dep_target);
    else
        add_make_name(&rule, options->path);
    buf_add_byte(&rule, ':');
    for (size_t i = 0; i < tool->inputs.count; i++) {
        if (is_repeat(&tool->inputs, i))
            continue;
        buf_add_byte(&rule, ' ');
        add_make_name(&rule, tool->inputs.items[i]);
        if (options->dep_phony && i > 0) {
            add_make_name(&phony, tool->inputs.items[i]);
            buf_add_str(&phony, ":\n");
        }
    }
    buf_add_byte(&rule, '\n');
    buf_add(&rule, phony.data, phony.len);
    bool ok = tool_write(tool, options->depfile, buf_bytes(&rule));
    buf_free(&rule);
    buf_free(&phony);
    return ok;
}

bool output_write(struct tool *tool, const struct output_options *options, struct bytes media,
                  const struct srcmap *map)
{
    if (tool->diag.errors > 0 || options->check)
        return tool->diag.errors == 0;
    bool with_map = options->map && map != NULL;
    if (with_map && path_is_standard(options->path)) {
        diag_usage(&tool->diag, "-g names the map after the output, so it needs -o FILE");
        return false;
    }
    /* The media goes last: make must not take it for up to date after a failure. */
    return (options->depfile == NULL || write_depfile(tool, options)) &&
           (!with_map || map_file_write(tool, options->path, media, map)) &&
           (options->role == FILE_EDITABLE ? tool_write_editable : tool_write)(tool, options->path,
                                                                               media);
}

/* NULL, or what went wrong. */
static const char *map_draft(FILE *draft, void **data, size_t *len)
{
    struct stat info;
    if (fflush(draft) != 0 || fstat(fileno(draft), &info) != 0)
        return strerror(errno);
    if (ferror(draft))
        return "there is no room for its draft among the temporary files";
    *len = (size_t)info.st_size;
    *data = *len > 0 ? mmap(NULL, *len, PROT_READ, MAP_SHARED, fileno(draft), 0) : NULL;
    return *data == MAP_FAILED ? strerror(errno) : NULL;
}

void output_write_draft(struct tool *tool, const char *path, FILE *draft)
{
    void *data = NULL;
    size_t len = 0;
    const char *problem = map_draft(draft, &data, &len);
    if (problem != NULL)
        diag_file_error(&tool->diag, STATUS_HOST, path, "cannot write: %s", problem);
    else
        tool_write(tool, path, (struct bytes){ data, len });
    if (problem == NULL && len > 0)
        munmap(data, len);
    fclose(draft);
}

bool intake_make_request(struct tool *tool, const struct intake_options *options, const char *path,
                         struct bytes contents, struct build_request *request)
{
    *request = options->request;
    request->name = path_shown(path);
    request->contents = contents;
    request->wants_errata = options->suggest != NULL;
    request->wants_sheet = options->sheet != NULL;
    request->warnings_are_errors = tool->diag.warnings_are_errors;
    request->silenced = tool->diag.silenced;
    return output_check_ending(tool, options->suggest, "an errata file",
                               (const char *const[]){ ".errata", NULL }) &&
           output_check_ending(tool, options->sheet, "a PNG picture",
                               (const char *const[]){ ".png", NULL });
}

bool intake_take_result(struct tool *tool, const struct intake_options *options,
                        const struct build_result *result)
{
    build_result_report(result, &tool->diag);
    if (result->has_clean)
        file_write("-", buf_bytes(&result->clean), &tool->diag);
    if (options->suggest != NULL && result->is_proofread)
        tool_write_editable(tool, options->suggest, buf_bytes(&result->errata));
    if (result->sheet.len > 0)
        tool_write(tool, options->sheet, buf_bytes(&result->sheet));
    return tool->diag.errors == 0 && !options->request.clean;
}
