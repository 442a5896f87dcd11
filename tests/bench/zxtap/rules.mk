# make bench-zxtap [ZMAKEBAS="zmakebas OTHER..."]
ZMAKEBAS ?= zmakebas

$(BUILD)/bench/zxtap-bench: $(OBJ)/tests/bench/zxtap/bench.o $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)

.PHONY: bench-zxtap
bench-zxtap: $(BUILD)/bench/zxtap-bench $(BIN)/zxtap
	@$< $(BUILD)/bench $(BIN)/zxtap $(ZMAKEBAS)
