/*
 * Types generated lines into an original ROM's editor, running on libz80ex, and compares what it
 * stores or refuses with zxtap's tokenizer.
 *
 * Usage: editor 48k|ts2068 ROM COUNT [SEED]     (the Timex's two ROMs are joined in one file)
 */
#include <stdio.h>
#include <string.h>
#include <z80ex/z80ex.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/compare/zxtap/generate.h"
#include "zxtap/program/program.h"

#define RAM_START 0x4000
#define EXROM_SIZE 0x2000
#define STEP_LIMIT 5000000
#define SHOWN_LIMIT 25

enum system_variable {
    LAST_K = 23560,
    FLAGS = 23611,
    VARS = 23627,
    CHANS = 23631,
    PROG = 23635,
};

#define KEY_PRESSED 0x20

struct computer {
    uint8_t memory[0x10000];
    uint8_t paged, control; /* the Timex's ports F4 and FF */
    uint16_t registers[regIFF2 + 1];
};

static struct computer computer;
static uint8_t exrom[EXROM_SIZE];
static Z80EX_CONTEXT *cpu;

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *context, Z80EX_WORD address, int m1, void *data)
{
    (void)context, (void)m1, (void)data;
    if ((computer.paged >> (address / EXROM_SIZE) & 1) != 0)
        return computer.control & 0x80 ? exrom[address % EXROM_SIZE] : 0xFF;
    return computer.memory[address];
}

static void write_memory(Z80EX_CONTEXT *context, Z80EX_WORD address, Z80EX_BYTE value, void *data)
{
    (void)context, (void)data;
    if (address >= RAM_START && (computer.paged >> (address / EXROM_SIZE) & 1) == 0)
        computer.memory[address] = value;
}

static Z80EX_BYTE read_port(Z80EX_CONTEXT *context, Z80EX_WORD port, void *data)
{
    (void)context, (void)data;
    if ((port & 0xFF) == 0xF4)
        return computer.paged;
    return (port & 0xFF) == 0xFF ? computer.control : 0xFF;
}

static void write_port(Z80EX_CONTEXT *context, Z80EX_WORD port, Z80EX_BYTE value, void *data)
{
    (void)context, (void)data;
    if ((port & 0xFF) == 0xF4)
        computer.paged = value;
    else if ((port & 0xFF) == 0xFF)
        computer.control = value;
}

static Z80EX_BYTE read_vector(Z80EX_CONTEXT *context, void *data)
{
    (void)context, (void)data;
    return 0xFF;
}

static uint16_t word_at(unsigned address)
{
    return get_le16(computer.memory + (uint16_t)address);
}

/* Runs until the ROM asks the keyboard for a key that it has not had. */
static bool run_to_keyboard(void)
{
    for (long steps = 0; steps < STEP_LIMIT; steps++) {
        z80ex_step(cpu);
        if (z80ex_doing_halt(cpu))
            z80ex_int(cpu);
        if (word_at(CHANS) > RAM_START &&
            z80ex_get_reg(cpu, regPC) == word_at(word_at(CHANS) + 2U) &&
            (computer.memory[FLAGS] & KEY_PRESSED) == 0 && computer.paged == 0)
            return true;
    }
    return false;
}

static bool press(uint8_t code)
{
    computer.memory[LAST_K] = code;
    computer.memory[FLAGS] |= KEY_PRESSED;
    return run_to_keyboard();
}

static void save_registers(void)
{
    for (int i = 0; i <= regIFF2; i++)
        computer.registers[i] = z80ex_get_reg(cpu, (Z80_REG_T)i);
}

/* Writes the line straight into the edit buffer: keys cannot give every code, and are slow. */
static void restore_with_line(const struct computer *ready, struct bytes line)
{
    enum {
        E_LINE = 23641,
        WORKSP = 23649,
        STKBOT = 23651,
        STKEND = 23653
    };
    computer = *ready;
    for (int i = 0; i <= regIFF2; i++)
        z80ex_set_reg(cpu, (Z80_REG_T)i, computer.registers[i]);
    uint8_t *buffer = computer.memory + word_at(E_LINE);
    memcpy(buffer, line.data, line.len);
    buffer[line.len] = SPECTRUM_ENTER;
    buffer[line.len + 1] = 0x80;
    for (unsigned pointer = WORKSP; pointer <= STKEND; pointer += STKBOT - WORKSP)
        put_le16(computer.memory + pointer, word_at(pointer) + (unsigned)line.len);
}

/* What the editor stores after the line's number and length; nothing if it refuses the line. */
static struct bytes enter_line(const struct computer *ready, struct bytes codes)
{
    struct buf line = { 0 };
    buf_add_str(&line, "10");
    buf_add(&line, codes.data, codes.len);
    restore_with_line(ready, buf_bytes(&line));
    buf_free(&line);
    if (!press(SPECTRUM_ENTER) || word_at(VARS) == word_at(PROG))
        return (struct bytes){ 0 };
    return (struct bytes){ computer.memory + word_at(PROG) + LINE_HEAD_SIZE,
                           word_at(word_at(PROG) + 2U) };
}

