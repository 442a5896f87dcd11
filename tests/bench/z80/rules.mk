# make bench-z80 ZEXDOC=zexdoc.com [REDCODE_Z80=PEER.so]; z80_bench.c says what the peer exports.

$(BUILD)/bench/z80-bench: $(call objects,tests/bench/z80) $(OBJ)/libplayer.a $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -lz80ex -ldl

.PHONY: bench-z80
bench-z80: $(BUILD)/bench/z80-bench
	@$(if $(ZEXDOC),$< $(ZEXDOC) $(REDCODE_Z80),echo "Z80 on zexdoc: not measured; give ZEXDOC=FILE")
