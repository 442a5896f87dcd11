# iconv is part of libc, except on macOS and where a package has put its own header first.
common_LIBS += $(if $(filter Darwin,$(shell uname))$(wildcard $(PACKAGES:%=%/lib/libiconv.*)),-liconv)

common_GENERATED += $(OBJ)/common/text/english.bin.o
