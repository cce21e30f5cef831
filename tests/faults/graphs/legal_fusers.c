/* Correct optimisers, each of which computes a graph in some other way than step by step. */
#include <math.h>

#include "operation/graph.h"
#include "tests/faults/catalogue.h"

/* Gives the operator's outputs on another input, which this takes over. */
static void finish_on(const Operation *operation, Tensor *input, Result *result)
{
    g_autoptr(Operation) last = operation_copy(operation);
    g_clear_pointer(&last->graph, graph_unref);
    tensor_unref(last->inputs[0]);
    last->inputs[0] = input;
    operation_plan(last);
    g_autoptr(Result) own = operation_run(last, PATH_REF);
    for (int i = 0; i < own->output_count; i++)
        tensor_convert(result->outputs[i], own->outputs[i]);
}

/* What a node makes of an input. The caller releases it. */
typedef Tensor *RunNode(const Graph *graph, const Node *node, Tensor *input);

static Tensor *as_defined(const Graph *graph, const Node *node, Tensor *input)
{
    g_autoptr(Graph) alone = graph_new(input, graph->channels_last);
    graph_append(alone, node);
    return tensor_ref(graph_input(alone, 1));
}

static void run_steps(const Operation *operation, Dtype dtype, RunNode *run, Result *result)
{
    const Graph *graph = operation->graph;
    Tensor *tensor = dtype == graph->source->dtype ? tensor_ref(graph->source)
                                                   : tensor_converted(graph->source, dtype);
    for (int i = 0; i < graph->count; i++) {
        g_autoptr(Tensor) input = tensor;
        tensor = run(graph, &graph->nodes[i], input);
    }
    finish_on(operation, tensor, result);
}

static void fuse_in_float32(const Operation *operation, Result *result)
{
    run_steps(operation, DTYPE_FLOAT32, as_defined, result);
}

static void fuse_in_float64(const Operation *operation, Result *result)
{
    run_steps(operation, DTYPE_FLOAT64, as_defined, result);
}

static Tensor *relu_by_comparison(const Graph *graph, const Node *node, Tensor *input)
{
    Tensor *output = as_defined(graph, node, input);
    for (int64_t cell = 0; node->kind == STEP_RELU && cell < output->cells; cell++)
        if (!(tensor_get(output, cell) > 0))
            tensor_set(output, cell, -0.0);
    return output;
}

static void clip_by_comparison(const Operation *operation, Result *result)
{
    run_steps(operation, operation->inputs[0]->dtype, relu_by_comparison, result);
}

static void sum_backwards_in_float32(Window *window)
{
    float sum = 0;
    for (int64_t tap = window->count; tap-- > 0;)
        sum += (float)window->taps[tap].value;
    window->value = sum * (1 / (float)window->divisor);
}

static Tensor *by_last_reading(const Graph *graph, const Node *node, Tensor *input)
{
    if (!node->pooling)
        return as_defined(graph, node, input);
    g_autoptr(Operation) step =
        operation_reading(node->pooling, operation_reading_count(node->pooling) - 1);
    tensor_unref(step->inputs[0]);
    step->inputs[0] = tensor_ref(input);
    operation_plan(step);
    g_autoptr(Result) result = operation_run(step, PATH_REF);
    if (pooling_of(step)->kind == POOLING_AVERAGE && input->dtype != DTYPE_FLOAT64)
        redo_windows(step, result, sum_backwards_in_float32);
    return tensor_ref(result->outputs[0]);
}

static void run_steps_otherwise(const Operation *operation, Result *result)
{
    run_steps(operation, operation->inputs[0]->dtype, by_last_reading, result);
}

/* Half a step goes the other way than in the reference, as TOL-REQUANT lets it. */
static Tensor *halves_toward_zero(const Graph *graph, const Node *node, Tensor *input)
{
    g_autoptr(Graph) alone = graph_new(input, graph->channels_last);
    graph_append(alone, node);
    Tensor *output = tensor_copy(graph_input(alone, 1));
    const Operation *step = alone->nodes[0].pooling;
    g_autofree Element *elements = step && output->cells ? operation_elements(step, 0) : NULL;
    for (int64_t cell = 0; elements && cell < output->cells; cell++) {
        long double value = elements[cell].value;
        if (elements[cell].kind == ELEMENT_RANGE && fabsl(value - truncl(value)) == 0.5L)
            tensor_set(output, cell, (double)truncl(value));
    }
    return output;
}

