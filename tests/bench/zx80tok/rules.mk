.PHONY: bench-zx80tok
bench-zx80tok: $(BUILD)/bench/race $(BIN)/zx80tok $(BIN)/zxtap
	@tests/bench/zx80tok/bench.sh $^
