/* atrtool put, rm, mv, mkdir, lock and unlock, the commands that change an image in place. */
#include <string.h>

#include "atrtool/atrtool.h"

static const char put_help[] =
    "usage: atrtool put IMAGE FILE[=NAME]|FOLDER... [options]\n"
    "\n"
    "NAME may be a folder or lead through folders, which are made as needed.\n"
    "\n"
    "  --text     convert line ends and Unicode text to the Atari's characters\n"
    "  --force    replace files that are there already, unless they are locked\n"
    "  --lock     lock the files\n"
    "\n"
    "example: atrtool put work.atr --text game.act=GAME.ACT\n";

static const char rm_help[] = "usage: atrtool rm IMAGE NAME... [options]\n"
                              "\n"
                              "  -r         delete folders with all that is in them\n"
                              "  --force    delete locked files too\n"
                              "\n"
                              "example: atrtool rm work.atr '*.BAK'\n";

static const char mv_help[] =
    "usage: atrtool mv IMAGE NAME NEW           rename; NEW may be *.EXT or NAME.*\n"
    "       atrtool mv IMAGE NAME... FOLDER     move; / is the root\n"
    "\n"
    "example: atrtool mv work.atr '*.ACT' '*.BAK'\n";

static const char mkdir_help[] = "usage: atrtool mkdir IMAGE NAME...\n"
                                 "\n"
                                 "Makes folders, and their parents, on a MyDOS or SpartaDOS disk.\n"
                                 "\n"
                                 "example: atrtool mkdir work.atr GAMES/CHESS\n";

static const char lock_help[] = "usage: atrtool lock|unlock IMAGE NAME...\n"
                                "\n"
                                "A locked file cannot be replaced, renamed or deleted.\n"
                                "\n"
                                "example: atrtool lock work.atr '*.XEX'\n";

struct disk_edit {
    struct image_file image;
    bool text, force, lock, recursive;
};

/* Reads the command line and the image, applies the change, and saves it unless that failed. */
static void edit(struct tool *tool, struct disk_edit *change, struct command_line line, int argc,
                 char **argv, void (*apply)(struct disk_edit *, struct strings))
{
    struct image_file *image = &change->image;
    struct strings operands;
    line.warnings = atrtool_warnings;
    line.max_operands = SIZE_MAX;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    if (image_open_for_edit(image, tool, operands.items[0]))
        apply(change, after_first(operands));
    if (tool->diag.errors == 0) {
        if (image->boot_changed)
            boot_store(&image->volume, &image->boot);
        volume_commit(&image->volume);
        image_write_back(image);
    }
    image_close(image);
}

static const char *path_of(struct disk_edit *change, const struct disk_node *node)
{
    return node_path(node, &change->image.tool->arena);
}

static void report(struct disk_edit *change, const char *verb, const struct disk_node *node,
                   enum edit_result result)
{
    if (result != EDIT_DONE)
        image_error(&change->image, "cannot %s %s: %s", verb, path_of(change, node),
                    edit_result_text(result));
}

/* The root has no entry to change. */
static void select_entries(struct disk_edit *change, struct strings names, struct disk_nodes *found)
{
    select_nodes(&change->image, names, SELECT_LIVE, found);
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i]->parent == NULL) {
            image_error(&change->image, "the root folder cannot be changed; * names what is in it");
            found->count = 0;
        }
    }
}

static void put_files(struct disk_edit *change, struct strings files)
{
    struct disk_importer importer = {
        .image = &change->image,
        .text = change->text,
        .lock = change->lock,
        .replace = change->force,
    };
    for (size_t i = 0; i < files.count; i++)
        import_argument(&importer, files.items[i]);
    importer_free(&importer);
}

void atrtool_put(struct tool *tool, int argc, char **argv)
{
    struct disk_edit change = { 0 };
    const struct option options[] = {
        { "--text", .flag = &change.text },
        { "--force", .flag = &change.force },
        { "--lock", .flag = &change.lock },
        { 0 },
    };
    struct command_line line = { put_help, options, .operand = "an image and a file", 2 };
    edit(tool, &change, line, argc, argv, put_files);
}

/* Reports what stands in the way, in the node or below it. */
static void prepare_removal(struct disk_edit *change, const struct disk_node *node)
{
    if (node->locked && !change->force)
        image_error(&change->image, "%s is locked; unlock it, or give --force",
                    path_of(change, node));
    for (size_t i = 0; i < node->children.count; i++) {
        if (node->children.items[i]->deleted)
            continue;
        if (!change->recursive) {
            image_error(&change->image, "the folder %s is not empty; -r deletes all that is in it",
                        path_of(change, node));
            return;
        }
        prepare_removal(change, node->children.items[i]);
    }
    if (node == change->image.basic || node == image_executable(&change->image))
        change->image.has_map = false;
    if (change->image.tool->diag.errors == 0)
        image_file_replaced(&change->image, node, NULL);
}

static void remove_files(struct disk_edit *change, struct strings names)
{
    struct disk_nodes found = { 0 };
    select_entries(change, names, &found);
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i]->deleted)
            continue; /* it went with its folder */
        prepare_removal(change, found.items[i]);
        report(change, "delete", found.items[i],
               volume_remove(&change->image.volume, found.items[i]));
    }
    VEC_FREE(&found);
}

