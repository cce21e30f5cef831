/* Assertions of a whole status. The proofs say when a call is refused, but not what it names. */
#ifndef TESTS_SUPPORT_STATUS_H
#define TESTS_SUPPORT_STATUS_H

#include "poolproof/status.h"

#define NO_AXIS (-1)

#define STATUS(rule, axis, value, limit) ((pp_status){rule, axis, value, limit})

/* The call returns `expected`, whose message holds `words`. */
#define assert_status(call, expected, words) check_status(call, expected, words, __FILE__, __LINE__)

#define assert_refusal(call, rule, axis, value, limit)                                             \
    assert_status(call, STATUS(rule, axis, value, limit), "")

void check_status(pp_status actual, pp_status expected, const char *words, const char *file,
                  int line);

#endif
