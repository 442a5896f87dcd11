/* atrtool get and extract. Every host path is planned and checked before any is written. */
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "atrtool/atrtool.h"
#include "common/base/path.h"
#include "common/charset/atari.h"
#include "common/host/file.h"

#define SHARED_HELP                                                                 \
    "  --text       convert line ends and the Atari's characters to Unicode text\n" \
    "  --force      replace host files that are there already\n"

static const char get_help[] =
    "usage: atrtool get IMAGE NAME... [-o FILE|FOLDER|-] [options]\n"
    "\n"
    "Copies files and folders out, to the current folder unless -o names a place.\n"
    "\n" SHARED_HELP "  --deleted    recover deleted files of these names\n"
    "\n"
    "example: atrtool get work.atr GAME.ACT --text -o game.act\n";

static const char extract_help[] =
    "usage: atrtool extract IMAGE [NAME]... [-o FOLDER] [options]\n"
    "\n"
    "Copies everything out, to a folder named after the image unless -o names one.\n"
    "\n" SHARED_HELP "  --deleted    recover deleted files too\n"
    "\n"
    "example: atrtool extract work.atr -o work\n";

struct file_transfer {
    const struct disk_node *node;
    const char *path;
};

struct disk_exporter {
    struct image_file image;
    const char *output;
    bool text, force, deleted;
    enum selection selection;
    VEC(struct file_transfer) plan;
};

/* Letter case is ignored, since some hosts ignore it. */
static bool is_taken(const struct strings *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strcasecmp(names->items[i], name) == 0)
            return true;
    }
    return false;
}

/* Counts the names that are `name`, with or without a number. */
static size_t count_alike(const struct strings *names, const char *name)
{
    size_t len = strlen(name);
    size_t count = 0;
    for (size_t i = 0; i < names->count; i++)
        count += strncasecmp(names->items[i], name, len) == 0 &&
                 (names->items[i][len] == '\0' || names->items[i][len] == '~');
    return count;
}

/* A disk can hold one name twice; the later one gets ~2. */
static const char *host_name(struct disk_exporter *e, const struct disk_node *node,
                             struct strings *taken)
{
    struct arena *arena = &e->image.tool->arena;
    struct disk_name_text spelled = disk_name_spell(&node->name);
    const char *name = arena_printf(arena, "%s", spelled.text);
    for (size_t number = count_alike(taken, name) + 1; is_taken(taken, name); number++)
        name = arena_printf(arena, "%s~%zu", spelled.text, number);
    if (strcmp(name, spelled.text) != 0)
        diag_file_warn(&e->image.tool->diag, W_DAMAGE, e->image.path, "another %s is written as %s",
                       spelled.text, name);
    VEC_PUSH(taken, name);
    return name;
}

static bool is_unrecoverable(const struct disk_node *node)
{
    return node->deleted && (node->is_folder || (node->incomplete && node->data.count == 0));
}

#define RANKS 3

/* Of files with one name, the one that DOS would open ranks first and keeps it. */
static size_t rank_of(const struct disk_node *node)
{
    return node->deleted ? 2 : node->left_open;
}

static const struct disk_node *first_in_rank(const struct disk_nodes *nodes)
{
    const struct disk_node *best = nodes->items[0];
    for (size_t i = 1; i < nodes->count; i++)
        best = rank_of(nodes->items[i]) < rank_of(best) ? nodes->items[i] : best;
    return best;
}

/* Adds the nodes, and all that is in them, to the plan. */
static void plan_all(struct disk_exporter *e, const struct disk_nodes *nodes, const char *folder)
{
    struct strings taken = { 0 };
    for (size_t rank = 0; rank < RANKS; rank++) {
        for (size_t i = 0; i < nodes->count; i++) {
            const struct disk_node *node = nodes->items[i];
            bool enter = node->is_folder && !node->deleted;
            if (rank_of(node) != rank || is_unrecoverable(node) ||
                !(enter || node_is_selected(node, e->selection)))
                continue;
            const char *path = folder;
            if (node->parent != NULL && !path_is_standard(folder))
                path = path_join(&e->image.tool->arena, folder, host_name(e, node, &taken));
            if (path != folder || !enter)
                VEC_PUSH(&e->plan, (struct file_transfer){ node, path });
            plan_all(e, &node->children, path);
        }
    }
    VEC_FREE(&taken);
}

/* Only a link that the user named is followed, so nothing lands outside the folder. */
static void check_place(struct disk_exporter *e, const struct file_transfer *transfer)
{
    struct stat info;
    bool named = transfer->path == e->output;
    const char *problem = NULL;
    if (path_is_standard(transfer->path) || (named ? stat : lstat)(transfer->path, &info) != 0)
        return;
    if (S_ISLNK(info.st_mode))
        problem = "a symbolic link is in the way";
    else if (S_ISDIR(info.st_mode) != transfer->node->is_folder)
        problem = S_ISDIR(info.st_mode) ? "a folder is in the way" : "a file is in the way";
    else if (file_is_same(transfer->path, e->image.path))
        problem = "this is the image itself";
    else if (S_ISREG(info.st_mode) && !e->force)
        problem = "the file is there already; --force replaces it";
    else if (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode) && !named)
        problem = "a device or a pipe is in the way";
    if (problem != NULL)
        diag_file_error(&e->image.tool->diag, STATUS_BAD_INPUT, transfer->path, "%s", problem);
}

/* For --text. Storing the result with --text gives any file back byte for byte. */
static void text_from_atari(struct bytes file, struct buf *out)
{
    size_t start = 0;
    for (size_t i = 0; i <= file.len && file.len > 0; i++) {
        if (i < file.len && file.data[i] != ATARI_EOL && file.data[i] != ATARI_TAB)
            continue;
        atari_charset.write(file.data + start, i - start, out);
        if (i < file.len)
            buf_add_byte(out, file.data[i] == ATARI_EOL ? '\n' : '\t');
        start = i + 1;
    }
}

