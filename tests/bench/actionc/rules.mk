# make bench-actionc. The cartridge's figures and Killer Chess come from the reference folder.
.PHONY: bench-actionc
bench-actionc: $(BUILD)/bench/race $(BIN)/actionc $(BIN)/player
	@tests/bench/actionc/bench.sh $^ "$(or $(SHARED),../shared)"
