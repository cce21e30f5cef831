/* What sets two cases of one operator apart. */
#ifndef REPEAT_DIFFERENCES_H
#define REPEAT_DIFFERENCES_H

#include "judge/judge.h"

typedef enum {
    ASPECT_ATTRIBUTE,
    ASPECT_OPSET,
    ASPECT_OUTPUT_COUNT,
    ASPECT_STEPS,
    ASPECT_OUTPUT_QUANTISATION,
    ASPECT_QUANTISATION,
    ASPECT_TYPE,
    ASPECT_PLACEMENT,
    ASPECT_SHAPE, /* which takes the data with it */
    ASPECT_DATA,
} Aspect;

typedef struct {
    Aspect aspect;
    const char *attribute; /* interned */
} Difference;

/* A GArray of Difference; NULL if their operators differ. */
GArray *differences_between(const Case *earlier, const Case *test);

/* `test`, but like `earlier` in that one respect. It may be invalid. */
Case *case_grafted(const Case *test, const Case *earlier, Difference difference);

/* Whether the answer to `test` would be right if it were like `earlier` in that respect. */
bool answer_is_stale(const Case *earlier, const Case *test, Difference difference,
                     const Answer *answer, const Terms *terms);

/* "Only divisor_override differs: 2, then 8. The answer is ...". The caller frees it. */
char *contrast_text(const Case *earlier, const Case *test, const Answer *answer,
                    const Terms *terms);

#endif
