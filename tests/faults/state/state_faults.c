/* Faults that need an earlier call: caches whose keys lack something, and loaded models that keep
 * what they should work out again. */
#include "base/json.h"
#include "case/case_json.h"
#include "case/placement.h"
#include "dialects/registry.h"
#include "generate/steering.h"
#include "tests/faults/catalogue.h"
#include "tests/faults/state/stateful.h"

static Answer right_answer(const Operation *operation)
{
    return (Answer){.result = operation_run(operation, PATH_REF)};
}

/* A fault is not caught by tripping over the reference's own checks. */
static Answer answer_as_if(const Case *misread, const Operation *operation)
{
    g_autoptr(Result) result = case_evaluate(misread, PATH_REF);
    return result->status == RESULT_OK ? (Answer){.result = g_steal_pointer(&result)}
                                       : right_answer(operation);
}

/* All that a plan depends on, less the attribute `lacks`. The caller frees it. */
static char *key_of(const Case *test, const char *lacks)
{
    g_autoptr(Case) plan = case_copy(test);
    g_clear_pointer(&plan->id, g_free);
    g_clear_pointer(&plan->instance, g_free);
    if (lacks)
        case_give(plan, lacks, NULL);
    for (int i = 0; i < plan->input_count; i++) {
        g_autoptr(Tensor) input = plan->inputs[i];
        plan->inputs[i] = input ? tensor_new_shape_only(input->dtype, &input->shape) : NULL;
        if (input)
            tensor_copy_quantisation(plan->inputs[i], input);
    }
    g_autoptr(json_object) object = case_to_json(plan, ENCODING_BYTES);
    return g_strdup(line_text(object));
}

static bool have_one_key(const Case *a, const Case *b, const char *lacks)
{
    g_autofree char *first = key_of(a, lacks), *second = b ? key_of(b, lacks) : NULL;
    return g_strcmp0(first, second) == 0;
}

/* The first case that had this one's key. Takes over the key. */
static const Case *cached(Process *process, char *key, const Case *test)
{
    const Case *earlier = g_hash_table_lookup(process->cache, key);
    if (earlier)
        g_free(key);
    else
        g_hash_table_insert(process->cache, key, case_copy(test));
    return earlier ? earlier : test;
}

static Answer use_cached_plan(Process *process, const Case *test, const Operation *operation)
{
    const char *lacks = process->backend->lacks;
    const Case *earlier = cached(process, key_of(test, lacks), test);
    g_autoptr(Case) misread = case_copy(test);
    if (lacks)
        case_give(misread, lacks, json_object_object_get(earlier->attributes, lacks));
    return answer_as_if(misread, operation);
}

/* A cache of one plan. */
static Answer use_last_plan(Process *process, const Case *test, const Operation *operation)
{
    if (!have_one_key(test, process->last, process->backend->lacks))
        g_hash_table_remove_all(process->cache);
    return use_cached_plan(process, test, operation);
}

static Answer use_cached_zero_point(Process *process, const Case *test, const Operation *operation)
{
    g_autoptr(Case) misread = case_copy(test);
    misread->output_quantisation.zero_point = 0;
    misread->output_quantisation =
        cached(process, key_of(misread, NULL), test)->output_quantisation;
    return answer_as_if(misread, operation);
}

static Answer use_kernel_without_indices(Process *process, const Case *test,
                                         const Operation *operation)
{
    g_autoptr(Case) plain = case_copy(test);
    plain->output_count = 1;
    Answer answer = right_answer(operation);
    if (cached(process, key_of(plain, NULL), test)->output_count < test->output_count) {
        g_autoptr(Tensor) indices = answer.result->outputs[1];
        answer.result->outputs[1] = tensor_new_like(indices);
    }
    return answer;
}

static Answer use_cached_steps(Process *process, const Case *test, const Operation *operation)
{
    g_autoptr(Case) misread = case_copy(test);
    g_clear_pointer(&misread->before, json_object_put);
    misread->before = json_copy(cached(process, key_of(misread, NULL), test)->before);
    return answer_as_if(misread, operation);
}

static Answer use_cached_strides(Process *process, const Case *test, const Operation *operation)
{
    Placement stale = placement_of(cached(process, key_of(test, NULL), test)->inputs[0]);
    g_autoptr(Case) misread = case_copy(test);
    tensor_unref(misread->inputs[0]);
    misread->inputs[0] = placement_reread(test->inputs[0], &stale, 0);
    misread->inputs[0]->placement.given = false;
    return answer_as_if(misread, operation);
}