/* The editor leaves leftovers in a DEF FN's slots, where zxtap has zeros. */
static bool is_same_line(struct bytes rom, struct bytes ours)
{
    bool is_parameter = false;
    for (size_t i = 0; i < rom.len && rom.len == ours.len; i++) {
        if (rom.data[i] != ours.data[i])
            return false;
        is_parameter = ours.data[i] == TOKEN_DEF_FN || (is_parameter && ours.data[i] != ')');
        if (is_parameter && ours.data[i] == SPECTRUM_NUMBER)
            i += SPECTRUM_NUMBER_SIZE;
    }
    return rom.len == ours.len;
}

/* Escapes make each code one key, so that no letters are taken for a keyword. */
static void spell_keys(struct bytes codes, const struct spectrum_dialect *dialect, struct buf *text,
                       struct buf *shown)
{
    for (size_t i = 0; i < codes.len; i++) {
        uint8_t code = codes.data[i];
        buf_printf(text, is_digit(code) ? "%c" : "\\{%u}", code);
        if (dialect->by_code[code] != NULL)
            buf_printf(shown, "[%s]", dialect->by_code[code]->spelling);
        else
            spectrum_write_one(&code, 1, shown);
    }
}

static bool compare_line(const struct computer *ready, struct tokenizer *tokenizer,
                         struct bytes codes, bool shows, unsigned long *accepted)
{
    struct buf text = { 0 };
    struct buf shown = { 0 };
    struct tokenized ours = { .is_trial = true };
    spell_keys(codes, &tokenizer->dialect, &text, &shown);
    bool we_accept = zxtap_tokenize(tokenizer, buf_str(&text), text.len, &ours);
    struct bytes rom = enter_line(ready, codes);
    bool agree = we_accept ? is_same_line(rom, buf_bytes(&ours.bytes)) : rom.len == 0;
    *accepted += rom.len > 0;
    if (!agree && shows)
        printf("ROM %s, zxtap %s: %s\n", rom.len > 0 ? "accepts" : "refuses",
               we_accept ? "accepts" : "refuses", buf_str(&shown));
    zxtap_free_tokenized(&ours);
    buf_free(&shown);
    buf_free(&text);
    return agree;
}

static bool power_on(struct bytes rom)
{
    if (rom.len != RAM_START && rom.len != RAM_START + EXROM_SIZE)
        return false;
    memcpy(computer.memory, rom.data, RAM_START);
    memcpy(exrom, rom.data + RAM_START, rom.len - RAM_START);
    cpu = z80ex_create(read_memory, NULL, write_memory, NULL, read_port, NULL, write_port, NULL,
                       read_vector, NULL);
    bool ok = run_to_keyboard() && press(SPECTRUM_ENTER);
    save_registers();
    return ok;
}

int main(int argc, char **argv)
{
    static struct computer ready;
    struct diag diag = DIAG_PRINTED(.program = "editor", .stream = stderr);
    struct buf rom = { 0 };
    long count = 0;
    long seed = 1;
    int machine = argc > 3 ? choice_find(zxtap_machines, argv[1], strlen(argv[1])) : -1;
    if (machine < 0 || machine == MACHINE_128K || !parse_number(argv[3], strlen(argv[3]), &count) ||
        (argc > 4 && !parse_number(argv[4], strlen(argv[4]), &seed)) ||
        !file_read(argv[2], &rom, &diag) || !power_on(buf_bytes(&rom))) {
        fputs("usage: editor 48k|ts2068 ROM COUNT [SEED]\n", stderr);
        buf_free(&rom);
        return STATUS_USAGE;
    }
    ready = computer;
    struct tokenizer tokenizer;
    zxtap_init_tokenizer(&tokenizer,
                         &(struct tokenizer_options){
                             .machine = (enum zxtap_machine)machine,
                             .arithmetic = machine_arithmetic((enum zxtap_machine)machine) });
    struct generator generator = { (uint64_t)seed, { 0 } };
    unsigned long accepted = 0;
    unsigned long differing = 0;
    for (long i = 0; i < count; i++)
        differing += !compare_line(&ready, &tokenizer, generate_line(&generator),
                                   differing < SHOWN_LIMIT, &accepted);
    printf("%ld lines, %lu accepted by the ROM, %lu differ\n", count, accepted, differing);
    buf_free(&generator.codes);
    zxtap_free_tokenizer(&tokenizer);
    z80ex_destroy(cpu);
    buf_free(&rom);
    return differing > 0;
}
