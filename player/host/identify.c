#include "player/host/identify.h"

#include "common/base/path.h"
#include "common/media/media.h"
#include "common/media/xex.h"
#include "player/host/families.h"

#define TAKES                                                                                    \
    "the player takes ZX80 programs (.o), Spectrum tapes (.tap, .tzx), recordings of both, and " \
    "Atari programs and "                                                                        \
    "disks (.xex, .atr)"

bool is_script_name(const char *path)
{
    return path_has_ending(path, SCRIPT_ENDING);
}

static bool is_text(struct bytes file)
{
    enum {
        END_OF_FILE = 0x1A
    };
    for (size_t i = 0; i < file.len; i++) {
        uint8_t byte = file.data[i];
        if (byte < ' ' && (byte < '\t' || byte > '\r') && byte != END_OF_FILE)
            return false;
    }
    return true;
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
    if (path_has_ending(media.name, ".rom"))
        *advice = "give firmware with --rom, and a cartridge with --cart";
    if (kind != NULL || !is_text(media.bytes))
        return kind != NULL ? kind : kind_by_ending(media.name);
    *advice = "if it is a listing, build it first with zx80tok, zxtap or actionc";
    return "text";
}

/* NULL, with nothing reported, if the file gives no clue. */
static const struct family *family_of(struct named_bytes media, struct diag *diag)
{
    const struct family *found = family_for_contents(media.bytes);
    /* Two bytes of $FF are too weak a signature to overrule a snapshot's name. */
    const char *kind = xex_has_signature(media.bytes) ? kind_by_ending(media.name) : NULL;
    const char *advice = TAKES;
    if (found == NULL)
        kind = other_kind(media, &advice);
    if (kind == NULL)
        return found != NULL ? found : family_for_ending(media.name);
    diag_file_error(diag, STATUS_BAD_INPUT, media.name, "this is %s; %s", kind, advice);
    return NULL;
}

const struct family *identify_family(const char *wanted, struct machine_setup *setup,
                                     struct diag *diag)
{
    unsigned errors = diag->errors;
    const struct family *found = setup->media.name != NULL ? family_of(setup->media, diag) : NULL;
    if (diag->errors > errors)
        return NULL;
    if (wanted == NULL && found == NULL && setup->cart.name != NULL)
        wanted = atari_family.models[0];
    if (wanted == NULL && found == NULL) {
        diag_file_error(diag, STATUS_BAD_INPUT, setup->media.name,
                        "this is in no format that is known here; " TAKES);
        return NULL;
    }
    if (wanted == NULL) {
        setup->model = found->models[0];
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
