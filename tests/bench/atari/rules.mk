# make bench-atari [ATARI800=FOLDER], which is atari800's src folder with libatari800.a in it.
ATARI_FRAMES := $(BUILD)/tests/bench/atari/frames$(if $(ATARI800),-beside-atari800)

$(ATARI_FRAMES): tests/bench/atari/frames.c $(OBJ)/libplayer.a $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(LANGUAGE) $(WARNINGS) \
		$(if $(ATARI800),-DWITH_ATARI800 -isystem $(ATARI800) $(ATARI800)/libatari800.a) \
		$(player_LIBS) $(common_LIBS)

.PHONY: bench-atari
bench-atari: $(BUILD)/bench/race $(ATARI_FRAMES) $(BIN)/actionc $(BIN)/atrtool $(BIN)/player
	@tests/bench/atari/bench.sh $< $(ATARI_FRAMES) $(BIN) "$(or $(SHARED),../shared)"
