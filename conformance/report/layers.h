/* The verdict on each layer of a model. */
#ifndef REPORT_LAYERS_H
#define REPORT_LAYERS_H

#include "report/report.h"

typedef enum {
    LAYER_CONFORMS,
    LAYER_FAILS,
    LAYER_WAIVED,
    LAYER_INCONCLUSIVE,
    LAYER_UNTESTED,
} LayerVerdict;

/* "conforms", "fails", "waived", "inconclusive" or "not-tested". */
const char *layer_verdict_name(LayerVerdict verdict);

typedef struct {
    const ModelNode *node;
    LayerVerdict verdict;
    const Counts *counts;
    uint64_t cases;   /* that it has, whether or not a budget held them */
    GArray *findings; /* of guint: their numbers, from 1 */
    bool gated;       /* it keeps the run from passing the gate */
    char *reason;     /* why it is inconclusive or not tested; or NULL */
    char *tensors;    /* "int8 [1,8,8,4] -> [1,4,4,4]" */
    char *evidence;   /* the counts, the findings and the reason, in words */
} LayerStanding;

/* An array of LayerStanding that owns them; empty for a run without a model. */
GPtrArray *layer_standings(const Report *report);

/* " 2 of 3 layers conform.", and how many of their cases ran if a file lacked some; or nothing. */
void append_layer_count(GString *text, const Report *report);

/* "net.tflite, SHA-256 9f86...". The caller frees it. */
char *model_text(const ModelFile *model);

/* The keys "models" and "layers". */
void put_layers(json_object *root, const Report *report);

#endif
