/* For each finding, a script that needs only the backend, and a report to paste. */
#ifndef REPRODUCE_REPRODUCE_H
#define REPRODUCE_REPRODUCE_H

#include "backend/backend.h"
#include "report/reproducer.h"

/* What a script calls. Any pointer but `identity` may be NULL. */
typedef struct {
    const Identity *identity;
    const Launch *launch; /* NULL if the results were computed elsewhere */
    const char *plugin;
    const char *adapter;
    char **adapter_options;
} Target;

/* A GPtrArray of Reproducer, in the order of the findings. No file is named like one in `folder`. */
GPtrArray *reproducers_make(const Report *report, const Target *target, const char *folder);

/* Whether a file that starts so is a reproducer, under the name that it was given. */
bool is_reproducer_file(const char *name, const char *head);

#endif
