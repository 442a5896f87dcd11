/*
 * Chooses among the readings of a run's damaged stretches, by the format's check.
 *
 * It tries their combinations and adds up their penalties. The winner is the passing one with the
 * least. It stands only if every other that passes is worse by 1, which is as much as it takes for
 * the signal alone to rule a reading out. Say that two gaps each have two readings:
 *
 *     penalties   0 + 0   0 + 0.4   0.2 + 0   0.2 + 0.4
 *     check byte  fails   fails     passes    fails       the third is right
 *     check byte  fails   passes    passes    fails       in doubt, though the third fits better
 *
 * So a check byte mends a dropout when it leaves one reading, and never picks among several.
 */
#include "common/sound/bits.h"

#include <math.h>
#include <string.h>

/* Past these, so many readings are open that some wrong one would pass too. */
#define MOST_DOUBTS 2000
#define MOST_WORK 200000000

struct bit_candidate {
    double penalty; /* HUGE_VAL if there is none yet */
    size_t *picks;  /* for each doubt, the index of its reading */
    struct buf meaning;
};

struct bit_chooser {
    const struct bit_run *run;
    const struct bit_check *check;
    struct bit_candidate now, winner, rival;
    struct buf bits;
    double limit;
    bool seeks_rivals; /* the winner is known */
    size_t work;
};

static const struct bit_reading *reading_of(const struct bit_run *run, size_t doubt, size_t pick)
{
    return &run->readings.items[run->doubts.items[doubt].first + pick];
}

/* Makes the bits up to the start of doubt `end`, or all of them. A lost stretch adds none. */
static void assemble(const struct bit_run *run, const size_t *picks, size_t end, struct buf *bits)
{
    bits->len = 0;
    for (size_t i = 0, done = 0;; i++) {
        size_t upto = i < run->doubts.count ? run->doubts.items[i].at : run->sure.len;
        buf_add(bits, run->sure.data + done, upto - done);
        done = upto;
        if (i == end)
            return;
        if (run->doubts.items[i].count == 0)
            continue;
        const struct bit_reading *reading = reading_of(run, i, picks[i]);
        for (unsigned left = reading->count; left-- > 0;)
            buf_add_byte(bits, reading->bits >> left & 1);
    }
}

static void copy_candidate(const struct bit_chooser *c, struct bit_candidate *to,
                           const struct bit_candidate *from)
{
    to->penalty = from->penalty;
    memcpy(to->picks, from->picks, c->run->doubts.count * sizeof *to->picks);
    to->meaning.len = 0;
    buf_add(&to->meaning, from->meaning.data, from->meaning.len);
}

static bool mean_the_same(const struct bit_candidate *a, const struct bit_candidate *b)
{
    return bytes_equal(buf_bytes(&a->meaning), buf_bytes(&b->meaning));
}

static void judge(struct bit_chooser *c, double penalty)
{
    assemble(c->run, c->now.picks, c->run->doubts.count, &c->bits);
    c->work += c->bits.len;
    c->now.penalty = penalty;
    c->now.meaning.len = 0;
    if (!c->check->passes(c->check->context, buf_bytes(&c->bits), &c->now.meaning))
        return;
    bool is_other = c->winner.penalty < HUGE_VAL && !mean_the_same(&c->now, &c->winner);
    if (penalty < c->winner.penalty && !c->seeks_rivals) {
        if (is_other)
            copy_candidate(c, &c->rival, &c->winner);
        copy_candidate(c, &c->winner, &c->now);
    } else if (is_other && penalty < c->rival.penalty) {
        copy_candidate(c, &c->rival, &c->now);
    }
}

/* A rival with a penalty under 1 is within 1 of any winner, so the search can stop. */
static bool is_hopeless(const struct bit_chooser *c)
{
    return c->work > MOST_WORK || c->rival.penalty < 1;
}

