#include "common/zx81/image.h"

#include "common/zx81/number.h"

/* With fewer bytes free, LOAD would overwrite its own stack. */
#define STACK_ROOM 16

static size_t pointer(struct bytes file, enum zx81_address address)
{
    return get_le16(file.data + ZX81_OFFSET(address));
}

static bool is_whole(struct bytes file)
{
    return file.len >= ZX81_OFFSET(ZX81_CH_ADD) && pointer(file, ZX81_E_LINE) >= ZX81_CH_ADD &&
           ZX81_OFFSET(pointer(file, ZX81_E_LINE)) <= file.len;
}

static bool is_in_order(struct bytes file)
{
    return file.len >= ZX81_SYSTEM_SIZE && pointer(file, ZX81_D_FILE) >= ZX81_PROGRAM &&
           pointer(file, ZX81_VARS) > pointer(file, ZX81_D_FILE) &&
           pointer(file, ZX81_E_LINE) > pointer(file, ZX81_VARS);
}

/* Its screen is where D_FILE says, or else it ends just where E_LINE says. */
static bool is_sure(struct bytes file)
{
    if (!is_whole(file))
        return false;
    size_t display = pointer(file, ZX81_D_FILE), end = pointer(file, ZX81_E_LINE);
    return ZX81_OFFSET(end) == file.len || (display >= ZX81_PROGRAM && display < end &&
                                            file.data[ZX81_OFFSET(display)] == ZX81_NEWLINE);
}

size_t zx81_name_length(struct bytes file)
{
    for (size_t len = 1; len <= MIN(file.len, ZX81_LONGEST_NAME); len++) {
        if (file.data[len - 1] >= ZX81_INVERSE)
            return len;
    }
    return 0;
}

/* A name counts as one only if a program surely follows. */
static size_t name_length(struct bytes file)
{
    size_t len = is_sure(file) ? 0 : zx81_name_length(file);
    return len > 0 && is_sure((struct bytes){ file.data + len, file.len - len }) ? len : 0;
}

/* A ZX80's file starts with FFh, and the rest of it can pass for a program. */
bool zx81_image_is(struct bytes file)
{
    return (is_sure(file) || name_length(file) > 0) && file.data[0] != ZX81_NO_ERROR;
}

/* Where the parts start. If there is more than the system variables, the last byte is of
 * `variables`. */
struct image_bounds {
    size_t display, variables, end;
};

static struct image_bounds bounds_of(struct bytes file)
{
    struct image_bounds at = { pointer(file, ZX81_D_FILE), pointer(file, ZX81_VARS),
                               pointer(file, ZX81_E_LINE) };
    if (at.end <= ZX81_PROGRAM)
        return (struct image_bounds){ at.end, at.end, at.end };
    if (at.variables < ZX81_PROGRAM || at.variables >= at.end)
        at.variables = at.end - 1;
    if (at.display < ZX81_PROGRAM || at.display > at.variables)
        at.display = at.variables;
    return at;
}

static struct bytes part(struct bytes file, size_t start, size_t end)
{
    return (struct bytes){ file.data + ZX81_OFFSET(start), end - start };
}

static void report_damage(const char *name, struct bytes file, struct diag *diag)
{
    if (file.len < ZX81_SYSTEM_SIZE)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "not a ZX81 program: it has %zu bytes, and the system variables take %d",
                        file.len, ZX81_SYSTEM_SIZE);
    else if (is_in_order(file))
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the file is cut short: it has %zu bytes, and E_LINE (offset 11) says %zu",
                        file.len, ZX81_OFFSET(pointer(file, ZX81_E_LINE)));
    else
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "not a ZX81 program: E_LINE (offset 11) is $%04zX, but a file of this size "
                        "must end between $4016 and $%04zX",
                        pointer(file, ZX81_E_LINE), ZX81_VERSN + file.len);
}

bool zx81_image_read(struct zx81_image *image, const char *name, struct bytes file,
                     struct diag *diag)
{
    struct bytes tape_name = { file.data, name_length(file) };
    if (tape_name.len > 0)
        file = (struct bytes){ file.data + tape_name.len, file.len - tape_name.len };
    if (!is_whole(file)) {
        report_damage(name, file, diag);
        return false;
    }
    struct image_bounds at = bounds_of(file);
    size_t program = MIN(at.end, ZX81_PROGRAM);
    *image = (struct zx81_image){
        .name = tape_name,
        .system = part(file, ZX81_VERSN, program),
        .program = part(file, program, at.display),
        .display = part(file, at.display, at.variables),
        .variables = part(file, at.variables, at.end),
        .excess = part(file, at.end, ZX81_VERSN + file.len),
    };
    return true;
}

