$(BUILD)/tests/compare/atari/%: $(OBJ)/tests/compare/atari/%.o $(OBJ)/libplayer.a \
		$(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(player_LIBS) $(common_LIBS)