static void try_from(struct bit_chooser *c, size_t doubt, size_t count, double penalty)
{
    c->work += 8;
    if (doubt == c->run->doubts.count) {
        if (c->check->count == 0 || count == c->check->count)
            judge(c, penalty);
        return;
    }
    for (size_t pick = 0; pick < c->run->doubts.items[doubt].count && !is_hopeless(c); pick++) {
        const struct bit_reading *reading = reading_of(c->run, doubt, pick);
        if (penalty + reading->penalty > c->limit)
            break;
        if (reading->ends_unheard && !c->seeks_rivals)
            continue;
        c->now.picks[doubt] = pick;
        try_from(c, doubt + 1, count + reading->count, penalty + reading->penalty);
    }
}

static size_t first_lost(const struct bit_run *run)
{
    size_t i = 0;
    while (i < run->doubts.count && run->doubts.items[i].count > 0)
        i++;
    return i;
}

/* The doubt in which the winner and its rival part; without them, the most open one. */
static size_t worst_doubt(const struct bit_chooser *c)
{
    const struct bit_run *run = c->run;
    size_t worst = run->doubts.count;
    for (size_t i = 0; i < run->doubts.count; i++) {
        if (c->rival.penalty < HUGE_VAL && c->rival.picks[i] != c->winner.picks[i])
            return i;
        bool is_tail = run->doubts.items[i].at == run->sure.len;
        if (!is_tail && (worst == run->doubts.count ||
                         reading_of(run, i, 1)->penalty < reading_of(run, worst, 1)->penalty))
            worst = i;
    }
    return worst;
}

static enum bit_verdict search(struct bit_chooser *c, size_t *place)
{
    const struct bit_run *run = c->run;
    *place = first_lost(run);
    if (*place < run->doubts.count)
        return BITS_LOST;
    if (run->doubts.count <= MOST_DOUBTS) {
        c->limit = 1;
        try_from(c, 0, run->sure.len, 0);
    }
    if (c->winner.penalty < HUGE_VAL && !is_hopeless(c)) {
        c->seeks_rivals = true;
        c->limit = c->winner.penalty + 1;
        try_from(c, 0, run->sure.len, 0);
    }
    if (c->winner.penalty <= c->check->most_penalty && c->rival.penalty == HUGE_VAL &&
        !is_hopeless(c))
        return BITS_GOOD;
    *place = worst_doubt(c);
    return *place < run->doubts.count ? BITS_IN_DOUBT : BITS_WRONG;
}

struct bit_choice bit_choose(const struct bit_run *run, const struct bit_check *check)
{
    struct bit_chooser c = { .run = run, .check = check };
    struct bit_candidate *all[] = { &c.now, &c.winner, &c.rival };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        *all[i] = (struct bit_candidate){ HUGE_VAL,
                                          memory_alloc((run->doubts.count + 1) * sizeof(size_t)),
                                          { 0 } };
    size_t place;
    struct bit_choice choice = { .verdict = search(&c, &place) };
    choice.meaning = c.winner.meaning;
    choice.time = place < run->doubts.count ? run->doubts.items[place].time : run->end;
    assemble(run, c.winner.picks, place, &c.bits);
    choice.at = c.bits.len;
    assemble(run, c.winner.picks, run->doubts.count, &c.bits);
    choice.bits = c.bits;
    buf_free(&c.now.meaning);
    buf_free(&c.rival.meaning);
    for (size_t i = 0; i < COUNT_OF(all); i++)
        free(all[i]->picks);
    return choice;
}

void bit_choice_free(struct bit_choice *choice)
{
    buf_free(&choice->bits);
    buf_free(&choice->meaning);
}

void bits_pack(struct bytes bits, struct buf *bytes)
{
    buf_reserve(bytes, bits.len / 8);
    for (size_t at = 0; at + 8 <= bits.len; at += 8) {
        unsigned byte = 0;
        for (size_t i = 0; i < 8; i++)
            byte = byte << 1 | bits.data[at + i];
        buf_add_byte(bytes, byte);
    }
}
