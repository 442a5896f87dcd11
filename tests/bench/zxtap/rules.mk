# make bench-zxtap [ZMAKEBAS_186=PATH] [LISTING=FILE]
ZMAKEBAS ?= zmakebas

.PHONY: bench-zxtap
bench-zxtap: $(BUILD)/bench/race $(BIN)/zxtap
	@tests/bench/zxtap/bench.sh $^ $(ZMAKEBAS) $(ZMAKEBAS_186)
