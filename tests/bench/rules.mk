$(BUILD)/bench/race: $(OBJ)/tests/bench/race.o $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)

# make bench: every row of docs/performance.md, one after another. The rules.mk of each folder
# here names the variables that lead to its peers.
.PHONY: bench
bench:
	@for part in actionc zxtap zx80tok ataritok atrtool z80 atari atari_basic zx80 zx81; do $(MAKE) -s bench-$$part || exit; done
