/* Spells saved variables as variable_read() takes them. */
#ifndef ZXTAP_LIST_SPELL_VARIABLE_H
#define ZXTAP_LIST_SPELL_VARIABLE_H

#include "zxtap/basic/tokenizer.h"

/* False, with nothing written, if no text would give exactly this variable back. */
bool spell_variable(struct buf *out, struct bytes variable, struct tokenizer *tokenizer);

#endif
