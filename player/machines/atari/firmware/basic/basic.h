/*
 * Our Atari BASIC. It is written in C, and keeps its program, variables and stack in the machine's
 * RAM, where revision C has them.
 *
 * The machine sees a cartridge, rom.s, in which the CPU jams. That runs the interpreter, in small
 * steps that each name the next, until one needs the 6502: for the OS, for USR, or for a PEEK. The
 * CPU first stays busy for as long as revision C would have taken, so that DMA and interrupts slow
 * both alike. Then it runs a routine of the cartridge, and jams again. For POKE 710,PEEK(20):
 *
 *     the interpreter               the CPU is busy for    and then runs
 *     finds the statement                                  JMP BASIC_STATEMENT
 *     evaluates 710 and 20          some 4,000 cycles      LDA 20
 *     converts what that gave       some 3,000 cycles      STA 710
 */
#ifndef PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_BASIC_H
#define PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_BASIC_H

#include "player/machines/atari/firmware/basic/arithmetic.h"
#include "player/machines/atari/hardware/board.h"

/* The image for $A000-$BFFF. */
extern const unsigned char player_atari_basic_rom[];

enum basic_rom_address {
    BASIC_COLD_START = 0xA000,
    BASIC_WARM_START = 0xA04D,
    BASIC_RESUME = 0xBF00,
    BASIC_STATEMENT = 0xBF01, /* each statement starts with a jump here, STMCUR and NXTSTD set */
    BASIC_START_STATEMENT = 0xBF02,
    BASIC_FOREIGN_TOKEN = 0xBF05, /* the CPU jams here if the program is of another dialect */
    BASIC_PEEK = 0xBF08,
    BASIC_POKE = 0xBF0C,
    BASIC_RANDOM = 0xBF10,
    BASIC_CIO = 0xBF18,
    BASIC_USR = 0xBF1C,
    BASIC_USR_RETURN = 0xBF1F,
    BASIC_DOS = 0xBF24,
    BASIC_BYE = 0xBF27,
    BASIC_PUT = 0xBF30,
    BASIC_COPY = 0xBF50,
    BASIC_SCREEN_NAME = 0xBF80,
    BASIC_PRINTER_NAME = 0xBF83,
    BASIC_CASSETTE_NAME = 0xBF86,
};

/* The cells of page zero by which any Atari BASIC can be followed, as Atari names them. */
enum basic_zero_page {
    /* Where each table starts, in their order in memory. */
    LOMEM = 0x80,
    VNTP = 0x82,   /* the names */
    VNTD = 0x84,   /* the 0 that ends them */
    VVTP = 0x86,   /* the values */
    STMTAB = 0x88, /* the lines */
    STMCUR = 0x8A, /* the line that is running */
    STARP = 0x8C,  /* strings and arrays */
    RUNSTK = 0x8E, /* the stack of FOR and GOSUB */
    MEMTOP = 0x90, /* free memory */

    LLNGTH = 0x9F, /* the size of the line */
    NXTSTD = 0xA7, /* the offset of its next statement */
    STOPLN = 0xBA,
    TRAPLN = 0xBC,
    ERRSAVE = 0xC3,
};

/* More than the tokenizer lets an expression need. */
#define EXPRESSION_DEPTH 64
#define ARGUMENT_LIMIT 5

struct basic_operand {
    struct bcd number;
    uint8_t type; /* as a variable's first byte */
    uint8_t subscripts;
    uint16_t variable; /* the address of its eight bytes */
    uint16_t address;  /* of the text, or where the number came from */
    uint16_t length;   /* of the text */
    uint16_t word;     /* what an argument was rounded to */
};

/* An operator that waits for its operands, or an open bracket. */
struct basic_operator {
    uint8_t token;
    uint8_t operands_below;
};

struct interpreter;
typedef void basic_step(struct interpreter *in);

/* All zeros is one that has not started. */
struct interpreter {
    /* These two are set only while a step runs. */
    struct atari *atari;
    uint8_t *ram;

    struct basic_meter meter;
    basic_step *next;
    uint16_t routine; /* that the CPU must run before `next`, or 0 */

    /* The statement. */
    unsigned at; /* the offset of the next token in its line */
    uint8_t token_offset, separator;
    const char *signature; /* of the arguments that are still to come */
    struct basic_operand arguments[ARGUMENT_LIMIT];
    unsigned argument_count;
    basic_step *after_arguments;
    unsigned remaining; /* ON's targets to pass, channels to close, or a line's text to skip */
    bool is_call;       /* it is ON with GOSUB */

    /* The expression. */
    struct basic_operand operands[EXPRESSION_DEPTH];
    struct basic_operator operators[EXPRESSION_DEPTH];
    unsigned operand_count, operator_count;
    unsigned enclosed;                         /* how many operands the last brackets held */
    uint8_t target_bracket, target_subscripts; /* on the left of an assignment, or 0 */
    bool has_stray_commas; /* a USR with arguments has been called; see variables.c */

    /* Input and output. */
    uint8_t iocb; /* 16 times the channel */
    basic_step *after_call, *after_text, *after_closing, *after_output;
    uint16_t name_end; /* the byte after a file name */
    uint8_t under_name_end, status, file_mode;
    uint8_t text[256];
    bool text_is_copied; /* to `text`; or else it is at this address: */
    uint16_t text_address;
    unsigned text_at, text_length;
    uint8_t column, tab_stop;
    bool holds_line;      /* the last item of this PRINT was a comma or a semicolon */
    bool reads_data;      /* it is READ, and not INPUT */
    uint16_t item;        /* the address of the next one for READ or INPUT */
    uint16_t data_line;   /* and of its line */
    uint16_t listed_line; /* its address */
    uint16_t last_listed; /* its number */
};

/*
 * Call this when the CPU has jammed while our cartridge is in place. False if that is no call of
 * the interpreter, but a jump to where only Atari's BASIC has code.
 */
bool interpreter_arrive(struct interpreter *in, struct atari *atari);

#endif
