/* The files that show a finding to someone who has no poolproof. reproduce/ makes them. */
#ifndef REPORT_REPRODUCER_H
#define REPORT_REPRODUCER_H

#include "base/json.h"
#include "report/report.h"

/* Both are NULL if there is no such file. */
typedef struct {
    char *name, *text;
} NamedText;

typedef struct {
    const char *rule; /* its id */
    NamedText script; /* Python, or C for a plugin */
    NamedText data;   /* the values of a case that is too large to be written out */
    NamedText markdown;
} Reproducer;

/* Neither adds anything if the run made no reproducers. */
void put_reproducer(json_object *object, const Report *report, const Finding *finding);
void append_reproducer(GString *html, const Report *report, const Finding *finding);

#endif
