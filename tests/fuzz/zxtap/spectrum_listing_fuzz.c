/* A digit that picks the options, then a Spectrum listing. */
#include "tests/fuzz/zxtap/entry.h"
#include "zxtap/program/program.h"

void fuzz(struct bytes input)
{
    enum {
        PLAIN,
        FOR_128K,
        FOR_TS2068,
        BAS2TAP,
        BASIN,
        LABELLED,
        LENIENT,
        ARTICLE,
        CHOICES
    };
    unsigned choice = take_choice(&input, CHOICES);
    struct zxtap_options options = zxtap_defaults;
    if (choice == FOR_128K || choice == FOR_TS2068)
        options.machine = choice == FOR_128K ? MACHINE_128K : MACHINE_TS2068;
    if (choice == BAS2TAP || choice == BASIN)
        options.notation = choice == BAS2TAP ? NOTATION_BAS2TAP : NOTATION_BASIN;
    options.labelled = choice == LABELLED;
    options.lenient = choice == LENIENT;
    if (!build_and_proofread(
            entry, &options,
            (struct build_request){ "listing", input, .article = choice == ARTICLE }))
        return;

    struct bytes built = files_get("out");
    struct tape tape;
    struct buf listed = { 0 };
    struct diag diag = { 0 };
    tape_read(&tape, "out", built, &diag);
    zxtap_list(&tape, "out", UNSET, &listed, &diag);
    require(diag.errors == 0 &&
                build_to_file(entry, &zxtap_defaults,
                              (struct build_request){ "listed", .contents = buf_bytes(&listed) }) &&
                bytes_equal(built, files_get("out")),
            "the tape is rebuilt from its listing");
    tape_free(&tape);
    buf_free(&listed);
}
