/* What lies where in a Spectrum. */
#include "zxtap/proof/checks.h"

enum {
    LOW_ROM_END = 10000, /* shorter numbers are ROM routines, or dummies as in POKE 0,0 */
    FONT = 15360,
    SCREEN = 16384,
    PROGRAM = 23755,
    TIMEX_PROGRAM = 26710,
    GRAPHICS = 65368,
};

/* The system variables that listings use, the commonest first. */
static const struct known_address known[] = {
    { 23692, 1, "SCR_CT (the scroll count)" },
    { 23658, 1, "FLAGS2 (caps lock)" },
    { 23609, 1, "PIP (the key click)" },
    { 23606, 2, "CHARS (the font)" },
    { 23672, 3, "FRAMES (the clock)" },
    { 23560, 1, "LAST_K (the last key)" },
    { 23675, 2, "UDG (the graphics)" },
    { 23624, 1, "BORDCR (the border)" },
    { 23693, 1, "ATTR_P (the colours)" },
    { 23659, 1, "DF_SZ (the lower screen)" },
    { 23677, 2, "COORDS (the last point)" },
    { 23688, 2, "S_POSN (the print position)" },
    { 23635, 2, "PROG (the program)" },
    { 23627, 2, "VARS (the variables)" },
    { 23730, 2, "RAMTOP" },
    { 23613, 2, "ERR_SP (the error handler)" },
    { 23670, 2, "SEED" },
    { 23561, 2, "REPDEL and REPPER (key repeat)" },
    { 23556, 1, "KSTATE (the keyboard)" },
    { 23617, 1, "MODE (the cursor)" },
    { 23641, 2, "E_LINE (the edit line)" },
    { 23653, 2, "STKEND (free memory)" },
    { 23732, 2, "P_RAMT (the end of RAM)" },
    { 0 },
};

static const char *fault(const struct basic_proof *basic, long address, bool is_write)
{
    if (address < SCREEN)
        return address < LOW_ROM_END || (!is_write && address >= FONT) ? "" : ADDRESS_IN_ROM;
    if (address < PROGRAM || address >= GRAPHICS)
        return "";
    /* Machine code is kept in a first REM, and programs patch their own first line. */
    long first_line = basic->lines.count > 0 ? (long)basic->lines.items[0].stored.len + 5 : 0;
    bool is_first_line = address < PROGRAM + first_line ||
                         (address >= TIMEX_PROGRAM && address < TIMEX_PROGRAM + first_line);
    return is_first_line ? "" : NULL;
}

const struct memory_map spectrum_memory_map = { known, fault };
