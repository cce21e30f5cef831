/* The SELECT options, and the stream of cases that they choose. */
#ifndef CONFORMANCE_CLI_SOURCE_H
#define CONFORMANCE_CLI_SOURCE_H

#include "suite/promises.h"

/* As typed. Any pointer may be NULL. */
typedef struct {
    char **dialects, **ops, **dtypes, **ids;
    char *level, *seed, *shard;
    char *cases, *model, *profile;
} SelectOptions;

void select_options_add(SelectOptions *options, GOptionContext *context);
void select_options_clear(SelectOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SelectOptions, select_options_clear)

typedef struct Source Source;

/* `dialects`, which may be NULL, narrows the suite where neither the options nor the profile do.
 * The options and the profile must outlive the source. */
Source *source_open(const SelectOptions *options, const Profile *profile, char **dialects,
                    GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* False for a model whose nodes are all left out. */
bool source_is_testable(const Source *source);

/* Hands out the suite in an order that mixes its operators, so that any stretch is a fair sample. */
void source_scatter(Source *source);

/* NULL at the end, or with an error. Ending without a case is one. Threads may share a source. */
Case *source_next(Source *source, GError **error);

/* What a run of these cases has to bear out. The source owns it, and it is complete once
 * source_next has ended. */
Promises *source_promises(Source *source);

/* How much has been handed out, from 0 to 1; negative if that is not known. */
double source_fraction(Source *source);

/* The caller frees both strings. */

/* "level standard, seed 0, dialect onnx". */
char *source_describe(const Source *source);

/* The options that `--case ID` needs beside it to find a case again; NULL if none can. */
char *source_repeat_words(const Source *source);

#endif
