/*
 * Translates addresses of Timex's ROMs into OpenSE's.
 *
 * Most of Timex's code is Sinclair's, put in another order. So an address is first turned into
 * Sinclair's, and then into OpenSE's as on a 48K: CALL 1230h, which opens a channel, goes to 1601h.
 * It must also be one of the places where that code can be entered; see opense_entries.c.
 */
#include "player/machines/spectrum/firmware/opense.h"

/* The stretches of the home ROM that Sinclair's has too. The tool opense_ranges finds them. */
static const struct rom_range ranges[] = {
    { 0x0000, 132, 0x0000 },  { 0x0085, 387, 0x0082 }, { 0x0227, 215, 0x0205 },
    { 0x0302, 56, 0x02DC },   { 0x035C, 420, 0x031E }, { 0x0513, 55, 0x09FC },
    { 0x054B, 241, 0x0A34 },  { 0x0659, 235, 0x0B24 }, { 0x074E, 665, 0x0C13 },
    { 0x0A01, 162, 0x0EAB },  { 0x0AB2, 726, 0x0F4C }, { 0x0DAF, 34, 0x1265 },
    { 0x0E28, 32, 0x12A2 },   { 0x0E49, 61, 0x12C3 },  { 0x0ED4, 138, 0x1304 },
    { 0x0F61, 317, 0x138D },  { 0x109E, 108, 0x14CB }, { 0x1116, 29, 0x1537 },
    { 0x1150, 90, 0x1555 },   { 0x11BD, 53, 0x15C2 },  { 0x122D, 18, 0x15FE },
    { 0x124F, 22, 0x1617 },   { 0x1293, 58, 0x162D },  { 0x12FA, 23, 0x166B },
    { 0x1312, 98, 0x1683 },   { 0x13C4, 20, 0x1702 },  { 0x1415, 21, 0x1721 },
    { 0x143E, 31, 0x1736 },   { 0x14C7, 20, 0x177A },  { 0x14E1, 418, 0x1795 },
    { 0x16AC, 172, 0x1944 },  { 0x1761, 84, 0x19F4 },  { 0x1A3A, 25, 0x1B1E },
    { 0x1AA0, 36, 0x1B5D },   { 0x1AD7, 20, 0x1B89 },  { 0x1B09, 68, 0x1BB3 },
    { 0x1B70, 152, 0x1C0D },  { 0x1C12, 51, 0x1CA7 },  { 0x1C74, 81, 0x1CFF },
    { 0x1D3B, 25, 0x1D91 },   { 0x1D55, 72, 0x1DAB },  { 0x1E5B, 32, 0x1E01 },
    { 0x1E7E, 34, 0x1E23 },   { 0x1ECA, 29, 0x1E45 },  { 0x1EEC, 100, 0x1E62 },
    { 0x1F6E, 28, 0x1EC6 },   { 0x1F8E, 32, 0x1EE2 },  { 0x1FD4, 23, 0x1F23 },
    { 0x1FEF, 32, 0x1F3A },   { 0x2017, 105, 0x1F5A }, { 0x217D, 161, 0x1FDE },
    { 0x2233, 545, 0x2089 },  { 0x2603, 723, 0x22AA }, { 0x28D7, 22, 0x2580 },
    { 0x296D, 2143, 0x25AF }, { 0x31CD, 20, 0x2E0F },  { 0x31E4, 73, 0x2E25 },
    { 0x322E, 913, 0x2E6F },  { 0x35C0, 214, 0x3201 }, { 0x371A, 347, 0x335B },
    { 0x38D6, 947, 0x34BB },
};

/* The same for the extension ROM: the routines that save and load a block. */
static const struct rom_range tape_routines = { 0x0068, 323, 0x04C2 };

/* Entries outside the shared stretches, where OpenSE does the same for their callers. */
static const struct {
    uint16_t timex, opense;
} alike[] = {
    { 0x0048, 0x0048 },                          /* the interrupt routine, with AF and HL pushed */
    { 0x004D, 0x004D },                          /* and its end */
    { 0x0052, DO_NOTHING },  { 0x032A, 0x0304 }, /* K-END */
    { TIMEX_PRINT, 0x09F4 },                     /* PRINT-OUT */
    { 0x0565, DO_NOTHING }, /* the three RETs that one POKE of a channel can reach */
    { 0x059D, DO_NOTHING },  { 0x05EF, DO_NOTHING }, { 0x0745, 0x0C10 }, /* PO-TOKENS */
    { 0x07C1, 0x0C86 },                                                  /* REPORT-5 */
    { 0x07C4, 0x0CCE }, /* USR 1988, which scrolls */
    { 0x0E8D, 0x1303 }, /* MAIN-4 */
    { 0x123D, 0x160E }, /* REPORT-O */
    { 0x1248, 0x1615 }, /* CHAN-FLAG */
    { 0x140F, 0x171E }, /* STR-DATA */
    { 0x15C9, 0x187F }, /* OUT-LINE2 */
    { 0x1683, PRINT },  /* OUT-CHAR */
    { 0x1A27, 0x1B17 }, /* LINE-SCAN */
    { 0x1C49, 0x1CDE }, /* FETCH-NUM */
    { 0x1C51, 0x1CE6 }, /* USE-ZERO */
    { 0x1D28, 0x1D86 }, /* LOOK-PROG */
    { 0x1ECA, 0x1E45 }, /* REST-RUN */
    { 0x1FBB, 0x1F05 }, /* TEST-ROOM */
    { 0x1FCF, 0x1F15 }, /* REPORT-4 */
    { 0x1FEB, 0x1F3A }, /* PAUSE */
    { 0x2009, 0x1F54 }, /* BREAK-KEY */
    { 0x214F, 0x1FC3 }, /* UNSTACK-Z */
    { 0x239C, 0x21F2 }, /* CO-TEMP-3 */
    { 0x314C, 0x2D8E }, /* INT-STORE */
    { 0x334A, 0x2F8B }, /* CA=10*A+C */
    { 0x335A, 0x2F9B }, /* PREP-ADD */
};

