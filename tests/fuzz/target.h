/* What a fuzz target defines, and what the targets share. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

/* libFuzzer calls this, and without libFuzzer replay.c does. A broken property is a g_assert. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file in memory that holds these bytes, until the next call. */
const char *file_holding(const uint8_t *data, size_t size);

/* Asserts that a reader's message starts with "PATH:LINE: " and that the file has such a line. */
void assert_located(const GError *error, const char *path, const uint8_t *data, size_t size);

/* Makes the limits so low that any input within them is quick: a slow one has escaped them. */
void lower_the_limits(void);

#endif
