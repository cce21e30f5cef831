# Each clause of the contracts in spec/trusted. tests/fast/vector.c has those of vector.h.
check_PROGRAMS += tests/trusted/contracts tests/trusted/float_modes
tests_trusted_contracts_SOURCES = tests/trusted/bits.c tests/trusted/cpu.c tests/trusted/libm.c \
	tests/trusted/watch.c
tests_trusted_float_modes_SOURCES = tests/trusted/float_modes.c tests/trusted/watch.c
