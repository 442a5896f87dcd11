#include "player/live/journal.h"

void journal_start(struct journal *journal, const struct machine *machine)
{
    journal_free(journal);
    journal->start = machine_copy(machine);
}

void journal_note(struct journal *journal, const struct machine *machine, int typed)
{
    size_t count = journal->deeds.count;
    const struct inputs *before =
        count > 0 ? &journal->deeds.items[count - 1].inputs : &journal->start->inputs;
    if (typed < 0 && inputs_equal(before, &machine->inputs))
        return;
    VEC_PUSH(&journal->deeds, (struct deed){ machine->frames, machine->inputs, typed });
}

void journal_rewind(struct journal *journal, const struct machine *machine)
{
    while (journal->deeds.count > 0 &&
           journal->deeds.items[journal->deeds.count - 1].frame >= machine->frames)
        journal->deeds.count--;
}

void journal_free(struct journal *journal)
{
    free(journal->start);
    journal->start = NULL;
    VEC_FREE(&journal->deeds);
}
