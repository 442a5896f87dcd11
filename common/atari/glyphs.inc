; Fonts are pictures: eight `pixels` lines draw eight glyphs side by side, and `#` is ink.

pixel_row .set 0

.macro pixels picture
        .assert .strlen(picture) = 8*9-1, error, "a row has eight glyphs of eight pixels"
        .repeat 8, glyph
        ink .set 0
        .repeat 8, column
        ink .set 2*ink + (.strat(picture, 9*glyph+column) = '#')
        .endrepeat
        .ident(.sprintf("ink_%d_%d", glyph, pixel_row)) .set ink
        .endrepeat
        pixel_row .set (pixel_row+1) .mod 8
        .if pixel_row = 0
        .repeat 64, index
        .byte .ident(.sprintf("ink_%d_%d", index/8, index .mod 8))
        .endrepeat
        .endif
.endmacro