static void round_steps_otherwise(const Operation *operation, Result *result)
{
    run_steps(operation, operation->inputs[0]->dtype, halves_toward_zero, result);
}

static void clip_after_maximum(const Operation *operation, Result *result)
{
    const Graph *graph = operation->graph;
    finish_on(operation, tensor_ref(graph_input(graph, graph->count - 1)), result);
    Tensor *y = result->outputs[0];
    for (int64_t cell = 0; cell < y->cells; cell++)
        tensor_set(y, cell, fmax(tensor_get(y, cell), stored_value(y, 0)));
}

static bool is_of_averages(const Operation *operation)
{
    const Operation *step = operation->graph->nodes[operation->graph->count - 1].pooling;
    return pooling_of(step)->kind == POOLING_AVERAGE && !step->has_unjudged &&
           !operation->has_unjudged;
}

/* One float32 sum over the first average's input, with a weight for each tap. */
static void merge_averages(const Operation *operation, Result *result)
{
    const Operation *step = operation->graph->nodes[operation->graph->count - 1].pooling;
    g_autofree Element *inner = operation_elements(step, 0);
    g_autofree Element *outer = operation_elements(operation, 0);
    for (int64_t cell = 0; cell < result->outputs[0]->cells; cell++) {
        g_autoptr(GArray) means = operation_taps(operation, cell);
        float sum = 0;
        for (guint i = 0; i < means->len; i++) {
            int64_t mean = g_array_index(means, Tap, i).cell;
            g_autoptr(GArray) taps = operation_taps(step, mean);
            for (guint j = 0; j < taps->len; j++)
                sum += (float)tensor_get(step->inputs[0], g_array_index(taps, Tap, j).cell) *
                       (float)(1 / (inner[mean].divisor * outer[cell].divisor));
        }
        tensor_set(result->outputs[0], cell, sum);
    }
}

#define HAS_STEPS .from[TRAIT_STEPS] = 1
/* Those whose maximum does not start at a number of the type. */
#define WIDENED "onnx/MaxPool onnx/Global* onnx/AveragePool onnx/LpPool pytorch/*_pool?d tosa/*"

const Specimen legal_fusers[] = {
    {"fuses-in-float32", "keeps a 16-bit or 8-bit float's steps in float32", .scope = WIDENED,
     .dtypes = FLOAT16 | BFLOAT16 | DTYPES_FLOAT8, HAS_STEPS, .rewrite = fuse_in_float32},
    {"fuses-in-float64", "keeps every step in float64", .scope = WIDENED, .dtypes = DTYPES_FLOATS,
     HAS_STEPS, .rewrite = fuse_in_float64},
    {"relu-by-comparison", "gives -0 from a Relu for all that is not above 0, NaN too",
     .scope = "*", .dtypes = DTYPES_FLOATS, .from[TRAIT_RELU_STEP] = 1,
     .rewrite = clip_by_comparison},
    {"steps-by-other-conventions", "takes each step's last conventions, and sums it backwards",
     .scope = "onnx/* pytorch/* openvino/* tflite/* tosa/* caffe/*", .dtypes = DTYPES_FLOATS,
     .from[TRAIT_POOLING_STEP] = 1, .rewrite = run_steps_otherwise},
    {"steps-round-halves-inward", "rounds a quantised step's halves toward a stored 0",
     .scope = "*", .dtypes = DTYPES_BYTES, .from[TRAIT_POOLING_STEP] = 1,
     .rewrite = round_steps_otherwise},
    {"relu-after-maximum", "applies a Relu after a maximum instead of before it",
     .scope = "onnx/MaxPool onnx/GlobalMaxPool", .from[TRAIT_AFTER_RELU] = 1,
     .rewrite = clip_after_maximum},
    {"averages-merged-exactly", "computes two averages as one weighted sum",
     .scope = "onnx/*AveragePool", .dtypes = DTYPES_FLOATS & ~FLOAT64,
     .from[TRAIT_AFTER_POOLING] = 1, .when = is_of_averages, .rewrite = merge_averages},
    {0},
};
