# make build/compare/atari_basic: our BASIC beside revision C. See docs/accuracy.md.
# play.c stands between the board and its chips, which takes GNU's or LLVM's linker.
$(BUILD)/compare/atari_basic: $(call objects,tests/compare/atari_basic) \
		$(OBJ)/tests/compare/atari_basic/main.o $(OBJ)/libplayer.a $(player_USES) $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -Wl,--wrap=pokey_read,--wrap=gtia_read,--wrap=m6502_run $(player_LIBS) $(common_LIBS)
