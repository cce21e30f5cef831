/* The SELECT options, and what they select. */
#ifndef SOURCE_SELECT_H
#define SOURCE_SELECT_H

#include "suite/suite.h"

/* As typed. Any pointer may be NULL. */
typedef struct {
    char **dialects, **ops, **dtypes, **ids, **input_shapes;
    char *level, *seed, *shard;
    char *cases, *model, *profile;
} SelectOptions;

void select_options_add(SelectOptions *options, GOptionContext *context);
void select_options_clear(SelectOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SelectOptions, select_options_clear)

/* The selection then owns its lists, until select_release, even if this fails. */
bool select_read(const SelectOptions *options, Selection *selection, GError **error);
void select_release(Selection *selection);

/* Selects those of a backend's dialects that this version knows. */
void select_known_dialects(Selection *selection, char **names);

/* The suite selects for itself; these do the same for cases from elsewhere. */
bool select_names_case(const SelectOptions *options, const Selection *selection, const Case *test);
bool select_has_place(const Selection *selection, uint64_t place);

/* The caller frees both strings. */

/* "level standard, seed 0, dialect onnx". */
char *select_describe(const SelectOptions *options, const Selection *selection);

/* The options that `--case ID` needs beside it to find a case again; NULL if none can. */
char *select_repeat_words(const SelectOptions *options, const Selection *selection);

/* The options that choose all the same cases again; NULL if none can. */
char *select_words(const SelectOptions *options, const Selection *selection);

#endif
