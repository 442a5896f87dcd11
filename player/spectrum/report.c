#include "player/spectrum/report.h"

#include "common/charset/spectrum.h"
#include "player/spectrum/number.h"
#include "player/spectrum/spectrum.h"

static const char *const texts[REPORT_COUNT] = {
    "OK",
    "NEXT without FOR",
    "Variable not found",
    "Subscript wrong",
    "Out of memory",
    "Out of screen",
    "Number too big",
    "RETURN without GOSUB",
    "End of file",
    "STOP statement",
    "Invalid argument",
    "Integer out of range",
    "Nonsense in BASIC",
    "BREAK - CONT repeats",
    "Out of DATA",
    "Invalid file name",
    "No room for line",
    "STOP in INPUT",
    "FOR without NEXT",
    "Invalid I/O device",
    "Invalid colour",
    "BREAK into program",
    "RAMTOP no good",
    "Statement lost",
    "Invalid stream",
    "FN without DEF",
    "Parameter error",
    "Tape loading error",
    "Missing LROS",
};

const char *report_text(unsigned report)
{
    return report < REPORT_COUNT ? texts[report] : NULL;
}

char report_code(unsigned report)
{
    if (report < 10)
        return (char)('0' + report);
    return report < 10 + 26 ? (char)('A' + report - 10) : '?';
}

/* The first of the 2068's own keywords in a statement, or NULL. */
static const char *find_timex_keyword(const struct spectrum *zx, size_t address)
{
    bool quoted = false;
    uint16_t before = address - 1;
    while (before > 0 && zx->memory[before] == ' ')
        before--;
    /* The other firmwares have already passed over this one, as a control code. */
    if (zx->memory[before] == TOKEN_DELETE)
        return spectrum_added_keyword(TOKEN_DELETE);
    for (; address < sizeof zx->memory; address++) {
        uint8_t code = zx->memory[address];
        quoted ^= code == '"';
        if (code == SPECTRUM_ENTER || (!quoted && (code == ':' || code == TOKEN_THEN)))
            break;
        if (!quoted && code >= TOKEN_ON_ERR && code <= TOKEN_RESET)
            return spectrum_added_keyword(code);
        address +=
            !quoted && code == SPECTRUM_NUMBER ? SPECTRUM_NUMBER_SIZE : spectrum_operands(code);
    }
    return NULL;
}

void report_explain(const struct spectrum *zx, char *detail, size_t size)
{
    const struct watch *watch = &zx->watch;
    detail[0] = '\0';
    if (zx->firmware == FIRMWARE_OPENSE && watch->rom_call != 0 && !report_is_clean(watch->report))
        snprintf(detail, size,
                 "the program has used USR %u, where OpenSE may differ from "
                 "Sinclair's ROM; try --rom",
                 watch->rom_call);
    if (watch->report != REPORT_NONSENSE)
        return;
    const char *keyword = find_timex_keyword(zx, watch->text);
    if (watch->keyword == TOKEN_SPECTRUM || watch->keyword == TOKEN_PLAY)
        snprintf(detail, size, "%s is a keyword of the Spectrum 128K, which is not emulated",
                 spectrum_added_keyword(watch->keyword));
    else if (keyword != NULL && zx->firmware != FIRMWARE_TIMEX)
        snprintf(detail, size,
                 "%s is a keyword of the Timex 2068 only; use --machine ts2068 with --rom",
                 keyword);
}

static void describe_end(const struct watch *watch, struct machine_status *status)
{
    status->address = watch->address;
    if (watch->report < 0) {
        snprintf(status->message, sizeof status->message, "%s", watch->detail);
        return;
    }
    const char *text = report_text(watch->report);
    status->code[0] = report_code(watch->report);
    snprintf(status->message, sizeof status->message, "%s%s%s",
             text != NULL ? text : "a report of the program's own",
             watch->detail[0] != '\0' ? ": " : "", watch->detail);
}

void report_status(const struct spectrum *zx, struct machine_status *status)
{
    const struct watch *watch = &zx->watch;
    bool in_program = watch->line != DIRECT_LINE;
    *status = (struct machine_status){
        .activity = watch->activity,
        .line = in_program ? watch->line : -1,
        .statement = in_program ? watch->statement : -1,
        .address = watch->in_machine_code ? zx->cpu.pc : -1,
        .stack = -1,
        .wants_number = watch->activity == ACTIVITY_WANTS_LINE && watch->wants_number,
    };
    if (activity_is_over(watch->activity))
        describe_end(watch, status);
    else if (watch->activity == ACTIVITY_RUNNING && zx->idle.found)
        status->activity = ACTIVITY_WANTS_KEY;
}
