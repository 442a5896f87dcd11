# make bench-atrtool [MKATR=PATH]
.PHONY: bench-atrtool
bench-atrtool: $(BUILD)/bench/race $(BIN)/atrtool
	@tests/bench/atrtool/bench.sh $^ $(MKATR)
