EVENTS_TEST := $(OBJ)/tests/unit/player/window/events_test
$(EVENTS_TEST).o: $(SDL_FLAGS)
$(EVENTS_TEST).o $(EVENTS_TEST).tidy: LANGUAGE += $$(cat $(SDL_FLAGS))
