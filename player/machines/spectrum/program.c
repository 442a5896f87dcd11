#include "player/machines/spectrum/program.h"

#include "common/charset/spectrum.h"
#include "player/machine/program.h"
#include "player/machine/z80_trace.h"

#define LINE_HEADER_SIZE 4
#define LINE_LIMIT 0x4000 /* a number from here up is a variable */

/* How far below the stack pointer an interrupt may have written, in BASIC and in machine code. */
#define BASIC_STACK_DEPTH 256
#define CODE_STACK_DEPTH 32

static void spell(uint8_t code, bool in_string, struct buf *text)
{
    if (code >= TOKEN_LESS_EQUAL && code <= TOKEN_UNEQUAL)
        buf_add_str(text, spectrum_keyword(code));
    else if (code >= SPECTRUM_FIRST_KEYWORD)
        buf_printf(text, " %s ", spectrum_keyword(code));
    else if (is_letter(code) && !in_string)
        buf_add_byte(text, code | 0x20);
    else if (code > ' ' || (code == ' ' && in_string))
        buf_add_byte(text, code < SPECTRUM_COPYRIGHT ? code : '?');
}

static void add_line(struct bytes codes, unsigned line, struct program *program)
{
    struct buf text = { 0 };
    unsigned statement = 1;
    bool in_string = false;
    for (size_t at = 0; at < codes.len && codes.data[at] != SPECTRUM_ENTER; at++) {
        uint8_t code = codes.data[at];
        in_string ^= code == '"';
        if (in_string || code != ':')
            spell(code, in_string, &text);
        if (!in_string && code == TOKEN_REM)
            break;
        if (!in_string && (code == ':' || code == TOKEN_THEN) && statement < UINT8_MAX)
            program_add(program, TRACE_STATEMENT(line, statement++), &text);
        at +=
            !in_string && code == SPECTRUM_NUMBER ? SPECTRUM_NUMBER_SIZE : spectrum_operands(code);
    }
    program_add(program, TRACE_STATEMENT(line, statement), &text);
    buf_free(&text);
}

void spectrum_read_program(const struct machine *machine, struct program *program)
{
    const struct spectrum *zx = (const struct spectrum *)machine;
    size_t end = spectrum_word(zx, SYS_VARS);
    for (size_t at = spectrum_word(zx, SYS_PROG); at + LINE_HEADER_SIZE < end;) {
        unsigned line = get_be16(&zx->memory[at]);
        size_t len = MIN(get_le16(&zx->memory[at + 2]), end - at - LINE_HEADER_SIZE);
        if (line >= LINE_LIMIT)
            break;
        add_line((struct bytes){ &zx->memory[at + LINE_HEADER_SIZE], len }, line, program);
        at += LINE_HEADER_SIZE + len;
    }
}

/* All the RAM, but for FRAMES and what lies just below the stack. */
void spectrum_state(const struct machine *machine, struct bytes parts[STATE_PARTS])
{
    const struct spectrum *zx = (const struct spectrum *)machine;
    size_t depth = zx->watch.in_usr ? CODE_STACK_DEPTH : BASIC_STACK_DEPTH;
    size_t stack = MAX(zx->cpu.sp != 0 ? zx->cpu.sp : sizeof zx->memory, SYS_UDG + depth);
    parts[0] = z80_registers(&zx->cpu);
    parts[1] = (struct bytes){ &zx->memory[SPECTRUM_ROM_SIZE], SYS_FRAMES - SPECTRUM_ROM_SIZE };
    parts[2] = (struct bytes){ &zx->memory[SYS_UDG], stack - depth - SYS_UDG };
    parts[3] = (struct bytes){ zx->memory + stack, sizeof zx->memory - stack };
}

bool spectrum_run_traced(struct spectrum *zx, uint32_t until)
{
    struct tracer *tracer = zx->output->tracer;
    bool (*run)(struct spectrum *, uint32_t) =
        zx->watch.in_machine_code ? spectrum_run_program : spectrum_run_cpu;
    if (!tracer_wants_instructions(tracer))
        return run(zx, until);
    bool trapped = false;
    while (!trapped && zx->cpu.clock < until) {
        struct z80 before = zx->cpu;
        uint8_t opcode = zx->memory[before.pc];
        trapped = run(zx, before.clock + 1);
        z80_trace(tracer, &before, &zx->cpu, opcode, !(zx->marks[before.pc] & MARK_PROGRAM));
    }
    return trapped;
}
