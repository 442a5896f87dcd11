#include "zxtap/tape/files.h"

#include <string.h>

#include "common/base/path.h"
#include "common/text/intake.h"
#include "zxtap/list/spell_variable.h"
#include "zxtap/listing/entry.h"
#include "zxtap/listing/variables.h"

#define MEMORY_SIZE 65536L

/* The host file's name without its ending, as far as the machine can show it. */
static void name_after(const char *path, struct tape_header *header)
{
    const char *name = path_name(path);
    size_t len = strlen(name) - strlen(path_ending(path));
    size_t count = 0;
    memset(header->name, ' ', TAPE_NAME_SIZE);
    for (size_t i = 0; i < len && count < TAPE_NAME_SIZE; i++) {
        if (name[i] >= ' ' && name[i] <= '~')
            header->name[count++] = (uint8_t)name[i];
    }
}

static bool add_code_header(struct build *build, const char *path, long address,
                            struct tape_file *file)
{
    size_t room = (size_t)MIN(MEMORY_SIZE - address, TAPE_PAYLOAD_LIMIT);
    if (file->contents.len > room) {
        diag_file_error(build->diag, STATUS_BAD_INPUT, path,
                        "the code is too big: it takes %zu bytes, and at %ld there is room for %zu",
                        file->contents.len, address, room);
        return false;
    }
    file->header = (struct tape_header){ TAPE_CODE, .length = (uint16_t)file->contents.len,
                                         .param1 = (uint16_t)address, .param2 = UNUSED_PARAMETER };
    name_after(path, &file->header);
    return true;
}

bool tape_file_from_code(struct build *build, const char *path, long address,
                         struct tape_file *file)
{
    return build_read(build, path, &file->contents) && add_code_header(build, path, address, file);
}

bool tape_file_from_code_or_dump(struct build *build, const char *path, long address,
                                 struct tape_file *file)
{
    return build_read(build, path, &file->contents) &&
           dump_decode(build, path, address, &file->contents) &&
           add_code_header(build, path, address, file);
}

bool tape_file_from_screen(struct build *build, const char *path, struct tape_file *file)
{
    if (!tape_file_from_code(build, path, SCREEN_ADDRESS, file))
        return false;
    if (file->contents.len != SCREEN_SIZE)
        diag_file_error(build->diag, STATUS_BAD_INPUT, path,
                        "a screen is %d bytes, and this file has %zu", SCREEN_SIZE,
                        file->contents.len);
    return file->contents.len == SCREEN_SIZE;
}

static bool is_array(uint8_t first_byte)
{
    enum variable_kind kind = variable_kind_of(first_byte);
    return kind == VARIABLE_NUMBER_ARRAY || kind == VARIABLE_STRING_ARRAY;
}

/* The rows of the file are one definition; comments and line ends count as spaces. */
static bool read_array(const struct source *source, struct buf *variable, struct diag *diag)
{
    struct buf text = { 0 };
    for (size_t at = 0; at < source->len;) {
        struct entry entry = entry_read(source->text, source->len, at);
        if (entry.kind == ENTRY_NOTHING)
            buf_fill(&text, ' ', entry.end - at);
        else
            buf_add(&text, source->text + at, entry.end - at);
        buf_add_byte(&text, ' ');
        at = entry.end + 1;
    }
    struct tokenizer tokenizer;
    tokenizer_init(&tokenizer, &(struct tokenizer_options){ 0 });
    struct finding fault = { .message = "expected an array, such as m(2,2)=1,2,3,4" };
    bool ok = variable_read(&tokenizer, buf_str(&text), text.len, variable, &fault) &&
              is_array(variable->data[0]) && variable->len <= TAPE_PAYLOAD_LIMIT;
    if (!ok)
        diag_error(diag, (struct span){ source, (uint32_t)MIN(fault.offset, source->len), 0 }, "%s",
                   fault.message);
    tokenizer_free(&tokenizer);
    buf_free(&text);
    return ok;
}

