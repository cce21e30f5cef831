/* How a report lists operators and causes. The caller frees each result. */
#ifndef REPORT_NAMES_H
#define REPORT_NAMES_H

#include "findings/findings.h"

#define OPERATORS_IN_HEADING 3

GTree *operator_set_new(void);
void operator_set_add(GTree *set, const char *dialect, const char *op);

/* "onnx LpPool, MaxPool; tosa MAX_POOL2D and 3 more", naming at most `most`. */
char *operator_set_text(GTree *set, int most);

/* These take a GArray of FindingPart. */

GTree *parts_operators(const GArray *parts);

/* "ordinary wrong-answer in onnx AveragePool (311 cases)". A tier of TIER_COUNT is left out. */
char *parts_heading(Tier tier, FindingKind kind, const GArray *parts);

/* What waivers for them would name, abridged if there are many. */
char *parts_causes(const GArray *parts);

#endif
