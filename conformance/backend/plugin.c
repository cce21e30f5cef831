#include "backend/plugin.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

#include "backend/guarded.h"
#include "base/error.h"
#include "case/case_text.h"
#include "dialects/registry.h"

static bool check_plugin(const pp_plugin *plugin, GError **error)
{
    if (!plugin)
        return fail(error, "it does not define poolproof_plugin");
    if (plugin->interface_version != PP_PLUGIN_VERSION)
        return fail(error, "its interface_version is %" PRId32 "; this poolproof takes %d",
                    plugin->interface_version, PP_PLUGIN_VERSION);
    if (plugin->layout != PP_LAYOUT_ROW_MAJOR && plugin->layout != PP_LAYOUT_CHANNELS_LAST)
        return fail(error, "its layout is %" PRId32 ", which is not a pp_layout", plugin->layout);
    for (size_t i = 0; i < G_N_ELEMENTS(plugin->reserved); i++)
        if (plugin->reserved[i])
            return fail(error, "its reserved fields are not NULL");
    return plugin->run || fail(error, "its run function is NULL");
}

const pp_plugin *plugin_load(const char *path, Identity *identity, GError **error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        fail(error, "%s", dlerror());
        return NULL;
    }
    const pp_plugin *plugin = dlsym(library, "poolproof_plugin");
    if (!check_plugin(plugin, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    *identity =
        (Identity){.name = plugin->name ? g_strdup(plugin->name) : g_path_get_basename(path),
                   .version = g_strdup(plugin->version),
                   .kernel_only = true,
                   .layout_known = true,
                   .layout = plugin->layout};
    if (!plugin->profile)
        return plugin;
    identity->profile = line_parse(plugin->profile, strlen(plugin->profile), error);
    g_prefix_error(error, "%s: its profile: ", path);
    return identity->profile ? plugin : NULL;
}

static Tensor *collect(const Slot *slot, const pp_plugin_tensor *tensor, const Tensor *model)
{
    Tensor *output = tensor_new_like(model);
    size_t width = slot_cell_bytes(slot);
    for (size_t cell = 0; cell < (size_t)output->cells; cell++)
        memcpy((char *)output->data + cell * width,
               (char *)tensor->data + slot_offset(slot, &tensor->view, cell), width);
    return output;
}

static Answer call_once(const pp_plugin *plugin, const Operation *operation,
                        const Resolved *resolved, GuardedEdge edge, unsigned char fill)
{
    const Slot *end = resolved->slots + resolved->slot_count;
    pp_plugin_call call = resolved_call(resolved);
    for (const Slot *slot = resolved->slots; slot < end; slot++) {
        pp_plugin_tensor *tensor = slot_tensor(slot, &call);
        slot_describe(slot, plugin->layout, tensor);
        tensor->data = guarded_new(slot_name(slot), slot_bytes(slot), edge);
        slot_load(slot, tensor, fill);
        if (!slot->is_output)
            guarded_make_read_only();
    }

    int32_t status = plugin->run(&call);
    g_autofree char *returned = g_strdup_printf("the kernel returned %" PRId32, status);
    g_autoptr(Result) result = status == PP_PLUGIN_DONE ? result_new(operation->id, RESULT_OK, NULL)
                               : status == PP_PLUGIN_UNSUPPORTED
                                   ? result_new(operation->id, RESULT_UNSUPPORTED, NULL)
                                   : result_new(operation->id, RESULT_REJECTED, returned);
    for (const Slot *slot = resolved->slots; status == PP_PLUGIN_DONE && slot < end; slot++)
        if (slot->is_output)
            result_add_output(result, collect(slot, slot_tensor(slot, &call),
                                              operation->outputs[result->output_count]));

    bool wrote = false;
    g_autofree char *stray = guarded_release_all(&wrote);
    if (stray)
        return answer_mishap(wrote ? SYMPTOM_STRAY_WRITE : SYMPTOM_STRAY_READ, "%s", stray);
    return (Answer){.result = g_steal_pointer(&result)};
}

static bool holds_only(const Tensor *tensor, int64_t cell, unsigned char fill)
{
    int width = dtype_info(tensor->dtype)->size;
    const unsigned char *bytes = (const unsigned char *)tensor->data + cell * width;
    for (int byte = 0; byte < width; byte++)
        if (bytes[byte] != fill)
            return false;
    return true;
}

unsigned char *plugin_unjudged_cells(const Operation *operation, int output)
{
    if (!operation->has_unjudged)
        return NULL;
    size_t cells = (size_t)operation->outputs[output]->cells;
    g_autofree Element *elements = operation_elements(operation, output);
    unsigned char *set = NULL;
    for (size_t cell = 0; cell < cells; cell++) {
        if (elements[cell].kind != ELEMENT_UNJUDGED)
            continue;
        if (!set)
            set = g_new0(unsigned char, (cells + 7) / 8);
        cell_set_add(set, cell);
    }
    return set;
}

/* The number of cells if there is none from `cell` on. */
static int64_t next_unwritten(const Tensor *first, const Tensor *second, int64_t cell)
{
    while (cell < first->cells &&
           !(holds_only(first, cell, SLOT_FILL) && holds_only(second, cell, SLOT_OTHER_FILL)))
        cell++;
    return cell;
}

/* NULL if every cell that is judged was written. */
static char *describe_missing_write(const Operation *operation, const Result *first,
                                    const Result *second)
{
    for (int output = 0; output < MIN(first->output_count, second->output_count); output++) {
        const Tensor *tensor = first->outputs[output], *again = second->outputs[output];
        int64_t cell = next_unwritten(tensor, again, 0);
        unsigned char *unjudged =
            cell < tensor->cells ? plugin_unjudged_cells(operation, output) : NULL;
        while (cell < tensor->cells && cell_set_has(unjudged, (size_t)cell))
            cell = next_unwritten(tensor, again, cell + 1);
        g_free(unjudged);
        if (cell == tensor->cells)
            continue;
        g_autofree char *place = cell_text(tensor, cell);
        return g_strdup_printf("left %s%s as it was", output ? "indices" : "output", place);
    }
    return NULL;
}

Answer plugin_answer(const pp_plugin *plugin, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Resolved resolved;
    if (!resolve(operation, &resolved))
        return (Answer){.result = result_new(test->id, RESULT_UNSUPPORTED, "no kernel is called")};
    Answer first = call_once(plugin, operation, &resolved, GUARDED_END, SLOT_FILL);
    if (!first.result || first.result->status != RESULT_OK)
        return first;

    Answer second = call_once(plugin, operation, &resolved, GUARDED_START, SLOT_OTHER_FILL);
    if (!second.result) {
        answer_clear(&first);
        return second;
    }
    g_autofree char *missing = describe_missing_write(operation, first.result, second.result);
    answer_clear(&second);
    if (!missing)
        return first;
    answer_clear(&first);
    return answer_mishap(SYMPTOM_MISSING_WRITE, "%s", missing);
}
