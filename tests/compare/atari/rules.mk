$(BUILD)/tests/compare/atari/%: $(OBJ)/tests/compare/atari/%.o $(OBJ)/libplayer.a \
		$(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(player_LIBS) $(common_LIBS)

# It shares its generated calls with the unit tests.
$(BUILD)/tests/compare/atari/os_calls: $(OBJ)/tests/compare/atari/os_calls.o \
		$(OBJ)/libtest-player.a $(OBJ)/libplayer.a $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -lcmocka $(player_LIBS) $(common_LIBS)
