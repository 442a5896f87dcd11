/* The program as one run of tokens, with DEFINEs replaced and INCLUDEs followed. */
#ifndef ACTIONC_FRONT_LEXER_H
#define ACTIONC_FRONT_LEXER_H

#include "actionc/front/scanner.h"
#include "actionc/front/scope.h"
#include "common/text/build.h"

/* DEFINEs and INCLUDEs inside one another. */
#define LEXER_DEPTH_LIMIT 32

struct lexer_frame {
    struct scanner scanner;
    const struct symbol *define;
    const char *path; /* of the file that this is, or is used in */
};

struct lexer {
    struct build *build;
    struct report *report;
    const struct scope *scope;
    struct arguments include_folders;

    struct lexer_frame frames[LEXER_DEPTH_LIMIT];
    size_t depth;
    size_t inserted; /* bytes from DEFINEs and INCLUDEs so far */
    VEC(struct text *) included;
    bool incomplete; /* some text is missing, so names may seem undeclared */
    bool abandoned;
};

/* The first four fields must be set. */
void lexer_start(struct lexer *lexer, const struct text *text, const char *path);
struct token lexer_next(struct lexer *lexer);

/* Skips all that is left. */
void lexer_abandon(struct lexer *lexer);
void lexer_free(struct lexer *lexer);

#endif
