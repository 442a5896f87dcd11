/* This folder has what is particular to the ZX81's 8K BASIC. basic.c gathers it for the rest. */
#ifndef ZX80TOK_ZX81_ZX81_H
#define ZX80TOK_ZX81_ZX81_H

#include "common/zx81/image.h"
#include "common/zx81/number.h"
#include "common/zx81/syntax.h"
#include "zx80tok/basic/explain.h"
#include "zx80tok/basic/program.h"

extern const struct zx8x_basic zx80tok_zx81_basic;

/* detokenize.c; as zx80tok_list(). */
bool zx80tok_list_zx81(const char *name, struct bytes file, bool exact, struct buf *out,
                       struct diag *diag);

/* spell.c: appends the text of a line's body. */
enum zx81_style {
    ZX81_STYLE_PLAIN,
    ZX81_STYLE_GUARDED, /* escapes keep names and keywords from being read as each other */
    ZX81_STYLE_HEX,
};

void zx80tok_spell_zx81_line(struct bytes body, enum zx81_style style, struct buf *out);

/* words.c */
void zx80tok_note_zx81_names(struct zx80_dialect *dialect, const char *row, size_t len);
void zx80tok_take_zx81_word(struct line_lexer *l);
bool zx80tok_starts_zx81_operator(const struct line_lexer *l, size_t at);

/* The token whose text this is, in any letter case; or 0. */
unsigned zx80tok_zx81_token(const char *text, size_t len);

/* notation.c */
void zx80tok_survey_zx81(struct zx80_dialect *dialect, const char *text);
bool zx80tok_take_zx81_symbol(struct line_lexer *l);

/* Reads 0.5, -1E3 or 0x8000000000 as the five bytes of a number. */
bool zx80tok_read_zx81_value(const char *text, size_t len, uint8_t *bytes);

/* advice.c */
extern const struct foreign_words zx80tok_zx81_lacks[];
bool zx80tok_advise_zx81(struct refused_line *f);
const char *zx80tok_zx81_character_advice(uint32_t character);

/* link.c */
extern const char *const zx80tok_zx81_directives[];
void zx80tok_read_zx81_directive(struct zx80_program *program, int index,
                                 struct directive_reader *d);
size_t zx80tok_link_zx81(struct zx80_program *program, struct buf *file);

/* remark.c: whether USR calls a first REM that holds only glyphs, and that no POKE can fill. */
bool zx80tok_runs_first_remark(struct bytes program);
void zx80tok_check_first_remark(struct basic_proof *basic);

/* proofread.c */
void zx80tok_proofread_zx81(struct basic_proof *basic);
bool zx80tok_spell_zx81_keys(enum key_mode mode, const char *pressed, struct buf *out);

#endif
