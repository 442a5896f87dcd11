/* System variables, as the Spectrum's manual names them. All firmwares agree. */
#ifndef PLAYER_MACHINES_SPECTRUM_SYSVARS_H
#define PLAYER_MACHINES_SPECTRUM_SYSVARS_H

#include "common/charset/spectrum.h"

enum {
    SYS_KSTATE = 23552,
    SYS_LAST_K = 23560,
    SYS_DEFADD = 23563,
    SYS_CHARS = 23606,
    SYS_ERR_NR = 23610,
    SYS_FLAGS = 23611,
    SYS_TV_FLAG = 23612,
    SYS_ERR_SP = 23613,
    SYS_PPC = 23621,
    SYS_SUBPPC = 23623,
    SYS_VARS = 23627,
    SYS_CURCHL = 23633,
    SYS_PROG = 23635,
    SYS_DATADD = 23639,
    SYS_E_LINE = 23641,
    SYS_K_CUR = 23643,
    SYS_CH_ADD = 23645,
    SYS_X_PTR = 23647,
    SYS_WORKSP = 23649,
    SYS_STKBOT = 23651,
    SYS_STKEND = 23653,
    SYS_FLAGS2 = 23658,
    SYS_FLAGX = 23665,
    SYS_SEED = 23670,
    SYS_FRAMES = 23672,
    SYS_UDG = 23675,
    SYS_MEMBOT = 23698,
    SYS_RAMTOP = 23730,
};

enum {
    FLAGS_AFTER_SPACE = 0x01,
    FLAGS_PRINTER = 0x02,
    FLAGS_TIMEX_LITERAL = 0x10, /* the 2068 prints codes 123, 125 and 127 as characters */
    FLAGS_NEW_KEY = 0x20,
    FLAGS_RUNNING = 0x80,  /* not merely checking syntax */
    TV_FLAG_REDRAW = 0x08, /* the line being edited is yet to be shown */
    FLAGS2_CAPS_LOCK = 0x08,
    FLAGX_INPUT = 0x20,
    FLAGX_NUMERIC = 0x40,
};

/* The restarts for an error and for the interrupt. */
#define ROM_ERROR 0x08
#define ROM_INTERRUPT 0x38

/* As CHARS holds it: where the glyph of code 0 would be. */
#define ROM_FONT 0x3C00

#define LAST_LINE 9999

/* PPC during a direct command. */
#define DIRECT_LINE 65534

#endif
