; The font alone, for proof sheets.

.include "common/atari/font.inc"

        standard_font
