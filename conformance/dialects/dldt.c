/* The Inference Engine's (dldt 2019 R1) Pooling layer: shapes from string parameters. */
#include "poolproof/dldt.h"

#include <string.h>

#include "dialects/registry.h"
#include "operation/pooling/pooling.h"

static int read_parameters(Attributes *attributes, pp_dldt_parameter parameters[ATTRIBUTES_MAX])
{
    int count = 0;
    const char *key;
    for (int32_t number = 0; (key = pp_dldt_key_name(number)); number++) {
        const char *value = attribute_string(attributes, key, NULL);
        if (value)
            parameters[count++] = (pp_dldt_parameter){
                {key, (int64_t)strlen(key)},
                {value, json_object_get_string_len(attribute_json(attributes, key))}};
    }
    return count;
}

/* Whether the Engine itself throws. Elsewhere that we refuse, it wraps, divides by zero or answers
 * for a layer that has no kernel. */
static bool engine_throws(pp_status status, const char *auto_pad)
{
    bool same = strcmp(auto_pad, "same_upper") == 0 || strcmp(auto_pad, "same_lower") == 0;
    if (status.rule == PP_RULE_DLDT_SHORT_LIST && same)
        return strcmp(pp_dldt_key_name(status.axis), "kernel") != 0;
    return status.rule >= PP_RULE_DLDT_MISSING;
}

static void refuse(Operation *operation, Attributes *attributes, pp_status status)
{
    if (operation_refused(operation))
        return;
    operation_check(operation, status);
    if (operation->class == CLASS_INVALID &&
        !engine_throws(status, attribute_string(attributes, "auto_pad", "")))
        operation->class = CLASS_UNDEFINED;
}

static void read_pooling(Operation *operation, Attributes *attributes)
{
    pp_dldt_parameter parameters[ATTRIBUTES_MAX];
    int count = read_parameters(attributes, parameters);
    pp_dldt_layer layer;
    pp_status status = pp_dldt_pool_shape(parameters, count, &operation->inputs[0]->shape, &layer);
    if (status.rule != PP_OK) {
        refuse(operation, attributes, status);
        return;
    }
    if (!operation->shape_only)
        operation_refuse(operation, CLASS_UNSUPPORTED,
                         "dldt-2019r1 infers shapes only; give the input no data or bytes");
    PoolingKind kind = layer.method == PP_DLDT_MAX ? POOLING_MAX : POOLING_AVERAGE;
    pooling_begin(operation, kind, PP_POOL_DLDT_2019R1)->pool = layer.pool;
}

static void classify(Operation *operation, const Case *test)
{
    pooling_cite(operation, test);
    operation_cite(operation, "DLDT-FORMS");
    if (pooling_of(operation)->pool.padding != PP_PADDING_EXPLICIT) {
        operation_cite(operation, "DLDT-AUTO-PAD");
        return;
    }
    operation_cite(operation, "DLDT-SIZE");
    operation_cite(operation, "DLDT-ROUNDING");
}

/* The Engine allows a second input, and reads nothing of it. */
const Operator dldt_operators[] = {
    {"dldt-2019r1", "Pooling", read_pooling,
     DTYPES_FLOAT32 | DTYPE_BIT(DTYPE_FLOAT16) | DTYPES_BYTES, .required_inputs = 1,
     .optional_inputs = 1, .unsupported_dtypes = DTYPES_ALL, .classify = classify,
     .refusal_requirement = "DLDT-REFUSE"},
    {0},
};
