#include "tests/support/status.h"

#include <check.h>
#include <string.h>

#include "poolproof/text.h"

#define FORMAT "{%d, %d, %lld, %lld} \"%s\""
#define FIELDS(s) (int)(s).rule, (int)(s).axis, (long long)(s).value, (long long)(s).limit

void check_status(pp_status actual, pp_status expected, const char *words, const char *file,
                  int line)
{
    char message[200];
    ck_assert_int_lt(pp_status_message(actual, message, sizeof message), sizeof message);
    ck_assert_msg(actual.rule == expected.rule && actual.axis == expected.axis &&
                      actual.value == expected.value && actual.limit == expected.limit &&
                      strstr(message, words),
                  "%s:%d: " FORMAT "; expected " FORMAT, file, line, FIELDS(actual), message,
                  FIELDS(expected), words);
}
