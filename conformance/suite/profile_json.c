/* Reads profiles. An unknown key is refused: a misspelt limit would widen the claim. */
#include <inttypes.h>

#include "base/json_lines.h"
#include "base/text.h"
#include "poolproof/text.h"
#include "suite/suite.h"

#define PROFILE_FORMAT 1

/* The first are in the order of Limit. */
static const char *const keys[] = {
    "max_kernel",
    "max_stride",
    "max_dilation",
    "max_pad",
    "max_size",
    "max_channels",
    "max_batch",
    "max_boxes",
    "max_outputs",
    "dialects",
    "ops",
    "dtypes",
    "spatial_axes",
    "min_opset",
    "max_opset",
    "attributes",
    "format",
    "name",
    "accumulator",
    "flushes_subnormals",
    "validates",
    "shape_inference",
    "finite_only",
    "features",
    "square_kernels",
    "pad_below_kernel",
    "integer_tolerance",
    "integer_rounding",
    "alignment",
    "may_read_past",
    NULL,
};

static bool refuse_key(const char *key, GError **error)
{
    g_autofree char *hint = spelling_hint(key, keys);
    return fail(error, "'%.80s' is not a key of a profile%s%s", key, *hint ? ";" : "", hint);
}

static bool refuse(GError **error, const char *key, json_object *value, const char *demand)
{
    return fail(error, "%s is %.80s; it must be %s", key,
                json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE), demand);
}

static bool read_integer(const char *key, json_object *value, int64_t low, int64_t high,
                         int64_t *integer, GError **error)
{
    if (integer_from_json(value, integer) && *integer >= low && *integer <= high)
        return true;
    g_autofree char *demand =
        high == INT64_MAX ? g_strdup_printf("an integer of at least %" PRId64, low)
                          : g_strdup_printf("an integer from %" PRId64 " to %" PRId64, low, high);
    return refuse(error, key, value, demand);
}

static bool read_flag(const char *key, json_object *value, bool *flag, GError **error)
{
    *flag = json_object_get_boolean(value);
    return json_object_is_type(value, json_type_boolean) ||
           refuse(error, key, value, "true or false");
}

static bool read_names(const char *key, json_object *value, char ***names, GError **error)
{
    size_t count = list_length(value), read = 0;
    *names = g_new0(char *, count + 1);
    for (; read < count; read++) {
        json_object *name = json_object_array_get_idx(value, read);
        if (!json_object_is_type(name, json_type_string))
            break;
        (*names)[read] = g_strdup(json_object_get_string(name));
    }
    return (count > 0 && read == count) || refuse(error, key, value, "a list of one or more names");
}

static bool read_features(const char *key, json_object *value, unsigned *features, GError **error)
{
    if (!json_object_is_type(value, json_type_array))
        return refuse(error, key, value, "a list such as [\"output_quantization\"]");
    for (size_t entry = 0; entry < list_length(value); entry++) {
        const char *name = json_object_get_string(json_object_array_get_idx(value, entry));
        if (!case_feature_named(name)) {
            g_autofree char *hint = spelling_hint(text_or(name, ""), case_feature_names);
            g_autofree char *list = g_strjoinv(", ", (char **)case_feature_names);
            return fail(error, "'%.80s' is not a feature;%s choose from %s", text_or(name, "null"),
                        hint, list);
        }
        *features |= case_feature_named(name);
    }
    return true;
}

static bool read_spatial_axes(const char *key, json_object *value, Limits *limits, GError **error)
{
    limits->spatial_axes = 0;
    for (size_t entry = 0; entry < list_length(value); entry++) {
        int64_t axes;
        if (!read_integer("an entry of spatial_axes", json_object_array_get_idx(value, entry), 1,
                          PP_MAX_SPATIAL_AXES, &axes, error))
            return false;
        limits->spatial_axes |= AXES(axes);
    }
    return limits->spatial_axes || refuse(error, key, value, "a list such as [1,2]");
}

static bool read_accumulator(const char *key, json_object *value, Profile *profile, GError **error)
{
    profile->has_accumulator = json_object_is_type(value, json_type_string) &&
                               dtype_named(json_object_get_string(value), &profile->accumulator) &&
                               DTYPES_FLOATS & DTYPE_BIT(profile->accumulator);
    return profile->has_accumulator ||
           refuse(error, key, value, "\"float16\", \"bfloat16\", \"float32\" or \"float64\"");
}

