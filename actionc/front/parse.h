/* The front end: from a listing to a typed program. */
#ifndef ACTIONC_FRONT_PARSE_H
#define ACTIONC_FRONT_PARSE_H

#include "actionc/base/report.h"
#include "actionc/tree/tree.h"
#include "common/text/build.h"
#include "common/text/text.h"

/* The text of runtime/library.act. */
extern const unsigned char actionc_runtime_declarations[];
extern const size_t actionc_runtime_declarations_size;

/* `program` starts as all zeros. It is fit to compile only if no error was reported. */
void parse_program(struct build *build, struct report *report, const struct text *listing,
                   const char *path, struct arguments include_folders, struct program *program);

/* What that text declares, kept from one trial to the next. All zeros is not read yet. */
struct library_names {
    struct arena arena;
    VEC(const struct symbol *) symbols;
};

/* A quicker parse, only to find where the errors are. Returns what DEFINEs and INCLUDEs added. */
size_t parse_trial(struct build *build, struct report *report, const struct text *listing,
                   const char *path, struct arguments include_folders,
                   struct library_names *library);
void library_names_free(struct library_names *library);

#endif
