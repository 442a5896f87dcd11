/*
 * A wrap survives if the grammar refuses no more under it than under any other, and it puts blanks
 * into code only where the listing has them. A survivor is then put out only by a rival that needs
 * none of the coincidences that it needs itself:
 *
 *     10 PRINT "PRESS ANY KEY TO START      STARTAGAIN at column 32, START AGAIN between words:
 *     AGAIN"                                both survive, and the caller reports it
 *     20 PRINT "YOU HAVE NO MORE LIVES      but a word wrap would have had to meet two blanks
 *      LEFT"                                here, so only the column is left
 */
#include "common/text/wrap_choice.h"

#include <string.h>

/* So many different rows do not all end at the margin by chance, under a word wrap. */
#define TELLING_FULL_ROWS 6
/* Nor do so many all end in a run of blanks, or all start with one. */
#define TELLING_RUNS 3
/* A long listing may have a stray blank in its code at one break of so many. */
#define BREAKS_FOR_AN_ODDITY 6

void wrap_count_break(struct wrap_trial *trial, const struct row *row, const struct joint *joint,
                      bool cuts_word)
{
    const struct row *above = row - 1;
    bool starts_blank = joint->skip < row->first;
    trial->breaks++;
    trial->tight += joint->is_tight;
    trial->padded += !joint->is_tight && !starts_blank;
    trial->loses_blank |= joint->spaces > 0 && row->blanks_above == 0;
    trial->starts_blank |= starts_blank;
    trial->ends_blank |= above->last < above->len;
    if (wrap_row_width(&trial->wrap, above) != trial->wrap.width)
        return;
    const char *ending = above->chars + above->len - MIN(above->len, 2);
    trial->full++;
    cuts_word &= trial->wrap.style == WRAP_COLUMN && wrap_blanks_at(row, joint) == 0;
    bool is_long = wrap_cuts_long_word(&trial->wrap, row);
    trial->cuts_word |= cuts_word;
    trial->cuts_short_word |= cuts_word && !is_long;
    trial->varied_full +=
        !is_long && (trial->last_ending == NULL || strncmp(ending, trial->last_ending, 2) != 0);
    trial->last_ending = ending;
}

/* Of two that differ only in their indent, or in how they count an escape. */
static bool has_worse_indent(const struct wrap_trial *own, const struct wrap_trial *rival)
{
    const struct wrap *wrap = &own->wrap;
    const struct wrap *other = &rival->wrap;
    if (wrap->style != other->style || wrap->width != other->width)
        return false;
    if (own->oddities != rival->oddities)
        return own->oddities > rival->oddities;
    if (wrap->count_cells != other->count_cells && own->full != rival->full)
        return own->full < rival->full;
    if (own->cuts_word != rival->cuts_word)
        return rival->cuts_word;
    if (own->breaks != rival->breaks)
        return own->breaks < rival->breaks;
    /* A column often falls before a blank, so a single one is no indent. */
    if (wrap->style == WRAP_COLUMN && wrap->indent + other->indent == 1)
        return wrap->indent == 1;
    return own->breaks >= TELLING_RUNS && wrap->indent < other->indent;
}

static bool has_worse_style(const struct wrap_trial *own, const struct wrap_trial *rival)
{
    enum wrap_style style = own->wrap.style;
    if (own->oddities > 0 || rival->oddities > 0)
        return rival->oddities * 2 < own->oddities;
    /* If every break shows its blank, none was lost. */
    if (rival->wrap.style == WRAP_FOLD)
        return style == WRAP_WORDS && rival->ends_blank;
    if (rival->wrap.style == WRAP_WORDS)
        return style == WRAP_COLUMN &&
               own->padded + (own->breaks > TELLING_RUNS + 1) >= TELLING_RUNS;
    if (style == WRAP_COLUMN && own->tight == 0 && rival->varied_full >= TELLING_RUNS)
        return true;
    if (rival->tight * 2 <= rival->breaks || (style == WRAP_COLUMN && own->full >= rival->full))
        return false;
    if (rival->cuts_short_word || (rival->varied_full >= TELLING_FULL_ROWS && rival->padded == 0))
        return true;
    /* A word wrap leaves no blank at a break, unless there were two. */
    return style == WRAP_WORDS && (own->starts_blank || own->ends_blank) && rival->padded == 0 &&
           rival->full > 0;
}

static void put_out(struct wrap_trial *trials, size_t count,
                    bool (*is_worse)(const struct wrap_trial *, const struct wrap_trial *))
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count && trials[i].survives; j++)
            trials[i].survives = !trials[j].survives || !is_worse(&trials[i], &trials[j]) ||
                                 is_worse(&trials[j], &trials[i]);
    }
}

/* Any one row can be explained by a column of its own width, so that proves nothing. */
static bool is_proven(const struct wrap_trial *trial)
{
    const struct wrap *wrap = &trial->wrap;
    if (wrap->style != WRAP_COLUMN)
        return trial->breaks > 1 || (wrap->style == WRAP_FOLD && trial->ends_blank);
    bool is_customary =
        wrap_is_customary(wrap->width) || wrap_is_customary(wrap->width - wrap->indent);
    return ((trial->full > 0 && trial->tight > 1) || trial->cuts_word ||
            (is_customary && trial->tight > 0)) &&
           trial->padded <= trial->tight;
}

size_t wrap_choose(struct wrap_trial *trials, size_t count, size_t fewest_faults)
{
    for (size_t i = 0; i < count; i++)
        fewest_faults = MIN(fewest_faults, trials[i].faults);
    for (size_t i = 0; i < count; i++) {
        struct wrap_trial *own = &trials[i];
        size_t allowed = own->breaks / BREAKS_FOR_AN_ODDITY;
        /* Either the blanks at the ends of rows are all kept, or all lost. */
        bool is_uneven = own->wrap.style == WRAP_COLUMN && own->ends_blank && own->loses_blank;
        /* A column that no row reaches is only a guess, unless screens had it. */
        bool is_unseen = own->wrap.style == WRAP_COLUMN && own->tight == 0 &&
                         !wrap_is_customary(own->wrap.width);
        /* Words do not end at the margin row after row, whatever else fails. */
        bool is_too_even = own->wrap.style == WRAP_WORDS && own->varied_full >= TELLING_FULL_ROWS &&
                           own->varied_full * 4 >= own->breaks * 3;
        own->survives = own->faults == fewest_faults &&
                        (own->wrap.is_stated || (own->oddities <= allowed && !own->overruns &&
                                                 !is_too_even && !is_uneven && !is_unseen));
    }
    put_out(trials, count, has_worse_indent);
    put_out(trials, count, has_worse_style);
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        const struct wrap_trial *own = &trials[i];
        bool is_likelier =
            best == SIZE_MAX || (own->wrap.style == WRAP_COLUMN && own->tight == own->breaks &&
                                 own->full >= trials[best].full);
        if (own->survives && (own->wrap.is_stated || is_proven(own)) && is_likelier)
            best = i;
    }
    return best;
}

size_t wrap_other_spaces(const struct wrap_trial *trial, const struct row *row, size_t spaces)
{
    const struct wrap *wrap = &trial->wrap;
    if (trial->is_trimmed)
        return spaces == 0;
    /* Where words reach the margin, one that was moved though it fitted had a run before it. */
    return spaces + (wrap->style == WRAP_WORDS && !wrap->is_stated && trial->varied_full > 0 &&
                     !wrap_overflows(wrap->width + 1, row - 1, row));
}