/* The routines of the home ROM that Timex's dispatcher reaches, from FIRST_SERVICE on. */
#define FIRST_SERVICE 25
static const uint16_t services[] = {
    0x02E1, 0x03F3, 0x0436, 0x0A02, 0x0500, 0x05B2, 0x0710, 0x0888, 0x08A9, 0x08EA, 0x0A23,
    0x0A4A, 0x0D0D, 0x0D1D, 0x0D31, 0x11E1, 0x1230, 0x12BB, 0x1354, 0x139F, 0x13BE, 0x142A,
    0x1465, 0x25C8, 0x25D4, 0x25CC, 0x25D0, 0x160D, 0x16D6, 0x16F0, 0x1720, 0x1750, 0x1788,
    0x1A27, 0x1AD8, 0x1C78, 0x1C59, 0x1D55, 0x1D97, 0x1E82, 0x1ECA, 0x1ED4, 0x1EE4, 0x1EF1,
    0x1F1E, 0x1F23, 0x1F36, 0x1F39, 0x1F99, 0x1FBB, 0x1FD4, 0x1FEB, 0x2009, 0x201D, 0x2155,
    0x2159, 0x217E, 0x222B, 0x226B, 0x2380, 0x23DE, 0x241D, 0x2603, 0x2635, 0x263E, 0x2660,
    0x2679, 0x26DB, 0x2810, 0x2854, 0x288E, 0x28D7, 0x29B6, 0x29E5, 0x29F2, 0x2C70, 0x2E70,
    0x2E74, 0x2EBD, 0x2FAF, 0x2FC0, 0x3059, 0x30E6, 0x30E9, 0x30F9, 0x3160, 0x3193, 0x31A1,
    0x33CE, 0x33D3, 0x3468, 0x3489, 0x356E, 0x35D3, 0x3656, 0x3ABB, 0x3ACA, 0x3ADF, 0x3B2E,
    0x3B9E, 0x3BC5, 0x3BD0, 0x3BF5, 0x3BFD, 0x3C4E, 0x3C5E, 0x3C65, 0x3C6C, 0x11CF, 0x11ED,
    0x0010, 0x02B0, 0x053A, 0x0554, 0x0566, 0x073F, 0x08A6, 0x0939, 0x2624, 0x2813, 0x1795,
};

/* Tables of the home ROM, which hold no addresses and so are Sinclair's to the byte. */
static const struct rom_range tables[] = {
    { 0x0000, 2, 0x0000 },
    { 0x0098, 363, 0x0095 }, /* the keywords */
    { 0x0227, 39, 0x0205 },  /* the keys */
    { ROM_GLYPHS, SPECTRUM_ROM_SIZE - ROM_GLYPHS, ROM_GLYPHS },
};

static int32_t find_in_sinclairs(const struct spectrum_board *board, uint16_t address)
{
    if (timex_bank(board, address) == BANK_EXROM)
        return address == ROM_INTERRUPT ? address : rom_range_find(&tape_routines, 1, address);
    return rom_range_find(ranges, COUNT_OF(ranges), address);
}

int32_t timex_entry(const struct spectrum_board *board, const struct spectrum_firmware *firmware,
                    uint16_t address)
{
    for (size_t i = 0; i < COUNT_OF(alike) && timex_bank(board, address) == BANK_HOME; i++) {
        if (alike[i].timex == address)
            return alike[i].opense;
    }
    int32_t sinclair = find_in_sinclairs(board, address);
    if (sinclair < 0)
        return -1;
    int32_t found = opense_find_routine(board, sinclair);
    if (found >= 0)
        return found;
    found = opense_find_bytes(sinclair);
    return found >= 0 && opense_is_entry(firmware, found) ? found : -1;
}

int32_t timex_find_service(unsigned number)
{
    return number - FIRST_SERVICE < COUNT_OF(services) ? services[number - FIRST_SERVICE] : -1;
}

int32_t timex_channel_entry(const struct spectrum_board *board, uint16_t address)
{
    enum {
        CHANNEL_LETTER = 4,
        PRINT_ON_NOTHING = 0x33A5,
    };
    /* OpenSE puts in the last three itself, while it waits for the rest of a control code. */
    static const uint16_t entries[][2] = {
        { TIMEX_PRINT, 0x09F4 },    { TIMEX_KEY_INPUT, KEY_INPUT },
        { TIMEX_NO_INPUT, 0x15C4 }, { TIMEX_EDIT, 0x3963 },
        { 0x0A5D, 0x0A5D },         { 0x0A87, 0x0A87 },
        { 0x110D, 0x110D },
    };
    uint16_t letter = spectrum_word(board, SYS_CURCHL) + CHANNEL_LETTER;
    if (address == TIMEX_PRINT && board->memory[letter] == 'P')
        return PRINT_ON_NOTHING;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (entries[i][0] == address)
            return entries[i][1];
    }
    return -1;
}

int32_t timex_find_data(uint16_t address)
{
    int32_t sinclair = rom_range_find(tables, COUNT_OF(tables), address);
    return sinclair == address || sinclair < 0 ? sinclair : opense_find_bytes(sinclair);
}

uint16_t timex_read(struct spectrum_firmware *firmware, uint16_t address)
{
    int32_t found = timex_find_data(address);
    if (found < 0)
        opense_rely(firmware, RELIES_BY_READ, address);
    return found < 0 ? address : found;
}