static bool read_rounding(const char *key, json_object *value, Profile *profile, GError **error)
{
    int32_t policy = 0;
    while (!g_str_equal(pp_pool_axis_name(policy), key))
        policy++;
    g_autoptr(GString) demand = g_string_new("one of ");
    const char *name = NULL;
    for (int32_t choice = 0; (name = pp_pool_choice_name(policy, choice)); choice++) {
        if (json_object_is_type(value, json_type_string) &&
            g_str_equal(name, json_object_get_string(value))) {
            profile->integer_rounding = choice;
            return profile->has_integer_rounding = true;
        }
        g_string_append_printf(demand, "%s\"%s\"", choice ? ", " : "", name);
    }
    return refuse(error, key, value, demand->str);
}

static bool read_alignment(const char *key, json_object *value, int64_t *bytes, GError **error)
{
    return (integer_from_json(value, bytes) && *bytes >= 1 && *bytes <= PROFILE_MOST_BYTES &&
            (*bytes & (*bytes - 1)) == 0) ||
           refuse(error, key, value, "a power of two from 1 to " G_STRINGIFY(PROFILE_MOST_BYTES));
}

static bool is_list_of_integers(json_object *value)
{
    size_t count = 0;
    while (count < list_length(value) &&
           integer_from_json(json_object_array_get_idx(value, count), &(int64_t){0}))
        count++;
    return count > 0 && count == list_length(value);
}

/* A value that no case can have would narrow the claim without a word. A list of integers may be
 * for a rank that the suite seldom draws. */
static bool check_choices(const char *op, const char *name, json_object *choices, GError **error)
{
    if (list_length(choices) == 0)
        return refuse(error, name, choices, "a list of the supported values");
    for (size_t entry = 0; entry < list_length(choices); entry++) {
        json_object *choice = json_object_array_get_idx(choices, entry);
        g_autofree char *objection =
            choice && !is_list_of_integers(choice) ? operator_objection(op, name, choice) : NULL;
        if (objection)
            return fail(error, "among the values listed for %s, %s", op, objection);
    }
    return true;
}

static bool read_attributes(const char *key, json_object *value, Profile *profile, GError **error)
{
    const char *example = "like {\"MaxPool\": {\"ceil_mode\": [0, null]}}";
    if (!json_object_is_type(value, json_type_object))
        return refuse(error, key, value, example);
    json_object_object_foreach (value, op, attributes) {
        if (!suite_check_names(NULL, (const char *const[]){op, NULL}, NULL, error))
            return false;
        if (!json_object_is_type(attributes, json_type_object))
            return refuse(error, key, value, example);
        g_autofree const char **known = operator_attributes(op);
        json_object_object_foreach (attributes, name, choices) {
            if (!check_choices(op, name, choices, error))
                return false;
            if (!g_strv_contains(known, name)) {
                g_autofree char *hint = spelling_hint(name, known);
                g_autofree char *list = g_strjoinv(", ", (char **)known);
                return fail(error, "%s has no attribute '%.80s';%s it takes %s", op, name, hint,
                            *list ? list : "none");
            }
        }
    }
    profile->attributes = value;
    return true;
}

/* The keys that say what is supported. */
static bool read_claim(const char *key, json_object *value, Profile *profile, GError **error)
{
    Limits *limits = &profile->limits;
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        if (g_str_equal(key, keys[limit]))
            return read_integer(key, value, limit == LIMIT_PAD ? 0 : 1, INT64_MAX,
                                &limits->max[limit], error);
    if (g_str_equal(key, "dialects"))
        return read_names(key, value, &profile->dialects, error);
    if (g_str_equal(key, "ops"))
        return read_names(key, value, &profile->ops, error);
    if (g_str_equal(key, "dtypes"))
        return read_names(key, value, &profile->dtypes, error);
    if (g_str_equal(key, "spatial_axes")) {
        profile->lists_axes = true;
        return read_spatial_axes(key, value, limits, error);
    }
    if (g_str_equal(key, "min_opset"))
        return read_integer(key, value, 1, INT_MAX, &limits->min_opset, error);
    if (g_str_equal(key, "max_opset"))
        return read_integer(key, value, 1, INT_MAX, &limits->max_opset, error);
    if (g_str_equal(key, "square_kernels"))
        return read_flag(key, value, &limits->square_kernels, error);
    if (g_str_equal(key, "pad_below_kernel"))
        return read_flag(key, value, &limits->pad_below_kernel, error);
    if (g_str_equal(key, "attributes"))
        return read_attributes(key, value, profile, error);
    return refuse_key(key, error);
}