void zx81_image_system(uint8_t *system, size_t program_len, size_t display_len,
                       size_t variables_len)
{
    unsigned display = (unsigned)(ZX81_PROGRAM + program_len);
    unsigned end = (unsigned)(display + display_len + variables_len);
    const unsigned words[][2] = {
        { ZX81_D_FILE, display },
        { ZX81_DF_CC, display + 1 },
        { ZX81_VARS, display + (unsigned)display_len },
        { ZX81_E_LINE, end },
        { ZX81_CH_ADD, end + 4 },
        { ZX81_STKBOT, end + 5 },
        { ZX81_STKEND, end + 5 },
        { ZX81_MEM, ZX81_MEMBOT },
        { ZX81_LAST_K, 0xFFFF },
        { ZX81_NXTLIN, display },
        { ZX81_T_ADDR, 0x0C8D },
        { ZX81_FRAMES, 0xFFFF },
    };
    const unsigned bytes[][2] = {
        { ZX81_DF_SZ, 2 },
        { ZX81_DEBOUNCE, 0xFF },
        { ZX81_MARGIN, 55 },
        { ZX81_PR_CC, 0xBC },
        { ZX81_COLUMN, ZX81_COLUMNS + 1 },
        { ZX81_ROW, ZX81_ROWS },
        { ZX81_CDFLAG, ZX81_SLOW_WANTED },
        { ZX81_PRBUFF + ZX81_COLUMNS, ZX81_NEWLINE },
    };
    memset(system, 0, ZX81_SYSTEM_SIZE);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        put_le16(system + ZX81_OFFSET(words[i][0]), words[i][1]);
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        system[ZX81_OFFSET(bytes[i][0])] = (uint8_t)bytes[i][1];
}

void zx81_image_resize(uint8_t *system, size_t program_end, size_t display_end, size_t size)
{
    static const enum zx81_address pointers[] = {
        ZX81_D_FILE, ZX81_DF_CC,  ZX81_VARS,   ZX81_DEST,   ZX81_E_LINE,
        ZX81_CH_ADD, ZX81_STKBOT, ZX81_STKEND, ZX81_NXTLIN,
    };
    struct bytes file = { system, ZX81_SYSTEM_SIZE };
    struct image_bounds old = bounds_of(file);
    for (size_t i = 0; i < COUNT_OF(pointers); i++) {
        size_t address = pointer(file, pointers[i]);
        if (address >= old.end)
            address += size - ZX81_OFFSET(old.end);
        else if (address >= old.variables)
            address += display_end - ZX81_OFFSET(old.variables);
        else if (address >= old.display)
            address += program_end - ZX81_OFFSET(old.display);
        put_le16(system + ZX81_OFFSET(pointers[i]), (unsigned)address);
    }
}

void zx81_add_display(struct buf *file, bool is_collapsed)
{
    buf_add_byte(file, ZX81_NEWLINE);
    for (int row = 0; row < ZX81_ROWS; row++) {
        buf_fill(file, ZX81_SPACE, is_collapsed ? 0 : ZX81_COLUMNS);
        buf_add_byte(file, ZX81_NEWLINE);
    }
}

size_t zx81_image_limit(size_t ram_size)
{
    return ZX81_OFFSET(ZX81_RAM + ram_size) - STACK_ROOM;
}

bool zx81_take_line(struct bytes *rest, struct zx81_line *line)
{
    if (rest->len <= ZX81_LINE_HEAD_SIZE || get_be16(rest->data) >= ZX81_LINE_LIMIT)
        return false;
    size_t len = get_le16(rest->data + 2);
    size_t size = ZX81_LINE_HEAD_SIZE + len;
    if (len == 0 || size > rest->len || rest->data[size - 1] != ZX81_NEWLINE)
        return false;
    *line = (struct zx81_line){ get_be16(rest->data),
                                { rest->data, size },
                                { rest->data + ZX81_LINE_HEAD_SIZE, len - 1 } };
    *rest = (struct bytes){ rest->data + size, rest->len - size };
    return true;
}

const uint8_t *zx81_find_line(struct bytes program, unsigned number)
{
    for (size_t at = 0; at + ZX81_LINE_HEAD_SIZE <= program.len;
         at += ZX81_LINE_HEAD_SIZE + get_le16(program.data + at + 2)) {
        if (get_be16(program.data + at) >= number)
            return get_be16(program.data + at) < ZX81_LINE_LIMIT ? program.data + at : NULL;
    }
    return NULL;
}

static double stored_value(const uint8_t *bytes)
{
    return sinclair_to_double(sinclair_unpack(bytes));
}

const struct variable_format zx81_variables = { &zx81_charset, 0x20, 2, stored_value };
