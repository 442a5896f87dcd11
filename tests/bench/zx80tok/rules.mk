# make bench-zx80tok [ZMAKEBAS_186=PATH]
.PHONY: bench-zx80tok
bench-zx80tok: $(BUILD)/bench/race $(BIN)/zx80tok $(BIN)/zxtap
	@tests/bench/zx80tok/bench.sh $^ $(ZMAKEBAS_186)
