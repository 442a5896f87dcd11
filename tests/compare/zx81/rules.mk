# make build/zx81-compare: our ZX81 firmware beside the original ROM. See docs/accuracy.md.
$(BUILD)/zx81-compare: $(call objects,tests/compare/zx80) $(call objects,tests/compare/zx81) \
		$(OBJ)/tests/compare/zx81/main.o $(OBJ)/libzx80tok.a $(OBJ)/libplayer.a $(OBJ)/libcommon.a
	$(LINK) $(player_LIBS) $(common_LIBS)
