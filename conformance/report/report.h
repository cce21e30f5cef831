/* The outcome of a run, and its renderings. docs/reports.md describes them. */
#ifndef CONFORMANCE_REPORT_REPORT_H
#define CONFORMANCE_REPORT_REPORT_H

#include "report/exam.h"

/* A finding's case is put again by a command: `before`, the choice of the case, `after`. */
typedef struct {
    const char *before, *after;
    const char *cases; /* the words that make the run's ids known; NULL if none can */
} Repeat;

typedef struct {
    const char *backend, *backend_version; /* the version may be NULL */
    bool kernel_only;
    const char *selection;  /* where the cases came from, in words */
    const Profile *profile; /* or NULL */
    bool strict;
    const char *abandoned;   /* why the backend was given up part way, or NULL */
    bool partial;            /* a signal was why */
    uint64_t strays;         /* results that belong to no case */
    uint64_t adapter_faults; /* cases that never reached the backend */
    const char *first_adapter_fault;
    const Tally *tally;
    const GPtrArray *findings;
    const Waivers *waivers;
    const char
        *migration; /* the options that give the waivers their baselines; NULL if this run does */
    const Promises *promises;
    Repeat repeat;
} Report;

typedef enum {
    CONCLUSION_CONFORMS,
    CONCLUSION_DOES_NOT_CONFORM,
    CONCLUSION_INCONCLUSIVE, /* nothing failed, but there is a doubt, or the run is partial */
} Conclusion;

Conclusion report_conclusion(const Report *report);

/* The caller frees each string from here on. */

/* What keeps a run without failures from conforming, an item each. */
char **report_doubts(const Report *report);

/* "DOES NOT CONFORM: 2 findings in 311 failing cases. The backend declined 0 of 2177 cases." */
char *report_headline(const Report *report);

/* The scope statement, as alternating labels and texts. */
char **report_scope(const Report *report);

/* What the run says nothing about, an item each. */
char **report_not_tested(const Report *report);

/* "wrong-answer, onnx AveragePool, 311 cases". */
char *finding_heading(const Finding *finding);

/* The cause and the minimal case, as alternating labels and texts. */
char **finding_details(const Report *report, const Finding *finding);

/* A command that repeats the failure: by the id of a case of the run where it can, unless `whole`
 * asks for one that holds the minimal case itself. NULL if there is none. */
char *finding_repeat(const Report *report, const Finding *finding, bool whole);

/* Alternating labels and texts, as aligned lines. */
void append_labelled(GString *text, char **pairs, const char *indent);

/* With `verbose` every finding is shown in full; otherwise the summary fits a screen. */
char *report_terminal(const Report *report, bool verbose);
char *report_json(const Report *report);
char *report_junit(const Report *report);
char *report_html(const Report *report);

/* The minimal case of a finding, as HTML grids. */
void append_picture(GString *html, const Report *report, const Finding *finding);

#endif
