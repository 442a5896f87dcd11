#include "player/machines/spectrum/report.h"

#include "player/machines/spectrum/crash.h"
#include "player/machines/spectrum/spectrum.h"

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

static void describe_end(const struct watch *watch, struct machine_status *status)
{
    status->address = watch->address;
    status->may_be_meant = watch->stopped && watch->may_be_meant;
    snprintf(status->detail, sizeof status->detail, "%s", watch->note);
    if (watch->activity == ACTIVITY_ENDED && !watch->has_run) {
        status->never_started = true;
        status->code[0] = report_code(REPORT_OK);
        snprintf(status->message, sizeof status->message, "%s", watch->detail);
        return;
    }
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
    else if (watch->activity == ACTIVITY_RUNNING && (zx->idle.found || key_wait_found(zx)))
        status->activity = ACTIVITY_WANTS_KEY;
    else if (watch->activity == ACTIVITY_RUNNING && (watch->in_usr || watch->in_machine_code))
        crash_doubt(zx, status->doubt, sizeof status->doubt);
}
