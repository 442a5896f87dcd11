# The sample games. `make samples` builds their media, and `make demo` plays their scripts too.

SAMPLES := $(BUILD)/samples
SAMPLE_MEDIA := $(addprefix $(SAMPLES)/,hidden-pieces.o pawn-storm.p bbs-chess.tap rush-chess.atr \
	knightfall.atr)
SAMPLE_PICTURES := $(addsuffix .png,$(basename $(SAMPLE_MEDIA)))
vpath %.play samples/zx80 samples/zx81 samples/spectrum samples/atari

.PHONY: samples demo
samples: $(SAMPLE_MEDIA)

demo: $(SAMPLE_MEDIA) $(SAMPLE_PICTURES)
	@echo
	@echo "Media:"
	@printf '  %s\n' $(SAMPLE_MEDIA)
	@echo "Screenshots:"
	@printf '  %s\n' $(SAMPLE_PICTURES)

$(SAMPLES)/%.o: samples/zx80/%.bas $(BIN)/zx80tok
	@mkdir -p $(@D)
	$(BIN)/zx80tok -g $< -o $@

$(SAMPLES)/%.p: samples/zx81/%.bas $(BIN)/zx80tok
	@mkdir -p $(@D)
	$(BIN)/zx80tok -g $< -o $@

$(SAMPLES)/%.tap: samples/spectrum/%.bas $(BIN)/zxtap
	@mkdir -p $(@D)
	$(BIN)/zxtap -g $< -o $@

$(SAMPLES)/%.xex: samples/atari/%.act $(BIN)/actionc
	@mkdir -p $(@D)
	$(BIN)/actionc -g $< -o $@

$(SAMPLES)/%.atr: $(SAMPLES)/%.xex $(BIN)/atrtool
	$(BIN)/atrtool create $@ --boot $<

$(SAMPLES)/%.bas: samples/atari/%.bas $(BIN)/ataritok
	@mkdir -p $(@D)
	$(BIN)/ataritok -g $< -o $@

$(SAMPLES)/%.atr: $(SAMPLES)/%.bas $(BIN)/atrtool
	$(BIN)/atrtool create $@ --boot $<

# A script saves its files beside itself, so a copy is played and the checkout stays clean.
define play_sample
$(basename $1).png: $(notdir $(basename $1)).play $1 $(BIN)/player
	@cp $$< $$(wildcard $$(<:.play=.screen)) $(SAMPLES)/
	$(BIN)/player test --media $1 $(basename $1).play
endef
$(foreach media,$(SAMPLE_MEDIA),$(eval $(call play_sample,$(media))))

# The README's pictures: each sample's own script, recorded from its first screen.
.PHONY: pictures
pictures: $(SAMPLE_PICTURES)
	@mkdir -p docs/pictures
	@for media in $(SAMPLE_MEDIA); do \
		name=$$(basename $${media%.*}); \
		awk -v gif=$$name.gif '{ print } \
			/^expect/ && !seen++ { print "run 10f\nrecord " gif "\nrun 2s" } \
			/^save .*png/ { print "run 3s"; exit }' \
			samples/*/$$name.play > $(SAMPLES)/$$name-recorded.play && \
		$(BIN)/player test --media $$media $(SAMPLES)/$$name-recorded.play && \
		cp $(SAMPLES)/$$name.gif docs/pictures || exit; \
	done
