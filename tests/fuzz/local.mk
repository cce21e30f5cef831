# Each target is also a test, which replays its seeds. A seed that a fuzzer found stays there.
FUZZ_TARGETS = cases results waivers dldt tesseract paths
EXTRA_DIST += tests/fuzz/seeds tests/fuzz/fuzz.sh tests/fuzz/words.dict

if PROGRAM
check_PROGRAMS += tests/fuzz/cases tests/fuzz/results tests/fuzz/waivers tests/fuzz/dldt \
	tests/fuzz/tesseract tests/fuzz/paths

# Where libFuzzer is linked it supplies main, and replay.c stays in the archive.
check_LTLIBRARIES += tests/fuzz/libtarget.la
tests_fuzz_libtarget_la_SOURCES = tests/fuzz/target.c tests/fuzz/replay.c
FUZZ_LIBS = tests/fuzz/libtarget.la libconformance.la libpoolproof.la $(PROGRAM_LIBS) $(LIBM)

tests_fuzz_cases_LDADD = $(FUZZ_LIBS)
tests_fuzz_results_LDADD = $(FUZZ_LIBS)
tests_fuzz_waivers_LDADD = $(FUZZ_LIBS)
tests_fuzz_dldt_LDADD = $(FUZZ_LIBS)
tests_fuzz_tesseract_LDADD = $(FUZZ_LIBS)
tests_fuzz_paths_LDADD = $(FUZZ_LIBS)
endif

# `make -j N fuzz` runs N side by side; `make fuzz-cases` runs one.
FUZZ_SECONDS = 600
fuzz: $(addprefix fuzz-,$(FUZZ_TARGETS))

$(addprefix fuzz-,$(FUZZ_TARGETS)): fuzz-%: fuzzers
	@$(srcdir)/tests/fuzz/fuzz.sh fuzzing $* $(FUZZ_SECONDS)

fuzzers:
	@$(call CONFIGURE_SANITIZED,fuzzing,-O1 -fsanitize=fuzzer-no-link)
	@$(MAKE) -C fuzzing LDFLAGS=-fsanitize=fuzzer $(addprefix tests/fuzz/,$(FUZZ_TARGETS))

.PHONY: fuzz fuzzers
