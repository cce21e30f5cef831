#include "operation/path.h"

#include <string.h>

#include "base/error.h"
#include "poolproof/fast.h"

static bool set_isa(Path *path, const char *value, GError **error)
{
    g_autoptr(GString) present = g_string_new(NULL);
    for (int32_t isa = PP_PATH_PORTABLE; pp_path_name(isa); isa++) {
        if (!pp_fast_has_path(isa))
            continue;
        if (strcmp(value, pp_path_name(isa)) == 0) {
            path->isa = isa;
            return true;
        }
        g_string_append_printf(present, " %s", pp_path_name(isa));
    }
    return fail(error, "isa is '%s'; this processor has:%s", value, present->str);
}

static bool set_layout(Path *path, const char *value, GError **error)
{
    static const char *const names[] = {"nchw", "nhwc", "nchw8c", "nchw16c"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strcmp(value, names[i]) == 0) {
            path->layout = (FastLayout)(FAST_LAYOUT_NCHW + i);
            return true;
        }
    }
    return fail(error, "layout is '%s'; it must be nchw, nhwc, nchw8c or nchw16c", value);
}

static bool set_threads(Path *path, const char *value, GError **error)
{
    gint64 threads = 0;
    if (!g_ascii_string_to_signed(value, 10, 1, PP_MAX_THREADS, &threads, NULL))
        return fail(error, "threads is '%s'; it must be from 1 to %d", value, PP_MAX_THREADS);
    path->threads = (int32_t)threads;
    return true;
}

static bool set_exact(Path *path, const char *value, GError **error)
{
    path->exact = strcmp(value, "1") == 0;
    return path->exact || strcmp(value, "0") == 0 ||
           fail(error, "exact is '%s'; it must be 0 or 1", value);
}

bool path_set_option(Path *path, const char *option, GError **error)
{
    static const struct {
        const char *prefix;
        bool (*set)(Path *path, const char *value, GError **error);
    } keys[] = {
        {"isa=", set_isa},
        {"layout=", set_layout},
        {"threads=", set_threads},
        {"exact=", set_exact},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_str_has_prefix(option, keys[i].prefix))
            return keys[i].set(path, option + strlen(keys[i].prefix), error);
    return fail(error,
                "the fast backend has no option '%s'; it takes isa=, layout=, threads= and "
                "exact=",
                option);
}