static bool read_key(const char *key, json_object *value, Profile *profile, GError **error)
{
    if (g_str_equal(key, "format")) {
        int64_t format;
        return (integer_from_json(value, &format) && format == PROFILE_FORMAT) ||
               refuse(error, key, value, "1, the only format that this version reads");
    }
    if (g_str_equal(key, "name")) {
        profile->name = g_strdup(json_object_get_string(value));
        return json_object_is_type(value, json_type_string) ||
               refuse(error, key, value, "a string");
    }
    if (g_str_equal(key, "features"))
        return read_features(key, value, &profile->features, error);
    if (g_str_equal(key, "accumulator"))
        return read_accumulator(key, value, profile, error);
    if (g_str_equal(key, "flushes_subnormals"))
        return read_flag(key, value, &profile->flushes_subnormals, error);
    if (g_str_equal(key, "validates"))
        return read_flag(key, value, &profile->validates, error);
    if (g_str_equal(key, "shape_inference"))
        return read_flag(key, value, &profile->shape_inference, error);
    if (g_str_equal(key, "finite_only"))
        return read_flag(key, value, &profile->limits.finite_only, error);
    if (g_str_equal(key, "alignment"))
        return read_alignment(key, value, &profile->alignment, error);
    if (g_str_equal(key, "may_read_past"))
        return read_integer(key, value, 0, PROFILE_MOST_BYTES, &profile->may_read_past, error);
    if (g_str_equal(key, "integer_tolerance"))
        return read_integer(key, value, 0, MOST_INTEGER_TOLERANCE, &profile->integer_tolerance,
                            error);
    if (g_str_equal(key, "integer_rounding"))
        return read_rounding(key, value, profile, error);
    profile->claims_support = true;
    return read_claim(key, value, profile, error);
}

static bool read_keys(Profile *profile, GError **error)
{
    if (!json_object_is_type(profile->source, json_type_object))
        return refuse(error, "the profile", profile->source, "a JSON object");
    json_object_object_foreach (profile->source, key, value) {
        if (!read_key(key, value, profile, error))
            return false;
    }
    profile->limits.coarse_integers = profile->integer_tolerance > 0;
    if (profile->limits.min_opset > profile->limits.max_opset)
        return fail(error, "min_opset is above max_opset");
    return suite_check_names((const char *const *)profile->dialects,
                             (const char *const *)profile->ops,
                             (const char *const *)profile->dtypes, error);
}

Profile *profile_from_json(json_object *source, GError **error)
{
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){.source = json_object_get(source),
                         .limits = limits_none(),
                         .shape_inference = true,
                         .validates = true};
    if (read_keys(profile, error))
        return profile;
    profile_free(profile);
    return NULL;
}

static bool refuse_count(const LineReader *reader, GError **error)
{
    fail(error, "a profile is one JSON object");
    line_reader_locate(reader, error);
    return false;
}

static bool is_at_end(LineReader *reader, GError **error)
{
    GError *cause = NULL;
    g_autoptr(json_object) more = line_reader_next(reader, &cause);
    if (cause)
        g_propagate_error(error, cause);
    return more ? refuse_count(reader, error) : !cause;
}

Profile *profile_read_file(const char *path, GError **error)
{
    GError *cause = NULL;
    g_autoptr(LineReader) reader = line_reader_open(path, &cause);
    g_autoptr(json_object) source = reader ? line_reader_next(reader, &cause) : NULL;
    if (cause)
        g_propagate_error(error, cause);
    else if (!source)
        refuse_count(reader, error);
    if (!source)
        return NULL;
    Profile *profile = profile_from_json(source, error);
    if (!profile)
        line_reader_locate(reader, error);
    else if (!is_at_end(reader, error))
        profile_free(g_steal_pointer(&profile));
    return profile;
}
