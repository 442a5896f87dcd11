# make bench-zx81 [ZX81_ROM=FILE]

.PHONY: bench-zx81
bench-zx81: $(BUILD)/bench/race $(BIN)/player $(BIN)/zx80tok
	@tests/bench/zx81/bench.sh $^ $(ZX81_ROM)
