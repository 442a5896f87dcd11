/* The Spectrum's grammar, as the intake asks about it while it finds and joins rows. */
#ifndef ZXTAP_INTAKE_TRIAL_H
#define ZXTAP_INTAKE_TRIAL_H

#include "common/text/language.h"
#include "zxtap/basic/tokenizer.h"

struct trial {
    const struct source *source;
    struct tokenizer tokenizer;
    long last_line; /* the highest number that a line may have */
    bool has_learnt;
};

void trial_init(struct trial *trial, const struct source *source,
                const struct tokenizer_options *options, long last_line);
struct language trial_language(struct trial *trial, enum line_layout layout);
void spectrum_trial_free(struct trial *trial);

#endif
