/* The parameters of a dldt layer: lines of KEY=VALUE, and "shape=1,3,8,8" for the input. */
#include "poolproof/dldt.h"

#include "poolproof/text.h"
#include "tests/fuzz/target.h"

enum {
    MOST_PARAMETERS = 32
};

/* Each string gets a block of its exact length, so that a read past it shows. */
static pp_string own_copy(GPtrArray *blocks, const char *start, const char *end)
{
    char *bytes = g_memdup2(start, end - start);
    g_ptr_array_add(blocks, bytes);
    return (pp_string){bytes, end - start};
}

static pp_shape shape_in(const char *text)
{
    pp_shape shape = {0};
    const char *at = strstr(text, "shape=");
    for (char *end = at ? strchr(at, '=') : ""; (*end == '=' || *end == ',');) {
        int64_t size = g_ascii_strtoll(end + 1, &end, 10);
        if (shape.rank++ < PP_MAX_RANK)
            shape.size[shape.rank - 1] = size;
    }
    return shape;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_string_append_c(text, '\n');
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    pp_dldt_parameter parameters[MOST_PARAMETERS];
    int count = 0;
    const char *stop = text->str + text->len;
    for (const char *line = text->str, *end; line < stop && count < MOST_PARAMETERS;
         line = end + 1) {
        end = memchr(line, '\n', stop - line);
        const char *equals = memchr(line, '=', end - line);
        if (equals)
            parameters[count++] = (pp_dldt_parameter){own_copy(blocks, line, equals),
                                                      own_copy(blocks, equals + 1, end)};
    }

    pp_shape input = shape_in(text->str);
    pp_dldt_layer layer;
    pp_status status = pp_dldt_pool_shape(parameters, count, &input, &layer);
    char message[256];
    pp_status_message(status, message, sizeof message);
    g_assert_true(*message);
    if (status.rule != PP_OK)
        return 0;
    const pp_shape *output = &layer.geometry.output;
    g_assert_cmpint(output->rank, ==, input.rank);
    for (int axis = 0; axis < input.rank; axis++)
        g_assert_true(axis < 2 ? output->size[axis] == input.size[axis] : output->size[axis] >= 0);
    return 0;
}
