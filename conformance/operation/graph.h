/* The steps before an operator, resolved and computed: spec/graph.md. An operation that has a graph
 * holds the last step's output as its first input, so its family knows nothing of them. */
#ifndef OPERATION_GRAPH_H
#define OPERATION_GRAPH_H

#include "case/steps.h"
#include "operation/operation.h"

typedef struct {
    StepKind kind;
    Pad pad;
    double threshold;   /* of a STEP_RELU, as a real value: 0, except under a slip */
    Operation *pooling; /* of a STEP_POOLING, on the node's input */
    Tensor *output;     /* the reference's, under the first reading */
} Node;

/* Shared between copies of an operation, and so not changed once one holds it. */
struct Graph {
    Tensor *source; /* the case's first input */
    bool channels_last;
    int count;
    Node nodes[CASE_MAX_STEPS];
};

Graph *graph_new(Tensor *source, bool channels_last);

/* Both accept NULL. */
Graph *graph_ref(Graph *graph);
void graph_unref(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_unref)

/* What the node at a position reads; at the count, what the operator does. */
Tensor *graph_input(const Graph *graph, int position);

/* Appends a node like `model`, and computes it. Its pooling, if any, is copied and planned for its
 * new input. False if it refuses that, or if the output is too large. */
bool graph_append(Graph *graph, const Node *model);

/* GRAPH-PAD: `input` inside a border of the stored value `fill`. NULL if the pad has more axes than
 * the input, or the result is too large. */
Tensor *graph_pad(const Graph *graph, const Pad *pad, const Tensor *input, double fill);

/* What a tensor would store for a real value, before it is rounded. */
double stored_value(const Tensor *tensor, double real);

/* What the operator reads when the steps run on that path. */
Tensor *graph_run(const Graph *graph, Path path);

/* Whether a definition leaves some cell of a step open. */
bool graph_is_open(const Graph *graph);

/* The case that ends in the pooling step at a position, with the steps before that. */
Case *graph_case_up_to(const Graph *graph, const Case *test, int position);

/* The id of a step's rule in spec/. */
const char *step_rule(StepKind kind);

/* Whether a cause is one of graph_slips. */
bool is_graph_slip(const char *cause);

/* Gives a copy of an operation other steps, and their output as its first input. They start from
 * the same source; there may be none. False if one refuses. The caller plans anew. */
bool operation_set_steps(Operation *copy, const Node *nodes, int count);

/* The same, with what `change` makes of each pooling step: a new operation, or NULL to keep it.
 * False too if it changes none. */
typedef Operation *StepChange(const Operation *step, const void *data);
bool operation_change_steps(Operation *copy, StepChange *change, const void *data);

#endif
