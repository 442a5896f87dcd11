# Before 2.34, glibc keeps dlopen() in a library of its own.
common_LIBS += $(if $(filter Linux,$(shell uname)),-ldl)
