/* The outcome of a run, and its renderings. docs/reports.md describes them. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/exam.h"

/* A finding's case is put again by a command: `before`, the choice of the case, `after`. */
typedef struct {
    const char *before, *after;
    const char *cases; /* the words that make the run's ids known; NULL if none can */
} Repeat;

typedef enum {
    CONCLUSION_CONFORMS,
    CONCLUSION_DOES_NOT_CONFORM,
    CONCLUSION_INCONCLUSIVE, /* nothing failed, but there is a doubt, or the run is partial */
} Conclusion;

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
    const char *migration; /* the options that give waivers baselines; NULL if this run does */
    const Promises *promises;
    Repeat repeat;

    /* Set by report_conclude, which comes before any rendering. */
    Conclusion conclusion;
    char **doubts;   /* what keeps a run without failures from conforming */
    char **outgrown; /* see waivers_outgrown */
    char *headline;  /* "DOES NOT CONFORM: 2 findings in 311 failing cases. The backend ..." */
} Report;

void report_conclude(Report *report);
void report_clear(Report *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)

/* The caller frees each string from here on. */

/* The scope statement, as alternating labels and texts. */
char **report_scope(const Report *report);

/* What the run says nothing about, an item each. */
char **report_not_tested(const Report *report);

/* "ordinary wrong-answer in onnx AveragePool (311 cases)". */
char *finding_heading(const Finding *finding);

/* The summary, as far as the evidence bears it out. It completes "the backend ...". */
char *finding_claim(const Finding *finding);

/* The cause and the minimal case, as alternating labels and texts. */
char **finding_details(const Report *report, const Finding *finding);

/* A command that repeats the failure: by the id of a case of the run where it can, unless `whole`
 * asks for one that holds the minimal case itself. NULL if there is none. */
char *finding_repeat(const Report *report, const Finding *finding, bool whole);

/* With `verbose` every finding is shown in full; otherwise the summary fits a screen. */
char *report_terminal(const Report *report, bool verbose);
char *report_json(const Report *report);
char *report_junit(const Report *report);
char *report_html(const Report *report);

/* The minimal case of a finding, as HTML grids. */
void append_picture(GString *html, const Report *report, const Finding *finding);

/* The rules of the specification, as id -> text. */
GHashTable *requirements_read(void);

#endif
