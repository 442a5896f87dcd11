/* What can be told of a row of ACTION! without parsing it. */
#ifndef ACTIONC_INTAKE_ROW_FEATURES_H
#define ACTIONC_INTAKE_ROW_FEATURES_H

#include "common/text/line_start.h"
#include "common/text/vocabulary.h"

/* Where the rows so far have left off. */
struct reading_state {
    enum place place;
    long round, square; /* open brackets */
    bool is_open;       /* the code so far ends in a comma or an operator */
    size_t indent;      /* of the row that started the line */
    bool in_defines;    /* whose strings are code, and may well run over rows */
    bool follows_string;
};

/* The names in a listing's code, and the library's. All zeros is empty. */
struct glossary {
    struct vocabulary names;
    size_t width;      /* of the column, whose edge may cut a name */
    bool has_capitals; /* for its keywords */
};

void glossary_learn(struct glossary *glossary, const struct rows *rows, size_t width);
bool glossary_knows(const struct glossary *glossary, const char *word, size_t len);
size_t row_unknown_words(const struct glossary *glossary, const struct row *row);
bool row_starts_as_code(const struct glossary *glossary, const struct reading_state *state,
                        const struct row *row);

/* Reads from `at` on. Returns where the row's comment starts, or its length. */
size_t pass_row(struct reading_state *state, const struct row *row, size_t at);
size_t last_word_length(const struct row *row);

/* Whether the row has an assignment or a call, which prose has not. */
bool row_has_code(const struct row *row);
bool row_declares(const struct row *row);

#endif