static bool write_one(struct disk_exporter *e, const struct file_transfer *transfer)
{
    struct diag *diag = &e->image.tool->diag;
    if (transfer->node->is_folder)
        return file_make_folder(transfer->path, diag);
    struct buf file = { 0 };
    struct buf text = { 0 };
    volume_read(&e->image.volume, transfer->node, &file);
    if (e->text)
        text_from_atari(buf_bytes(&file), &text);
    bool ok = file_write(transfer->path, buf_bytes(e->text ? &text : &file), diag);
    buf_free(&file);
    buf_free(&text);
    return ok;
}

/* The copy stays, since a part is better than nothing, but no script may take it for the whole. */
static void report_if_incomplete(struct disk_exporter *e, const struct disk_node *node)
{
    const char *name =
        node->parent != NULL ? node_path(node, &e->image.tool->arena) : "at the root";
    if (node->deleted && node->incomplete)
        image_error(&e->image, "%s is incomplete: part of this deleted file has been overwritten",
                    name);
    else if (node->is_folder && node_is_cut(node))
        image_error(&e->image, "the folder %s is incomplete: some of its entries cannot be read",
                    name);
    else if (node_is_cut(node))
        image_error(&e->image,
                    "%s is incomplete or mixed with another file; the %u bytes that could be read "
                    "are copied",
                    name, (unsigned)node->size);
}

static void carry_out(struct disk_exporter *e, bool to_folder)
{
    struct tool *tool = e->image.tool;
    for (size_t i = 0; i < e->plan.count; i++)
        check_place(e, &e->plan.items[i]);
    bool ok = tool->diag.errors == 0 && (!to_folder || path_is_standard(e->output) ||
                                         file_make_folder(e->output, &tool->diag));
    for (size_t i = 0; ok && i < e->plan.count; i++)
        ok = write_one(e, &e->plan.items[i]);
    for (size_t i = 0; ok && i < e->plan.count; i++)
        report_if_incomplete(e, e->plan.items[i].node);
}

/* Whether -o names the one file to write, rather than a folder for it. */
static bool names_file(const struct disk_exporter *e, struct strings names,
                       const struct disk_nodes *found)
{
    return names.count == 1 && !has_wildcard(names.items[0]) && !found->items[0]->is_folder &&
           !file_is_folder(e->output) && e->output[strlen(e->output) - 1] != '/';
}

/* Drops the deleted files that nothing is left of. It is an error if those were all. */
static bool keep_recoverable(struct disk_exporter *e, struct disk_nodes *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        if (!is_unrecoverable(found->items[i]))
            found->items[kept++] = found->items[i];
    }
    if (kept == 0)
        image_error(&e->image, "%s cannot be recovered: %s",
                    node_path(found->items[0], &e->image.tool->arena),
                    found->items[0]->is_folder ? "it is a folder" : "it has been overwritten");
    found->count = kept;
    return kept > 0;
}

static void export_nodes(struct disk_exporter *e, struct strings names, bool may_name_file)
{
    struct disk_nodes found = { 0 };
    if (names.count == 0)
        VEC_PUSH(&found, e->image.volume.root);
    if (select_nodes(&e->image, names, e->selection, &found) && keep_recoverable(e, &found)) {
        for (size_t i = 0; i < found.count; i++)
            image_warn_of_faults(&e->image, found.items[i]);
        bool to_file = may_name_file && names_file(e, names, &found);
        if (to_file && found.count > 1)
            diag_file_warn(&e->image.tool->diag, W_DAMAGE, e->image.path,
                           "%zu files have this name, and only one is written; -o FOLDER/ "
                           "takes them all",
                           found.count);
        if (to_file)
            VEC_PUSH(&e->plan, (struct file_transfer){ first_in_rank(&found), e->output });
        else
            plan_all(e, &found, e->output);
        carry_out(e, !to_file);
        if (found.items[0]->parent == NULL)
            report_if_incomplete(e, found.items[0]);
    }
    VEC_FREE(&found);
    VEC_FREE(&e->plan);
}

static const char *folder_named_after(struct tool *tool, const char *image_path)
{
    const char *name = image_unpacked_path(tool, path_name(image_path));
    if (path_is_standard(name))
        return ".";
    return path_with_ending(&tool->arena, name, *path_ending(name) != '\0' ? "" : ".files");
}

void atrtool_get(struct tool *tool, int argc, char **argv)
{
    bool is_get = strcmp(argv[0], "get") == 0;
    struct disk_exporter e = { 0 };
    const struct option options[] = {
        { "-o", .text = &e.output },
        { "--text", .flag = &e.text },
        { "--force", .flag = &e.force },
        { "--deleted", .flag = &e.deleted },
        { 0 },
    };
    const struct command_line line = {
        is_get ? get_help : extract_help,
        options,
        atrtool_warnings,
        is_get ? "an image and a name" : "an image",
        is_get ? 2 : 1,
        SIZE_MAX,
    };
    struct strings operands;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    if (e.output == NULL)
        e.output = is_get ? "." : folder_named_after(tool, operands.items[0]);
    if (*e.output == '\0') {
        diag_usage(&tool->diag, "-o needs a name");
        return;
    }
    e.selection = !e.deleted ? SELECT_LIVE : is_get ? SELECT_DELETED : SELECT_BOTH;
    if (image_open(&e.image, tool, operands.items[0]))
        export_nodes(&e, after_first(operands), is_get);
    image_close(&e.image);
}
