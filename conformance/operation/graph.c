#include "operation/graph.h"

#include <math.h>
#include <string.h>

#include "base/json.h"
#include "operation/family.h"
#include "operation/memo.h"

Graph *graph_new(Tensor *source, bool channels_last)
{
    Graph *graph = g_atomic_rc_box_new0(Graph);
    graph->source = tensor_ref(source);
    graph->channels_last = channels_last;
    return graph;
}

Graph *graph_ref(Graph *graph)
{
    return graph ? g_atomic_rc_box_acquire(graph) : NULL;
}

static void graph_clear(void *data)
{
    Graph *graph = data;
    tensor_unref(graph->source);
    for (int i = 0; i < graph->count; i++) {
        operation_free(graph->nodes[i].pooling);
        tensor_unref(graph->nodes[i].output);
    }
}

void graph_unref(Graph *graph)
{
    if (graph)
        g_atomic_rc_box_release_full(graph, graph_clear);
}

Tensor *graph_input(const Graph *graph, int position)
{
    return position ? graph->nodes[position - 1].output : graph->source;
}

double stored_value(const Tensor *tensor, double real)
{
    return tensor->quantised ? real / tensor->scale + (double)tensor->zero_point : real;
}

/* Dense, whatever the placement of `model`. */
static Tensor *tensor_shaped(const Tensor *model, const pp_shape *shape)
{
    Tensor *tensor = (model->data ? tensor_new : tensor_new_shape_only)(model->dtype, shape);
    tensor_copy_quantisation(tensor, model);
    return tensor;
}

static void copy_cells(Tensor *to, int64_t to_cell, const Tensor *from, int64_t from_cell,
                       int64_t count)
{
    int64_t size = dtype_info(to->dtype)->size;
    memcpy((char *)to->data + to_cell * size, (const char *)from->data + from_cell * size,
           (size_t)(count * size));
}

Tensor *graph_pad(const Graph *graph, const Pad *pad, const Tensor *input, double fill)
{
    pp_shape shape = input->shape;
    int64_t first = shape.rank - graph->channels_last - pad->axes, begin[PP_MAX_RANK] = {0};
    if (first < 1)
        return NULL;
    for (int axis = 0; axis < pad->axes; axis++) {
        int64_t *size = &shape.size[first + axis];
        begin[first + axis] = pad->begin[axis];
        if (*size != SIZE_UNKNOWN && (__builtin_add_overflow(*size, pad->begin[axis], size) ||
                                      __builtin_add_overflow(*size, pad->end[axis], size)))
            return NULL;
    }
    if (input->data && !tensor_fits(input->dtype, &shape))
        return NULL;
    Tensor *output = tensor_shaped(input, &shape);
    for (int64_t cell = 0; output->data && cell < output->cells; cell++)
        tensor_set(output, cell, fill);
    int64_t row = input->shape.size[shape.rank - 1];
    for (int64_t cell = 0; input->data && output->data && cell < input->cells; cell += row) {
        int64_t at[PP_MAX_RANK], place = 0;
        shape_coordinates(&input->shape, cell, at);
        for (int axis = 0; axis < shape.rank; axis++)
            place = place * shape.size[axis] + begin[axis] + at[axis];
        copy_cells(output, place, input, cell, row);
    }
    return output;
}

/* GRAPH-RELU */
static Tensor *relu(const Tensor *input, double threshold)
{
    Tensor *output = tensor_shaped(input, &input->shape);
    double zero = stored_value(input, threshold);
    for (int64_t cell = 0; input->data && output->data && cell < output->cells; cell++) {
        if (tensor_get(input, cell) <= zero)
            tensor_set(output, cell, zero);
        else
            copy_cells(output, cell, input, cell, 1);
    }
    return output;
}

static Operation *pooling_on(const Operation *model, Tensor *input)
{
    Operation *pooling = operation_copy(model);
    if (model->inputs[0] != input) {
        tensor_unref(pooling->inputs[0]);
        pooling->inputs[0] = tensor_ref(input);
        operation_plan(pooling);
    }
    g_clear_pointer(&pooling->memo, memo_unref); /* the node keeps the result */
    return pooling;
}

