# os_calls shares its generated calls with the unit tests.
$(BUILD)/tests/compare/atari/%: $(OBJ)/tests/compare/atari/%.o $(OBJ)/libtest-player.a \
		$(OBJ)/libplayer.a $(player_USES) $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -lcmocka $(player_LIBS) $(common_LIBS)
