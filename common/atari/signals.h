/*
 * How an Atari program tells the player what it is doing: `BIT address` on one of these. They are
 * mirrors of unused GTIA registers, so a real machine takes no notice. signals.inc is the 6502
 * side.
 */
#ifndef COMMON_ATARI_SIGNALS_H
#define COMMON_ATARI_SIGNALS_H

enum atari_signal {
    SIGNAL_ENDED = 0xD0F5,
    SIGNAL_ERROR = 0xD0F6,    /* an unhandled run-time error; its number is in A */
    SIGNAL_STARTING = 0xD0F7, /* the loader is about to run the program */
    SIGNAL_BASIC = 0xD0F8,    /* the program needs BASIC */
};

#endif