static Answer run_steps_only_once(Process *process, const Case *test, const Operation *operation)
{
    g_autoptr(Case) misread = case_copy(test);
    if (process->first)
        g_clear_pointer(&misread->before, json_object_put);
    return answer_as_if(misread, operation);
}

static Answer repeat_last_result(Process *process, const Case *test, const Operation *operation)
{
    return have_one_key(test, process->last, NULL)
               ? (Answer){.result = result_copy(process->last_result)}
               : right_answer(operation);
}

static Answer keep_first_boxes(Process *process, const Case *test, const Operation *operation)
{
    if (!have_one_key(test, process->first, NULL))
        return right_answer(operation);
    g_autoptr(Case) misread = case_copy(test);
    tensor_unref(misread->inputs[1]);
    misread->inputs[1] = tensor_ref(process->first->inputs[1]);
    return answer_as_if(misread, operation);
}

static Answer keep_first_output_size(Process *process, G_GNUC_UNUSED const Case *test,
                                     const Operation *operation)
{
    Answer answer = right_answer(operation);
    if (!process->first)
        return answer;
    g_autoptr(Operation) first = operation_from_case(process->first);
    g_autoptr(Tensor) right = answer.result->outputs[0];
    Tensor *output = answer.result->outputs[0] = tensor_new_like(first->outputs[0]);
    memcpy(output->data, right->data, MIN(tensor_byte_count(output), tensor_byte_count(right)));
    return answer;
}

static Answer keep_first_pads(Process *process, G_GNUC_UNUSED const Case *test,
                              const Operation *operation)
{
    if (!process->first)
        return right_answer(operation);
    g_autoptr(Operation) first = operation_from_case(process->first);
    g_autoptr(Operation) stale = operation_copy(operation);
    Outline then = operation_outline(first), now = operation_outline(operation);
    pp_pool *pool = pool_of(stale);
    pool->padding = PP_PADDING_EXPLICIT;
    for (int axis = 0; axis < axes_of(operation); axis++) {
        pool->axis[axis].pad_begin = then.pad_begin[axis];
        pool->axis[axis].pad_end =
            MAX(now.pad_begin[axis] + now.pad_end[axis] - then.pad_begin[axis], 0);
    }
    operation_plan(stale);
    bool fits = stale->status == RESULT_OK &&
                shape_equal(&stale->outputs[0]->shape, &operation->outputs[0]->shape);
    return right_answer(fits ? stale : operation);
}

static Answer overrun_first_buffer(Process *process, const Case *test, const Operation *operation)
{
    if (process->first && test->inputs[0]->cells > process->first->inputs[0]->cells)
        return (Answer){.mishap = SYMPTOM_CRASH};
    return right_answer(operation);
}

/* The reciprocal of the plane's size is worked out again only when the tensor grows. */
static Answer keep_larger_divisor(Process *process, const Case *test, const Operation *operation)
{
    Answer answer = right_answer(operation);
    if (!process->first || process->last->inputs[0]->cells <= test->inputs[0]->cells)
        return answer;
    g_autoptr(Tensor) right = answer.result->outputs[0];
    Tensor *output = answer.result->outputs[0] = tensor_new_like(right);
    double then =
        (double)process->last->inputs[0]->cells / (double)process->last_result->outputs[0]->cells;
    double now = (double)test->inputs[0]->cells / (double)right->cells;
    for (int64_t cell = 0; cell < right->cells; cell++)
        tensor_set(output, cell, tensor_get(right, cell) * now / then);
    return answer;
}

static Answer add_to_last_result(Process *process, const Case *test, const Operation *operation)
{
    Answer answer = right_answer(operation);
    if (!process->first || !have_one_key(test, process->last, NULL))
        return answer;
    g_autoptr(Tensor) right = answer.result->outputs[0];
    Tensor *output = answer.result->outputs[0] = tensor_new_like(right);
    for (int64_t cell = 0; cell < right->cells; cell++)
        tensor_set(output, cell,
                   tensor_get(right, cell) + tensor_get(process->last_result->outputs[0], cell));
    return answer;
}

static Answer return_early_without_boxes(Process *process, G_GNUC_UNUSED const Case *test,
                                         const Operation *operation)
{
    return process->first && !operation_has_values(operation)
               ? (Answer){.result = result_copy(process->last_result)}
               : right_answer(operation);
}

static Answer run_out_of_handles(Process *process, G_GNUC_UNUSED const Case *test,
                                 const Operation *operation)
{
    return process->calls > 100 ? (Answer){.mishap = SYMPTOM_CRASH} : right_answer(operation);
}

