#include "case/case_features.h"

#include "base/json.h"
#include "case/unknown.h"

const char *const case_feature_names[] = {"output_quantization", "before", "instance", "strides",
                                          "unknown_sizes",       "blanks", NULL};

unsigned case_features(const Case *test)
{
    unsigned features = (test->output_quantisation.given ? CASE_OUTPUT_QUANTIZATION : 0) |
                        (test->before ? CASE_BEFORE : 0) | (test->instance ? CASE_INSTANCE : 0) |
                        (test->blanks.given ? CASE_BLANKS : 0);
    for (int i = 0; i < test->input_count; i++) {
        const Tensor *input = test->inputs[i];
        if (input && input->placement.given)
            features |= CASE_STRIDES;
        if (input && unknown_axes(&input->shape))
            features |= CASE_UNKNOWN_SIZES;
    }
    return features;
}

unsigned case_feature_named(const char *name)
{
    for (unsigned bit = 0; name && case_feature_names[bit]; bit++)
        if (g_str_equal(name, case_feature_names[bit]))
            return 1U << bit;
    return 0;
}

json_object *case_features_to_json(unsigned features)
{
    json_object *list = json_object_new_array();
    for (unsigned bit = 0; case_feature_names[bit]; bit++)
        if (features >> bit & 1)
            json_object_array_add(list, json_object_new_string(case_feature_names[bit]));
    return list;
}

char *case_features_advice(unsigned unlisted)
{
    g_autoptr(json_object) list = case_features_to_json(unlisted);
    return g_strdup_printf("neither a profile nor the backend's hello has \"features\":%s",
                           line_text(list));
}
