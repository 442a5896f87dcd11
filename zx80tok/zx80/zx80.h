/* This folder has what is particular to the ZX80's 4K BASIC. basic.c gathers it for the rest. */
#ifndef ZX80TOK_ZX80_ZX80_H
#define ZX80TOK_ZX80_ZX80_H

#include "common/zx80/image.h"
#include "zx80tok/basic/explain.h"
#include "zx80tok/basic/program.h"

extern const struct zx8x_basic zx80tok_zx80_basic;

/* detokenize.c; as zx80tok_list(). */
bool zx80tok_list_zx80(const char *name, struct bytes file, bool exact, struct buf *out,
                       struct diag *diag);

/* words.c. The survey notes the variables that are spelled like an operator, as in LET TO=0. */
void zx80tok_survey_zx80(struct zx80_dialect *dialect, const char *text);
void zx80tok_take_zx80_word(struct line_lexer *l);
bool zx80tok_take_zx80_symbol(struct line_lexer *l);
bool zx80tok_starts_zx80_operator(const struct line_lexer *l, size_t at);

/* advice.c */
extern const struct foreign_words zx80tok_zx80_lacks[];
bool zx80tok_advise_zx80(struct refused_line *f);
const char *zx80tok_zx80_character_advice(uint32_t character);

/* link.c */
size_t zx80tok_link_zx80(struct zx80_program *program, struct buf *file);

/* proofread.c and graphics.c */
void zx80tok_proofread_zx80(struct basic_proof *basic);
void zx80tok_check_graphics(struct basic_proof *basic);
bool zx80tok_spell_zx80_keys(enum key_mode mode, const char *pressed, struct buf *out);

#endif
