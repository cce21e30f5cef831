/* The stream of cases that the SELECT options choose. */
#ifndef SOURCE_SOURCE_H
#define SOURCE_SOURCE_H

#include "report/roster.h"
#include "source/select.h"
#include "suite/promises.h"

typedef struct Source Source;

/* `dialects`, which may be NULL, narrows the suite where neither the options nor the profile do.
 * The suite and a model give no case with a feature that is neither among `features` nor in the
 * profile. The options and the profile must outlive the source. */
Source *source_open(const SelectOptions *options, const Profile *profile, char **dialects,
                    unsigned features, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* As select_read has it, and narrowed by `dialects`. */
const Selection *source_selection(const Source *source);

/* False for a model whose nodes are all left out. */
bool source_is_testable(const Source *source);

/* Hands out the suite in an order that mixes its operators, so that any stretch is a fair sample. */
void source_scatter(Source *source);

/* Reads all cases that do not come from the suite into memory. Call it before source_next. */
bool source_hold(Source *source, GError **error);

/* The selected case of that id, or NULL. The source must be held. */
Case *source_case_named(const Source *source, const char *id);

/* Rebuilds a case that was made from the model's layers and handed out; otherwise NULL. It fits
 * Recall. */
Case *source_recall(void *data, const char *id);

/* Holds the source, and hands out the most telling cases first. */
bool source_rank(Source *source, GError **error);

/* Tells a ranked source of each case that was run. */
void source_note(Source *source, const Case *test, Uptake uptake);

/* For a ranked source: see suite_most_cases and order_unreached. */
uint64_t source_most_cases(const Source *source);
bool source_is_suite(const Source *source);
unsigned source_unreached(const Source *source);

/* From now on, each case comes with those that must follow it, and threads may share the source. */
void source_give_sequences(Source *source);

/* NULL at the end, or with an error. Ending without a case is one. */
Case *source_next(Source *source, GError **error);

/* What a run of these cases has to bear out. The source owns it, and it is complete once
 * source_next has ended. */
Promises *source_promises(Source *source);

/* The same for the nodes of the model, or of the models that a file's cases were made from. */
Roster *source_roster(Source *source);

/* How much has been handed out, from 0 to 1; negative if that is not known. */
double source_fraction(Source *source);

#endif
