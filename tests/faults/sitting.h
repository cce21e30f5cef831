/* A whole run against a backend in this process, from the first case to the verdict. */
#ifndef TESTS_FAULTS_SITTING_H
#define TESTS_FAULTS_SITTING_H

#include "report/report.h"

typedef struct {
    Selection selection;
    Ask ask;
    void *backend;
    const char *waivers; /* the text of a file to apply, or NULL */
} Sitting;

typedef struct {
    Conclusion conclusion;
    uint64_t waived;
} Grade;

/* Unless `written` is NULL, it gets what --write-waivers would write. The caller frees that. */
Grade sit(const Sitting *sitting, char **written);

/* Makes the values of a result wrong, if it has any, in a way that no cause explains. */
void spoil_result(Result *result);

#endif
