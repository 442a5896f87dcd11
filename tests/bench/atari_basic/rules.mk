# make bench-atari_basic [ATARI_OS_ROM=FILE ATARI_BASIC_ROM=FILE]

.PHONY: bench-atari_basic
bench-atari_basic: $(BUILD)/bench/race $(BIN)/player $(BIN)/ataritok
	@tests/bench/atari_basic/bench.sh $^ $(ATARI_OS_ROM) $(ATARI_BASIC_ROM)
