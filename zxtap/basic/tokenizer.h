/* Checks one line as the machine's editor would, and gives the bytes that it would store. */
#ifndef ZXTAP_BASIC_TOKENIZER_H
#define ZXTAP_BASIC_TOKENIZER_H

#include "common/base/memory.h"
#include "zxtap/basic/dialect.h"
#include "zxtap/basic/labels.h"
#include "zxtap/basic/names.h"
#include "zxtap/basic/number.h"

#define W_PACKED_KEYWORD "packed-keyword"
#define W_REPLACED_CHARACTER "replaced-character"
#define W_UNCHECKED_LINE "unchecked-line"

/* Of brackets and prefix operators. */
#define NESTING_LIMIT 250
#define STATEMENT_LIMIT 127

static inline enum arithmetic machine_arithmetic(enum machine machine)
{
    return machine == MACHINE_TS2068 ? ARITHMETIC_TS2068 : ARITHMETIC_48K;
}

struct tokenizer_options {
    enum machine machine;
    enum arithmetic arithmetic;
    enum notation notation;
    bool labels_in_text; /* @label counts in strings and remarks too */
    bool keep_spaces;    /* spaces that LIST would not have added are stored */
    bool lenient;        /* a refused line is stored unchecked, with a warning */
};

/* A fault in a line's text. */
struct finding {
    const char *warning; /* its name, or NULL for an error */
    const char *message;
    size_t offset, len;
};

/* What tokenize_line() appends to. */
struct tokenized {
    struct buf bytes;
    VEC(struct finding) findings;
    VEC(uint32_t) statements; /* the offset of each in its line's text */
    struct arena messages;
    bool is_trial; /* only the verdict matters, so no effort goes into messages or leniency */
};

struct tokenizer {
    struct tokenizer_options options;
    struct dialect dialect;
    struct labels labels;
    struct names names;
    struct cells cells;
    struct buf digits;
};

void tokenizer_init(struct tokenizer *tokenizer, const struct tokenizer_options *options);
void tokenizer_free(struct tokenizer *tokenizer);

/* `text` is what follows the line number; the bytes end with ENTER. False after an error. */
bool tokenize_line(struct tokenizer *tokenizer, const char *text, size_t len,
                   struct tokenized *out);
void tokenized_free(struct tokenized *tokenized);

#endif
