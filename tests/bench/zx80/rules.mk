# make bench-zx80 [ZX80_ROM=FILE]

.PHONY: bench-zx80
bench-zx80: $(BUILD)/bench/race $(BIN)/player $(BIN)/zx80tok $(BIN)/zxtap
	@tests/bench/zx80/bench.sh $^ $(ZX80_ROM)
