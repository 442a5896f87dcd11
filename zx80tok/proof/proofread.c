#include "zx80tok/proof/proofread.h"

#include "common/zx81/number.h"

struct proofreader {
    const struct zx80_dialect *dialect;
    const struct text *listing;
    const struct zx80_program *program;

    const struct basic_line *line; /* the latest that a place was sought in */
    struct lexed_line lexed;
    VEC(uint32_t) origins; /* for each of its stored bytes, and for their end */
};

const struct zx80_dialect *zx80tok_dialect_of(const struct basic_proof *basic)
{
    return ((const struct proofreader *)basic->context)->dialect;
}

const struct zx80_program *zx80tok_program_of(const struct basic_proof *basic)
{
    return ((const struct proofreader *)basic->context)->program;
}

static uint8_t meaning_of(const struct zx8x_basic *basic, unsigned code)
{
    if (zx80_is_alphanumeric(code))
        return (uint8_t)(zx80_is_digit(code) ? '0' + code - ZX80_0 : 'A' + code - ZX80_A);
    return basic->meanings[code] != 0 ? basic->meanings[code] : WORD_OTHER;
}

/* The stored bytes are the lexer's codes, with any hidden numbers that the editor has added. */
static void find_origins(struct proofreader *reader, const struct basic_line *line)
{
    const struct lexed_line *lexed = &reader->lexed;
    zx80tok_lex_line(reader->dialect, text_chars(reader->listing) + line->body,
                     line->end - line->body, &reader->lexed);
    reader->line = line;
    reader->origins.count = 0;
    for (size_t i = 0; i <= lexed->codes.len; i++) {
        size_t at = reader->origins.count;
        bool follows_number =
            at < line->stored.len &&
            (i == lexed->codes.len || line->stored.data[at] != lexed->codes.data[i]);
        for (size_t n = follows_number ? ZX81_HIDDEN_SIZE + 1 : 1; n > 0; n--)
            VEC_PUSH(&reader->origins, lexed->origins.items[i]);
    }
}

static size_t locate(void *context, const struct basic_line *line, size_t index)
{
    struct proofreader *reader = context;
    if (line != reader->line)
        find_origins(reader, line);
    return line->body + reader->origins.items[MIN(index, reader->origins.count - 1)];
}

void zx80tok_proofread(struct proof *proof, const struct zx80_dialect *dialect,
                       const struct zx80_program *program)
{
    struct proofreader reader = { dialect, proof->listing, program, .line = NULL };
    struct basic_proof basic = { proof, .locate = locate, .context = &reader };
    for (unsigned code = 0; code < sizeof basic.meanings; code++)
        basic.meanings[code] = meaning_of(dialect->basic, code);
    for (size_t i = 0; i < program->listing.lines.count; i++) {
        const struct listing_line *line = &program->listing.lines.items[i];
        basic.may_be_incomplete |= line->is_directive;
        if (!line->is_directive)
            VEC_PUSH(&basic.lines,
                     (struct basic_line){ line->number, line->row->body, line->row->end,
                                          stored_body(program, line) });
    }
    basic_split_words(&basic);
    dialect->basic->proofread(&basic);
    basic_free(&basic);
    zx80tok_free_line(&reader.lexed);
    VEC_FREE(&reader.origins);
}