void atrtool_rm(struct tool *tool, int argc, char **argv)
{
    struct disk_edit change = { 0 };
    const struct option options[] = {
        { "-r", .flag = &change.recursive },
        { "--force", .flag = &change.force },
        { 0 },
    };
    struct command_line line = { rm_help, options, .operand = "an image and a name", 2 };
    edit(tool, &change, line, argc, argv, remove_files);
}

/* A "*" for the whole base or the whole ending keeps the old one. */
static bool new_name(struct image_file *image, const char *text, const struct disk_node *node,
                     struct disk_name *name)
{
    size_t len = strlen(text);
    bool keep_base = len > 1 && strncmp(text, "*.", 2) == 0;
    bool keep_ending = len > 1 && strcmp(text + len - 2, ".*") == 0;
    char *plain = arena_copy(&image->tool->arena, text, len);
    if (keep_base)
        plain[0] = 'X';
    if (keep_ending)
        plain[len - 1] = 'X';
    if (!parse_disk_name(image, plain, name))
        return false;
    if (keep_base)
        memcpy(name->bytes, node->name.bytes, DISK_BASE_SIZE);
    if (keep_ending)
        memcpy(name->bytes + DISK_BASE_SIZE, node->name.bytes + DISK_BASE_SIZE,
               DISK_NAME_SIZE - DISK_BASE_SIZE);
    return true;
}

/* Returns false after an error, which may have left the volume half changed. */
static bool move_one(struct disk_edit *change, struct disk_node *node, struct disk_node *folder,
                     const char *text)
{
    struct image_file *image = &change->image;
    const char *from = path_of(change, node);
    struct disk_name name = node->name;
    if (*text != '\0' && !new_name(image, text, node, &name))
        return false;
    /* BASIC is given its program by name. */
    if (node == image->basic && (folder != node->parent || !disk_name_equals(&name, &node->name)))
        image_file_replaced(image, node, NULL);
    enum edit_result result =
        node->locked ? EDIT_DONE : volume_move(&image->volume, node, folder, &name);
    struct disk_name_text spelled = disk_name_spell(&name);
    if (node->locked)
        image_error(image, "%s is locked", from);
    else if (result != EDIT_DONE)
        image_error(image, "cannot move %s to %s%s%s: %s", from, path_of(change, folder),
                    folder->parent != NULL ? "/" : "", spelled.text, edit_result_text(result));
    return !node->locked && result == EDIT_DONE;
}

static void move_files(struct disk_edit *change, struct strings names)
{
    const char *target = names.items[--names.count];
    const char *last;
    struct disk_nodes found = { 0 };
    select_entries(change, names, &found);
    struct disk_node *folder = select_folder(&change->image, target, false, &last);
    struct disk_node *inner = folder != NULL ? select_subfolder(folder, last) : NULL;
    /* A pattern with no folder in it renames each file where it is. */
    bool in_place = last == target && has_wildcard(target);
    bool ok = folder != NULL;
    for (size_t i = 0; ok && i < found.count; i++) {
        struct disk_node *node = found.items[i];
        ok = inner != NULL ? move_one(change, node, inner, "")
                           : move_one(change, node, in_place ? node->parent : folder, last);
    }
    VEC_FREE(&found);
}

void atrtool_mv(struct tool *tool, int argc, char **argv)
{
    struct disk_edit change = { 0 };
    struct command_line line = { mv_help, NULL, .operand = "an image and two names", 3 };
    edit(tool, &change, line, argc, argv, move_files);
}

static void make_folders(struct disk_edit *change, struct strings names)
{
    struct image_file *image = &change->image;
    for (size_t i = 0; i < names.count && image->tool->diag.errors == 0; i++) {
        const char *last;
        size_t nodes = image->volume.nodes.count;
        const char *inside = arena_printf(&image->tool->arena, "%s/", names.items[i]);
        if (select_folder(image, inside, true, &last) != NULL && image->volume.nodes.count == nodes)
            image_error(image, "the folder '%s' is there already", names.items[i]);
    }
}

void atrtool_mkdir(struct tool *tool, int argc, char **argv)
{
    struct disk_edit change = { 0 };
    struct command_line line = { mkdir_help, NULL, .operand = "an image and a name", 2 };
    edit(tool, &change, line, argc, argv, make_folders);
}

static void set_locks(struct disk_edit *change, struct strings names)
{
    struct disk_nodes found = { 0 };
    select_entries(change, names, &found);
    for (size_t i = 0; i < found.count; i++)
        report(change, change->lock ? "lock" : "unlock", found.items[i],
               volume_set_lock(&change->image.volume, found.items[i], change->lock));
    VEC_FREE(&found);
}

void atrtool_lock(struct tool *tool, int argc, char **argv)
{
    struct disk_edit change = { .lock = strcmp(argv[0], "lock") == 0 };
    struct command_line line = { lock_help, NULL, .operand = "an image and a name", 2 };
    edit(tool, &change, line, argc, argv, set_locks);
}