/* The node's pooling, if any, is on that input. NULL if it refuses. */
static Tensor *node_run(const Graph *graph, const Node *node, const Tensor *input, Path path)
{
    if (node->kind == STEP_PAD)
        return graph_pad(graph, &node->pad, input, stored_value(input, node->pad.value));
    if (node->kind == STEP_RELU)
        return relu(input, node->threshold);
    g_autoptr(Result) result = operation_run(node->pooling, path);
    return result->status == RESULT_OK ? tensor_ref(result->outputs[0]) : NULL;
}

bool graph_append(Graph *graph, const Node *model)
{
    Tensor *input = graph_input(graph, graph->count);
    g_autoptr(Operation) pooling = model->pooling ? pooling_on(model->pooling, input) : NULL;
    Node node = *model;
    node.pooling = pooling;
    node.output = node_run(graph, &node, input, PATH_REF);
    if (!node.output)
        return false;
    node.pooling = g_steal_pointer(&pooling);
    graph->nodes[graph->count++] = node;
    return true;
}

Tensor *graph_run(const Graph *graph, Path path)
{
    Tensor *tensor = tensor_ref(graph->source);
    for (int i = 0; tensor && i < graph->count; i++) {
        g_autoptr(Tensor) input = tensor;
        Node node = graph->nodes[i];
        g_autoptr(Operation) pooling = node.pooling ? pooling_on(node.pooling, input) : NULL;
        node.pooling = pooling;
        tensor = node_run(graph, &node, input, path);
    }
    return tensor;
}

static bool holds_nan(const Tensor *tensor)
{
    for (int64_t cell = 0; tensor->data && cell < tensor->cells; cell++)
        if (isnan(tensor_get(tensor, cell)))
            return true;
    return false;
}

bool graph_is_open(const Graph *graph)
{
    for (int i = 0; i < graph->count; i++) {
        const Node *node = &graph->nodes[i];
        if (node->pooling ? node->pooling->class == CLASS_OPEN
                          : node->kind == STEP_RELU && holds_nan(node->output))
            return true;
    }
    return false;
}

const char *step_rule(StepKind kind)
{
    static const char *const rules[] = {"GRAPH-PAD", "GRAPH-RELU", "GRAPH-POOL"};
    return rules[kind];
}

Case *graph_case_up_to(const Graph *graph, const Case *test, int position)
{
    const Tensor *source = graph->source;
    Case *part = case_of_step(test, position, graph->source);
    part->before = json_copy(test->before);
    while (case_step_count(part) > position)
        case_remove_step(part, position);
    if (graph->nodes[position].pooling->features & CASE_OUTPUT_QUANTIZATION)
        part->output_quantisation = (Quantisation){true, source->scale, source->zero_point};
    return part;
}

bool operation_set_steps(Operation *copy, const Node *nodes, int count)
{
    g_autoptr(Graph) graph = graph_new(copy->graph->source, copy->graph->channels_last);
    for (int i = 0; i < count; i++)
        if (!graph_append(graph, &nodes[i]))
            return false;
    tensor_unref(copy->inputs[0]);
    copy->inputs[0] = tensor_ref(graph_input(graph, count));
    graph_unref(copy->graph);
    copy->graph = g_steal_pointer(&graph);
    return true;
}

bool operation_change_steps(Operation *copy, StepChange *change, const void *data)
{
    if (!copy->graph)
        return false;
    int count = copy->graph->count;
    Node nodes[CASE_MAX_STEPS];
    g_autoptr(GPtrArray) changed = g_ptr_array_new_with_free_func((GDestroyNotify)operation_free);
    for (int i = 0; i < count; i++) {
        nodes[i] = copy->graph->nodes[i];
        Operation *pooling = nodes[i].pooling ? change(nodes[i].pooling, data) : NULL;
        if (pooling)
            g_ptr_array_add(changed, nodes[i].pooling = pooling);
    }
    return changed->len > 0 && operation_set_steps(copy, nodes, count);
}
