#include "common/proof/proof.h"

#include <string.h>

#include "common/proof/sheet.h"
#include "common/proof/suggest.h"
#include "common/tool/output.h"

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
    const char *reason = arena_copy(&proof->tool->arena, message->data, message->len);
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
    diag_warn(&proof->tool->diag, name, span_of(proof, edit), "%s", keep(proof, edit, &message));
    proof->doubts.count -= proof->tool->diag.last_hidden;
}

void proof_note(struct proof *proof, struct edit edit, const char *format, ...)
{
    if (proof->tool->diag.last_hidden)
        return;
    struct buf message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    diag_note(&proof->tool->diag, span_of(proof, edit), "%s", keep(proof, edit, &message));
}

void proof_repeat(struct proof *proof, struct edit edit, const char *reason)
{
    if (!proof->tool->diag.last_hidden)
        VEC_PUSH(&proof->doubts, (struct doubt){ edit, reason });
}

void proof_keep(struct proof *proof, const char *name, struct edit edit, const char *reason)
{
    if (!diag_is_silenced(&proof->tool->diag, name))
        VEC_PUSH(&proof->doubts, (struct doubt){ edit, reason });
}

size_t proof_line_start(const struct proof *proof, size_t at)
{
    while (at > 0 && *proof_text(proof, at - 1) != '\n')
        at--;
    return at;
}

bool proof_find(const struct proof *proof, struct span span, struct edit *place)
{
    const struct text *listing = proof->listing;
    bool at_end = false;
    for (size_t i = 0; i < listing->pieces.count && span.source != NULL; i++) {
        const struct text_piece *piece = &listing->pieces.items[i];
        size_t inside = (size_t)span.start - piece->origin.start;
        if (piece->origin.source != span.source || inside > piece->origin.len)
            continue;
        size_t at = MIN(piece->offset + inside, text_len(listing));
        *place = (struct edit){ .at = at, .len = MIN(span.len, text_len(listing) - at) };
        if (inside < piece->origin.len)
            return true;
        at_end = true;
    }
    return at_end;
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

void proof_finish(struct proof *proof, const struct intake_options *options,
                  struct typeface typeface)
{
    intake_hint(proof->tool, options, proof->language, proof->listing);
    if (proof->doubts.count > 0)
        qsort(proof->doubts.items, proof->doubts.count, sizeof(struct doubt), compare_doubts);
    struct buf file = { 0 };
    if (options->suggest != NULL &&
        output_check_ending(proof->tool, options->suggest, "an errata file",
                            (const char *const[]){ ".errata", NULL })) {
        suggest_errata(proof, &file);
        tool_write_editable(proof->tool, options->suggest, buf_bytes(&file));
    }
    file.len = 0;
    if (options->sheet != NULL &&
        output_check_ending(proof->tool, options->sheet, "a PNG picture",
                            (const char *const[]){ ".png", NULL }) &&
        sheet_draw(proof, &typeface, &file))
        tool_write(proof->tool, options->sheet, buf_bytes(&file));
    buf_free(&file);
    VEC_FREE(&proof->doubts);
    VEC_FREE(&proof->opaque);
    VEC_FREE(&proof->other_numbers);
    habits_free(&proof->habits);
    vocabulary_free(&proof->words);
}
