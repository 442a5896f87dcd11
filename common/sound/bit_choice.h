/* Settles the doubts of a run by the checks that its format has. */
#ifndef COMMON_SOUND_BIT_CHOICE_H
#define COMMON_SOUND_BIT_CHOICE_H

#include "common/sound/bit_run.h"

struct bit_check {
    size_t count; /* of bits, if the format tells; otherwise 0 */

    /* The weaker the check, the likelier that a poor reading passes because the true one is
     * missing. */
    double most_penalty;

    /*
     * Whether these bits, a byte for each, pass. If so, it appends what they mean to `meaning`.
     * Two readings with the same meaning are not rivals.
     */
    bool (*passes)(const void *context, struct bytes bits, struct buf *meaning);
    const void *context;
};

enum bit_verdict {
    BITS_SOUND,    /* one reading passes, and no other that the signal allows does */
    BITS_IN_DOUBT, /* several pass, or none of the several that the signal allows */
    BITS_LOST,     /* a stretch could be almost anything */
    BITS_WRONG,    /* all were heard clearly, and they fail */
};

struct bit_choice {
    enum bit_verdict verdict;
    struct buf bits;    /* the chosen reading, or else the one that fits the signal best */
    struct buf meaning; /* if one passes */
    double time;        /* unless sound: where the trouble is */
    size_t at;          /* and how many bits come before it */
};

struct bit_choice bit_choose(const struct bit_run *run, const struct bit_check *check);
void bit_choice_free(struct bit_choice *choice);

/* Appends the whole bytes that bits make, each with its top bit first. */
void bits_pack(struct bytes bits, struct buf *bytes);

#endif
