# make build/zx80-compare: our ZX80 firmware beside the original ROM. See docs/accuracy.md.
$(BUILD)/zx80-compare: $(call objects,tests/compare/zx80) $(OBJ)/tests/compare/zx80/main.o \
		$(OBJ)/libzx80tok.a $(OBJ)/libplayer.a $(OBJ)/libcommon.a
	$(LINK) $(player_LIBS) $(common_LIBS)
