/* Sets of operators, and how a report lists them. */
#ifndef REPORT_NAMES_H
#define REPORT_NAMES_H

#include <glib.h>

GTree *operator_set_new(void);
void operator_set_add(GTree *set, const char *dialect, const char *op);

/* "onnx LpPool, MaxPool; tosa MAX_POOL2D and 3 more", naming at most `most`. The caller frees it. */
char *operator_set_text(GTree *set, int most);

#endif