const Stateful state_faults[] = {
    {{"cache-lacks-divisor", "caches kernels under a key that lacks divisor_override", "PyTorch",
      .scope = "pytorch/avg_pool2d"},
     .answer = use_cached_plan,
     .lacks = "divisor_override"},
    {{"cache-lacks-counted-padding", "caches bfloat16 kernels without count_include_pad",
      .scope = "pytorch/avg_pool3d", .dtypes = BFLOAT16},
     .answer = use_cached_plan,
     .lacks = "count_include_pad"},
    {{"cache-lacks-sampling-ratio", "caches sample positions without sampling_ratio",
      .scope = "torchvision/roi_align"},
     .answer = use_cached_plan,
     .lacks = "sampling_ratio"},
    {{"cache-lacks-column-pads", "caches offsets without the pads", .scope = "onnx/Col2Im"},
     .answer = use_cached_plan,
     .lacks = "pads"},
    {{"last-plan-lacks-ceil-mode", "keeps its last plan if only ceil_mode changes",
      .scope = "onnx/LpPool"},
     .answer = use_last_plan,
     .lacks = "ceil_mode"},
    {{"last-plan-lacks-activation", "keeps its last int8 plan if only the activation changes",
      .scope = "tflite/MAX_POOL_2D", .dtypes = INT8},
     .answer = use_last_plan,
     .lacks = "fused_activation_function"},
    {{"cache-lacks-zero-point", "caches kernels without the output's zero point",
      .scope = "onnxruntime/QLinearAveragePool"},
     .answer = use_cached_zero_point},
    {{"cache-lacks-indices", "takes a cached kernel that writes no indices",
      .scope = "pytorch/adaptive_max_pool2d"},
     .answer = use_kernel_without_indices},
    {{"cache-lacks-steps", "caches fused kernels without their steps",
      .scope = "tflite/L2_POOL_2D"},
     .answer = use_cached_steps},
    {{"cache-lacks-strides", "caches offsets without the input's strides",
      .scope = "pytorch/lp_pool2d"},
     .answer = use_cached_strides},
    {{"steps-run-once", "leaves out a loaded graph's steps from its second run on",
      .scope = "tosa/AVG_POOL2D"},
     .answer = run_steps_only_once},
    {{"result-cached", "gives its last result again if only the data changes",
      .scope = "openvino/AvgPool"},
     .answer = repeat_last_result},
    {{"keeps-first-boxes", "takes a loaded model's first boxes for constants",
      .scope = "onnx/MaxRoiPool"},
     .answer = keep_first_boxes},
    {{"keeps-first-output-size", "keeps a loaded node's first output size", "Tengine",
      .scope = "caffe/Pooling"},
     .answer = keep_first_output_size},
    {{"keeps-first-pads", "keeps the SAME pads of a loaded model's first shape",
      .scope = "tflite/AVERAGE_POOL_2D"},
     .answer = keep_first_pads},
    {{"buffer-never-grows", "overruns the buffer of a loaded model's first float16 shape",
      .scope = "tosa/MAX_POOL2D", .dtypes = FLOAT16},
     .answer = overrun_first_buffer},
    {{"keeps-larger-divisor", "keeps its divisor when a loaded model's plane shrinks",
      .scope = "onnx/GlobalAveragePool", .dtypes = DTYPES_FLOATS},
     .answer = keep_larger_divisor},
    {{"gradient-adds-to-last", "clears a gradient's buffer only when it allocates it",
      .scope = "pytorch/avg_pool2d_backward"},
     .answer = add_to_last_result},
    {{"no-boxes-keeps-output", "leaves a loaded model's last output in place if there is no box",
      "Paddle", .scope = "onnx/RoiAlign"},
     .answer = return_early_without_boxes,
     .meets_empty = true},
    {{"handles-run-out", "leaks a handle at each call, and crashes after a hundred",
      .scope = "onnx/GlobalLpPool"},
     .answer = run_out_of_handles},
    {.one_in = 0},
};

static Answer sum_in_another_order_each_time(Process *process, const Case *test,
                                             G_GNUC_UNUSED const Operation *operation)
{
    const char *order = RANDOM_OF(&process->luck, const char *, "sums-backwards", "sums-pairwise");
    return specimen_answer((void *)specimen_named(order), test);
}

const Stateful legal_with_state[] = {
    {{"cache-with-whole-key", "caches plans under all that they depend on",
      .scope = "tflite/*_POOL_2D"},
     .answer = use_cached_plan},
    {{"order-varies", "adds in whatever order its threads finish", .scope = "pytorch/avg_pool2d"},
     .answer = sum_in_another_order_each_time},
    {.one_in = 0},
};
