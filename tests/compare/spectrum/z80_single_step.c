/*
 * z80_single_step FILE.json...: the cases of SingleStepTests/z80. It checks every register and
 * latch, the memory, the ports, and the time, address and data of each cycle.
 */
#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/unit/player/z80_rig.h"

#define MAX_TSTATES 32

static struct z80_rig rig;

/* The files are regular enough to be read by searching. */
static const char *after(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found != NULL ? found + strlen(key) : "";
}

static unsigned field(const char *object, const char *name)
{
    char key[16];
    snprintf(key, sizeof key, "\"%s\":", name);
    return strtoul(after(object, key), NULL, 10);
}

static uint16_t pair(const char *object, const char *high, const char *low)
{
    return field(object, high) << 8 | field(object, low);
}

static void read_cpu(const char *object, struct z80 *cpu)
{
    *cpu = (struct z80){
        .pc = field(object, "pc"),
        .sp = field(object, "sp"),
        .bc = pair(object, "b", "c"),
        .de = pair(object, "d", "e"),
        .hl = pair(object, "h", "l"),
        .ix = field(object, "ix"),
        .iy = field(object, "iy"),
        .wz = field(object, "wz"),
        .af_alt = field(object, "af_"),
        .bc_alt = field(object, "bc_"),
        .de_alt = field(object, "de_"),
        .hl_alt = field(object, "hl_"),
        .a = field(object, "a"),
        .f = field(object, "f"),
        .i = field(object, "i"),
        .r = field(object, "r"),
        .interrupt_mode = field(object, "im"),
        .iff1 = field(object, "iff1"),
        .iff2 = field(object, "iff2"),
        .flags_fresh = field(object, "q") != 0,
        .after_ei = field(object, "ei"),
        .after_ld_a_ir = field(object, "p"),
    };
}

/* One row of a table such as [[1,2,"r"],[3,null,"w"]]; false past the last. */
struct row {
    long first, second;
    const char *pins;
};

static bool next_row(const char **cursor, struct row *row)
{
    char *end;
    if (**cursor != '[')
        return false;
    row->first = strtol(*cursor + 1, &end, 10);
    row->second = end[1] == 'n' ? -1 : strtol(end + 1, NULL, 10);
    row->pins = end + 1 + strcspn(end + 1, "\"]") + 1;
    *cursor = end + strcspn(end, "]") + 1;
    *cursor += **cursor == ',';
    return true;
}

static bool memory_matches(const char *final)
{
    struct row row;
    for (const char *cursor = after(final, "\"ram\":["); next_row(&cursor, &row);) {
        if (rig.memory[row.first] != row.second)
            return false;
    }
    return true;
}

/* A strobe shows in the second T-state of a memory cycle, and in the third of a port cycle. */
static bool cycle_matches(const struct z80_cycle *cycle, const struct row *tstates, size_t *strobes)
{
    static const struct {
        const char *pins;
        unsigned strobe, data;
    } kinds[] = {
        [CYCLE_FETCH] = { "r-m-", 1, 2 }, [CYCLE_READ] = { "r-m-", 1, 2 },
        [CYCLE_WRITE] = { "-wm-", 1, 1 }, [CYCLE_IN] = { "r--i", 2, 3 },
        [CYCLE_OUT] = { "-w-i", 2, 2 },
    };
    const struct row *start = &tstates[cycle->time];
    if (start->first != cycle->address)
        return false;
    if (kinds[cycle->kind].pins == NULL) /* a wait, or an internal T-state */
        return true;
    --*strobes;
    return strncmp(start[kinds[cycle->kind].strobe].pins, kinds[cycle->kind].pins, 4) == 0 &&
           start[kinds[cycle->kind].data].second == cycle->data;
}

static const char *check_bus(const char *test)
{
    struct row tstates[MAX_TSTATES];
    size_t count = 0, strobes = 0;
    const char *cursor = after(test, "\"cycles\":[");
    for (; count < MAX_TSTATES && next_row(&cursor, &tstates[count]); count++)
        strobes += strncmp(tstates[count].pins, "----", 4) != 0;
    if (count != rig.cpu.clock)
        return "time";
    for (size_t i = 0; i < rig.cycle_count; i++) {
        if (!cycle_matches(&rig.cycles[i], tstates, &strobes))
            return "bus";
    }
    return strobes == 0 ? NULL : "bus";
}

/* Returns what is wrong, or NULL. */
static const char *run_case(const char *test)
{
    const char *final = after(test, "\"final\":"), *cursor = after(test, "\"ram\":[");
    struct row row;
    read_cpu(test, &rig.cpu);
    while (next_row(&cursor, &row))
        rig.memory[row.first] = row.second;
    cursor = after(test, "\"ports\":[");
    rig.port_value = next_row(&cursor, &row) ? row.second : 0;
    rig.cycle_count = 0;
    z80_rig_run(&rig, 1);

    struct z80 wanted;
    read_cpu(final, &wanted);
    rig.cpu.flags_fresh &= rig.cpu.f != 0;
    rig.cpu.halted = false;
    if (strcmp(z80_rig_spell(&wanted).text, z80_rig_spell(&rig.cpu).text) != 0)
        return "registers";
    if (wanted.flags_fresh != rig.cpu.flags_fresh || wanted.after_ei != rig.cpu.after_ei ||
        wanted.after_ld_a_ir != rig.cpu.after_ld_a_ir)
        return "latches";
    return memory_matches(final) ? check_bus(test) : "memory";
}

static void run_file(char *text, const char *path, unsigned long *passed, unsigned long *failed)
{
    static const char start[] = "{\"name\":";
    unsigned long failed_before = *failed;
    for (char *test = strstr(text, start), *next; test != NULL; test = next) {
        next = strstr(test + 1, start);
        if (next != NULL)
            next[-1] = '\0';
        const char *fault = run_case(test);
        if (fault != NULL && *failed == failed_before)
            printf("%s: wrong %s, first in %.24s\n", path, fault, test + strlen(start));
        ++*(fault != NULL ? failed : passed);
    }
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "z80_single_step", .stream = stderr);
    unsigned long passed = 0, failed = 0;
    rig.trap = -1;
    for (int i = 1; i < argc; i++) {
        struct buf file = { 0 };
        if (file_read(argv[i], &file, &diag)) {
            buf_add_byte(&file, '\0');
            run_file((char *)file.data, argv[i], &passed, &failed);
        }
        buf_free(&file);
    }
    printf("%lu passed, %lu failed\n", passed, failed);
    return failed > 0 || passed == 0 ? STATUS_BAD_INPUT : (int)diag.status;
}
