# TBXL_PARSER is dmsc/tbxl-parser's program, basicParser.
.PHONY: bench-ataritok
bench-ataritok: $(BUILD)/bench/race $(BIN)/ataritok
	@tests/bench/ataritok/bench.sh $^ $(TBXL_PARSER)
