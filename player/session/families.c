/* The list of machines, and which of them a name or a file is for. Adding a machine is one row. */
#include "player/session/media.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/output.h"
#include "common/host/tool.h"
#include "common/media/media.h"
#include "common/text/text.h"

#define TAKES                                                                                    \
    "the player takes ZX80 and ZX81 programs (.o, .p), Spectrum tapes (.tap, .tzx), recordings " \
    "of those, Atari programs and disks (.xex, .bas, .atr), and listings"

/* The first to recognise a file gets it, so the surest signatures come first. */
static const struct family *const families[] = { &atari_family, &spectrum_family, &zx81_family,
                                                 &zx80_family };

const struct family *family_named(const char *name, const char **model)
{
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        int index = choice_find(families[i]->models, name, strlen(name));
        if (index >= 0 || is_word(name, strlen(name), families[i]->title)) {
            *model = families[i]->models[MAX(index, 0)];
            return families[i];
        }
    }
    return NULL;
}

const char *family_names(struct arena *arena)
{
    struct strings names = { 0 };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const char *const *model = families[i]->models; *model != NULL; model++)
            VEC_PUSH(&names, *model);
    }
    VEC_PUSH(&names, NULL);
    const char *list = choice_list(arena, names.items);
    VEC_FREE(&names);
    return list;
}

const struct family *family_for_ending(const char *path)
{
    const char *name = path_name(path);
    const char *end = path_has_ending(name, ".gz") ? path_ending(name) : name + strlen(name);
    const char *ending = end;
    while (ending > name && *--ending != '.')
        continue;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (choice_find(families[i]->endings, ending, (size_t)(end - ending)) >= 0)
            return families[i];
    }
    return NULL;
}

const struct family *family_for_shared_ending(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (families[i]->shared_endings != NULL &&
            path_has_any_ending(path, families[i]->shared_endings))
            return families[i];
    }
    return NULL;
}

const struct family *family_for_contents(struct bytes media)
{
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (families[i]->recognises(media))
            return families[i];
    }
    return NULL;
}

bool is_script_name(const char *path)
{
    return path_has_ending(path, SCRIPT_ENDING);
}

static bool is_text(struct named_bytes file)
{
    struct arena scratch = { 0 };
    const struct source *source = text_decode(&scratch, file.name, file.bytes, &(struct diag){ 0 });
    size_t controls = 0;
    for (size_t i = 0; source != NULL && i < source->len; i++)
        controls += (uint8_t)source->text[i] < '\t';
    bool is_readable = source != NULL && controls * 10 <= source->len;
    arena_free(&scratch);
    return is_readable;
}

bool is_listing(struct named_bytes file)
{
    if (file.bytes.len == 0 || is_script_name(file.name) || family_for_ending(file.name) != NULL ||
        kind_by_ending(file.name) != NULL || path_has_ending(file.name, ".rom") ||
        family_for_contents(file.bytes) != NULL)
        return false;
    /* Under a listing's name, it is for the decoder to say what is wrong with the text. */
    return is_text(file) || (path_has_any_ending(file.name, listing_endings) &&
                             kind_by_signature(file.bytes) == NULL);
}

/* What a file is that no machine recognises, or NULL. It may change the advice. */
static const char *other_kind(struct named_bytes media, const char **advice)
{
    const char *kind = kind_by_signature(media.bytes);
    if (media.bytes.len == 0)
        return "an empty file";
    if (is_script_name(media.name)) {
        *advice = "run it with 'player test'";
        return "a script";
    }
    /* Its own machine can say what is wrong with it. */
    if (kind == NULL && family_for_ending(media.name) != NULL && !is_text(media))
        return NULL;
    if (path_has_ending(media.name, ".rom"))
        *advice = "give firmware with --rom, and a cartridge with --cart";
    if (kind != NULL || !is_text(media))
        return kind != NULL ? kind : kind_by_ending(media.name);
    *advice = "if it is a listing, give it a name that ends in .bas or .act";
    return "text";
}

/* NULL, with nothing reported, if the file gives no clue. */
static const struct family *family_of(struct named_bytes media, struct diag *diag)
{
    const struct family *found = family_for_contents(media.bytes);
    /* A program's signature may be just two bytes, too weak to overrule a snapshot's name. */
    bool is_program = found != NULL && found->is_program != NULL && found->is_program(media.bytes);
    const char *kind = is_program ? kind_by_ending(media.name) : NULL;
    const char *advice = TAKES;
    if (found == NULL)
        kind = other_kind(media, &advice);
    if (kind == NULL)
        return found != NULL ? found : family_for_ending(media.name);
    diag_file_error(diag, STATUS_BAD_INPUT, media.name, "this is %s; %s", kind, advice);
    return NULL;
}

const struct family *identify_family(const char *wanted, const struct family *found,
                                     struct machine_setup *setup, struct diag *diag)
{
    const struct family *for_cartridges = NULL;
    for (size_t i = 0; i < COUNT_OF(families); i++)
        for_cartridges = families[i]->runs_cartridges ? families[i] : for_cartridges;
    unsigned errors = diag->errors;
    if (found == NULL && setup->media.name != NULL)
        found = family_of(setup->media, diag);
    if (diag->errors > errors)
        return NULL;
    if (wanted == NULL && found == NULL && setup->cart.name != NULL)
        found = for_cartridges;
    if (wanted == NULL && found == NULL) {
        diag_file_error(diag, STATUS_BAD_INPUT, setup->media.name,
                        "this is in no format that is known here; " TAKES);
        return NULL;
    }
    if (wanted == NULL) {
        setup->model = found->models[0];
        setup->is_model_open = true;
        return found;
    }
    const struct family *named = family_named(wanted, &setup->model);
    if (named != NULL && found != NULL && found != named &&
        !named->recognises(setup->media.bytes)) {
        diag_file_error(diag, STATUS_BAD_INPUT, setup->media.name, "this is for the %s, not the %s",
                        found->title, named->title);
        return NULL;
    }
    return named;
}
