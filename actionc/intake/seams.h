/* What lies between each two rows of a listing that print may have wrapped, judged by its looks. */
#ifndef ACTIONC_INTAKE_SEAMS_H
#define ACTIONC_INTAKE_SEAMS_H

#include "actionc/intake/looks.h"
#include "common/text/wrap.h"

/* What a seam would cut through, if its two rows are one. */
enum seam_kind {
    SEAM_NONE, /* they cannot be, or it makes no difference */
    SEAM_WORD,
    SEAM_NUMBER,
    SEAM_STRING, /* or a character constant */
    SEAM_COMMENT,
};

/* The one before a row. */
struct seam {
    enum seam_kind kind;
    struct joint joint;
    bool is_joined;
    bool is_telling;   /* it could hardly be the end of a line */
    bool is_doubtful;  /* the other reading may parse too */
    bool is_like_code; /* the row under a comment */
    bool is_reversed;  /* by the caller, against its looks */
};

struct seams {
    struct rows rows; /* without the blank ones */
    struct seam *items;
    struct glossary glossary;
    struct wrap wrap;
};

/* Measures the wrapping, and judges each seam. */
void seams_start(struct seams *seams, const struct text *text);

/* Judges again, since a reversed seam changes what is comment and what is code below it. */
void seams_judge(struct seams *seams);
void seams_free(struct seams *seams);

#endif
