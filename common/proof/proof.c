#include "common/proof/proof.h"

#include <string.h>

#include "common/text/build.h"

#ifndef EFFORT_LIMIT /* the fuzzers set a lower one */
#define EFFORT_LIMIT (12U << 20)
#endif

bool proof_afford(struct proof *proof, size_t bytes)
{
    proof->effort += bytes;
    return proof->effort <= EFFORT_LIMIT;
}

void edit_apply(struct buf *out, const char *text, size_t len, struct edit edit)
{
    buf_add(out, text, edit.at);
    buf_add_str(out, edit.with);
    buf_add(out, text + edit.at + edit.len, len - edit.at - edit.len);
}

static const char *keep(struct proof *proof, struct edit edit, struct buf *message)
{
    const char *reason = arena_copy(proof->build->arena, message->data, message->len);
    buf_free(message);
    VEC_PUSH(&proof->doubts, (struct doubt){ edit, reason });
    return reason;
}

static struct span span_of(const struct proof *proof, struct edit edit)
{
    return text_span(proof->listing, edit.at, edit.len);
}

void proof_warn(struct proof *proof, const char *name, struct edit edit, const char *format, ...)
{
    struct buf message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    diag_warn(proof->build->diag, name, span_of(proof, edit), "%s", keep(proof, edit, &message));
    proof->doubts.count -= proof->build->diag->last_hidden;
}

void proof_note(struct proof *proof, struct edit edit, const char *format, ...)
{
    if (proof->build->diag->last_hidden)
        return;
    struct buf message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    diag_note(proof->build->diag, span_of(proof, edit), "%s", keep(proof, edit, &message));
}

void proof_repeat(struct proof *proof, struct edit edit, const char *reason)
{
    if (!proof->build->diag->last_hidden)
        VEC_PUSH(&proof->doubts, (struct doubt){ edit, reason });
}

void proof_keep(struct proof *proof, const char *name, struct edit edit, const char *reason)
{
    if (!diag_is_silenced(proof->build->diag, name))
        VEC_PUSH(&proof->doubts, (struct doubt){ edit, reason });
}

size_t proof_line_start(const struct proof *proof, size_t at)
{
    return text_line_start(proof->listing, at);
}

bool proof_find(const struct proof *proof, struct span span, struct edit *place)
{
    size_t at = text_find(proof->listing, span);
    /* An error may be reported just past the end of a row. */
    if (at == SIZE_MAX && span.start > 0) {
        at = text_find(proof->listing, (struct span){ span.source, span.start - 1, 0 });
        at += at < text_len(proof->listing);
    }
    *place = (struct edit){ .at = at, .len = MIN(span.len, text_len(proof->listing) - at) };
    return at != SIZE_MAX;
}

static int compare_doubts(const void *left, const void *right)
{
    const struct edit *a = &((const struct doubt *)left)->edit;
    const struct edit *b = &((const struct doubt *)right)->edit;
    if (a->at != b->at)
        return a->at < b->at ? -1 : 1;
    if (a->is_guess != b->is_guess)
        return a->is_guess - b->is_guess;
    return strcmp(((const struct doubt *)left)->reason, ((const struct doubt *)right)->reason);
}

static void release(struct proof *proof)
{
    VEC_FREE(&proof->doubts);
    VEC_FREE(&proof->opaque);
    VEC_FREE(&proof->other_numbers);
    habits_free(&proof->habits);
    vocabulary_free(&proof->words);
}

static bool is_ready(struct edit edit)
{
    return edit.with != NULL && !edit.is_guess;
}

/*
 * A cure must leave no doubt where it was made: 55 for 5S parses, but BORDER 55 is out of range.
 * So the listing is proofread again with all the ready cures in it.
 */
static void confirm_cures(struct proof *proof)
{
    struct text mended = { 0 };
    size_t *starts = memory_alloc(proof->doubts.count * sizeof *starts);
    size_t copied = 0;
    for (size_t i = 0; i < proof->doubts.count; i++) {
        struct edit edit = proof->doubts.items[i].edit;
        starts[i] = SIZE_MAX;
        if (!is_ready(edit) || edit.at < copied)
            continue;
        text_add_text(&mended, proof->listing, copied, edit.at - copied);
        starts[i] = text_len(&mended);
        text_add_as(&mended, NO_SPAN, edit.with);
        copied = edit.at + edit.len;
    }
    text_add_text(&mended, proof->listing, copied, text_len(proof->listing) - copied);

    struct arena arena = { 0 };
    struct diag diag = { .silenced = proof->build->diag->silenced };
    struct build quiet = { &arena, &diag, .reader = proof->build->reader };
    struct text whole =
        text_of_source(source_new(&arena, "", text_chars(&mended), text_len(&mended)));
    struct proof again = { &quiet, &whole, proof->language, "", proof->builder, .effort = 0 };
    if (copied > 0)
        proof->builder.reread(&again, proof->builder.context);
    for (size_t i = 0; i < proof->doubts.count; i++) {
        struct edit *edit = &proof->doubts.items[i].edit;
        for (size_t j = 0; j < again.doubts.count && starts[i] != SIZE_MAX; j++) {
            struct edit left = again.doubts.items[j].edit;
            edit->is_guess |=
                left.at < starts[i] + strlen(edit->with) && starts[i] < left.at + left.len;
        }
    }
    release(&again);
    text_free(&whole);
    text_free(&mended);
    arena_free(&arena);
    free(starts);
}

void proof_finish(struct proof *proof, struct typeface typeface)
{
    const struct build_request *request = proof->build->request;
    struct build_result *result = proof->build->result;
    intake_hint(proof->build, proof->language, proof->listing);
    if (proof->doubts.count > 0)
        qsort(proof->doubts.items, proof->doubts.count, sizeof(struct doubt), compare_doubts);
    if (request->wants_errata) {
        confirm_cures(proof);
        suggest_errata(proof, &result->errata);
    }
    if (request->wants_sheet && !sheet_draw(proof, &typeface, &result->sheet))
        buf_free(&result->sheet);
    for (size_t i = 0; i < proof->doubts.count; i++) {
        struct doubt doubt = proof->doubts.items[i];
        const char *with = doubt.edit.with;
        VEC_PUSH(&result->suggestions,
                 (struct suggestion){ span_of(proof, doubt.edit),
                                      with != NULL ? arena_copy(&result->arena, with, strlen(with))
                                                   : NULL,
                                      doubt.edit.is_guess, doubt.reason });
    }
    result->is_proofread = true;
    release(proof);
}
