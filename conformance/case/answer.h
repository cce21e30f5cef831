/* What came back from a backend, and the ways in which that can be wrong. */
#ifndef CASE_ANSWER_H
#define CASE_ANSWER_H

#include "case/case_json.h"

typedef enum {
    SYMPTOM_NONE,
    SYMPTOM_WRONG_SHAPE,
    SYMPTOM_WRONG_TYPE, /* or the wrong number of outputs */
    SYMPTOM_WRONG_VALUE,
    SYMPTOM_WRONG_INDEX,
    SYMPTOM_REFUSED_VALID,
    SYMPTOM_ACCEPTED_INVALID,
    SYMPTOM_UNSUPPORTED_CLAIMED, /* inside what its profile claims */
    /* Whoever runs the backend sees these. The first three count as crashes. */
    SYMPTOM_CRASH,
    SYMPTOM_TIMEOUT,
    SYMPTOM_MALFORMED,
    SYMPTOM_STRAY_READ,
    SYMPTOM_STRAY_WRITE,
    SYMPTOM_MISSING_WRITE,
    SYMPTOM_STALE_READ, /* the output depends on bytes that may be read, but hold no data */
    SYMPTOM_COUNT,
} Symptom;

/* "wrong-shape", "refused-valid" and so on. */
const char *symptom_name(Symptom symptom);

/* In the detail of a stray read that a profile could allow, the number of bytes follows this. */
#define READ_PAST_KEY "\"may_read_past\": "

/* A result, or a mishap in its place. */
typedef struct {
    Result *result;     /* NULL after a mishap */
    Symptom mishap;     /* SYMPTOM_NONE, or SYMPTOM_CRASH and later */
    char *detail;       /* of the mishap; may be NULL */
    bool adapter_fault; /* the case never reached the backend, whatever `result` says */
} Answer;

Answer answer_copy(const Answer *answer);
void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* A result that breaks the format becomes SYMPTOM_MALFORMED. */
Answer answer_from_json(json_object *object);
json_object *answer_to_json(const char *id, const Answer *answer);

Answer answer_mishap(Symptom mishap, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