bool tape_file_from_array(struct build *build, const char *path, struct tape_file *file)
{
    const struct source *source = build_read_text(build, path);
    struct buf variable = { 0 };
    bool ok = source != NULL && read_array(source, &variable, build->diag);
    if (ok) {
        size_t len = variable.len - VARIABLE_HEAD_SIZE;
        file->contents =
            (struct bytes){ arena_copy(build->arena, variable.data + VARIABLE_HEAD_SIZE, len),
                            len };
        file->header = (struct tape_header){
            variable.data[0] >= VARIABLE_STRING_ARRAY ? TAPE_STRING_ARRAY : TAPE_NUMBER_ARRAY,
            .length = (uint16_t)len,
            .param1 = (uint16_t)(variable.data[0] << 8),
            .param2 = UNUSED_PARAMETER,
        };
        name_after(path, &file->header);
    }
    buf_free(&variable);
    return ok;
}

unsigned array_first_byte(const struct tape_header *header)
{
    unsigned kind =
        header->type == TAPE_STRING_ARRAY ? VARIABLE_STRING_ARRAY : VARIABLE_NUMBER_ARRAY;
    return kind | (header->param1 >> 8 & VARIABLE_LETTER_MASK);
}

bool tape_file_spell_array(const struct tape_file *file, struct buf *out)
{
    struct buf variable = { 0 };
    buf_add_byte(&variable, array_first_byte(&file->header));
    buf_add_le16(&variable, (unsigned)file->contents.len);
    buf_add(&variable, file->contents.data, file->contents.len);
    struct tokenizer tokenizer;
    tokenizer_init(&tokenizer, &(struct tokenizer_options){ 0 });
    bool ok =
        variable.len <= TAPE_PAYLOAD_LIMIT && spell_variable(out, buf_bytes(&variable), &tokenizer);
    if (ok)
        buf_add_byte(out, '\n');
    tokenizer_free(&tokenizer);
    buf_free(&variable);
    return ok;
}

void tap_add_file(struct buf *tap, const struct tape_file *file)
{
    tap_add_header(tap, &file->header);
    tap_add_block(tap, TAPE_FLAG_DATA, file->contents);
}

const char *block_fault(struct arena *arena, const struct tape_block *block)
{
    struct bytes data = block->data;
    if (block->fault != NULL)
        return block->fault;
    if (data.len < 2)
        return "it is too short to hold a flag and a check byte";
    uint8_t check = data.data[data.len - 1];
    uint8_t parity = tape_parity(data);
    if (parity == 0)
        return NULL;
    return arena_printf(arena, "bad checksum: its check byte is 0x%02X, and its data gives 0x%02X",
                        check, check ^ parity);
}

size_t next_data_block(const struct tape *tape, size_t index)
{
    for (index++; index < tape->blocks.count && tape->blocks.items[index].data.data == NULL;)
        index++;
    return index;
}

const char *find_file(struct arena *arena, const struct tape *tape, size_t index,
                      struct tape_file *file)
{
    size_t next = next_data_block(tape, index);
    struct tape_header other;
    tape_header_read(tape->blocks.items[index].data, &file->header);
    if (next == tape->blocks.count || tape_header_read(tape->blocks.items[next].data, &other))
        return "the header has no block of data after it";
    struct bytes data = tape->blocks.items[next].data;
    if (data.len != file->header.length + 2U)
        return arena_printf(arena, "the header gives a length of %u, and block %zu holds %zu bytes",
                            file->header.length, tape->blocks.items[next].number,
                            data.len - MIN(data.len, 2));
    if (data.data[0] != TAPE_FLAG_DATA)
        return arena_printf(arena, "the header's data, block %zu, has the flag %u instead of 255",
                            tape->blocks.items[next].number, data.data[0]);
    file->contents = (struct bytes){ data.data + 1, data.len - 2 };
    return NULL;
}
