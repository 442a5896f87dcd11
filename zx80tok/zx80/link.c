/* Makes the .o file of a program. */
#include "zx80tok/zx80/zx80.h"

static void warn_of_empty_remarks(const struct zx80_program *program)
{
    const struct basic_listing *listing = &program->listing;
    for (size_t i = 0; i + 1 < listing->lines.count; i++) {
        const struct listing_line *line = &listing->lines.items[i];
        if (line->row != NULL && program->is_empty_remark[line->row - listing->rows.items]) {
            diag_warn(listing->diag, W_EMPTY_REM, listing_number_span(listing, line->row),
                      "a REM with no text makes the ZX80 skip the next line");
            diag_note(listing->diag, listing_number_span(listing, line[1].row),
                      "this line is skipped; give the REM a character");
        }
    }
}

static bool has_opcode(struct bytes codes)
{
    size_t at = 0;
    /* An opcode has bit 6 without bit 7. Eight bytes at a time are passed while none is so. */
    for (uint64_t word; codes.len - at >= sizeof word; at += sizeof word) {
        memcpy(&word, codes.data + at, sizeof word);
        if ((word & ~(word >> 1) & 0x4040404040404040U) != 0)
            break;
    }
    while (at < codes.len && !zx80_is_opcode(codes.data[at]))
        at++;
    return at < codes.len;
}

/* The listing that follows LOAD starts below any machine code, which would crash the display. */
static void place_listing(const struct zx80_program *program, uint8_t *system)
{
    int top = 0;
    for (size_t i = 0; i < program->listing.lines.count; i++) {
        const struct listing_line *line = &program->listing.lines.items[i];
        if (!line->is_directive && has_opcode(stored_body(program, line)))
            top = (int)line->number + 1;
    }
    put_le16(system + (ZX80_S_TOP - ZX80_RAM), (unsigned)top);
    put_le16(system + (ZX80_E_PPC - ZX80_RAM), (unsigned)MAX(top, program->listing.latest));
}

size_t zx80tok_link_zx80(struct zx80_program *program, struct buf *file)
{
    warn_of_empty_remarks(program);
    buf_fill(file, 0, ZX80_SYSTEM_SIZE);
    zx80tok_add_lines(program, file);
    size_t program_len = file->len - ZX80_SYSTEM_SIZE;
    zx80tok_add_variables(program, file);
    size_t size = file->len;

    zx80_image_system(file->data, program_len, program->variables.len + 1);
    place_listing(program, file->data);
    put_le16(file->data + (ZX80_SEED - ZX80_RAM), program->seed);
    /* VARS and E_LINE follow from the program, so that it can still be edited. */
    for (size_t i = 0; i < MIN(program->system.len, ZX80_SYSTEM_SIZE); i++) {
        if (ZX80_RAM + i < ZX80_VARS || ZX80_RAM + i >= ZX80_D_FILE)
            file->data[i] = program->system.data[i];
    }
    buf_add(file, program->excess.data, program->excess.len);
    return size;
}
