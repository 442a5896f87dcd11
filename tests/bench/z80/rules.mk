# make bench-z80 ZEXDOC=zexdoc.com [Z80_PEERS="PEER.so..."]

$(BUILD)/bench/z80-bench: $(call objects,tests/bench/z80) $(OBJ)/libplayer.a $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -lz80ex -ldl

.PHONY: bench-z80
bench-z80: $(BUILD)/bench/z80-bench
	@$< $(ZEXDOC) $(Z80_PEERS)
