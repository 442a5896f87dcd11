# make bench-atrtool MKATR=PATH
MKATR ?= mkatr

.PHONY: bench-atrtool
bench-atrtool: $(BIN)/atrtool
	@tests/bench/atrtool/create.sh $< $(MKATR)
