/* Puts a case with blank channels to a plugin. Pages that hold only blanks are never touched, so an
 * input costs address space and little memory. */
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

#include "backend/guarded.h"
#include "backend/plugin.h"
#include "backend/resolve.h"
#include "base/memory.h"
#include "dialects/registry.h"
#include "frontend/blanks.h"

/* An offset that wraps at 32 bits lands up to so many cells before its tensor. */
#define WRAP_CELLS 0x1p31

static Answer decline(const Operation *operation, const char *reason)
{
    return (Answer){.result = result_new(operation->id, RESULT_UNSUPPORTED, reason)};
}

static bool has_address_space(double bytes)
{
    void *probe = bytes < (double)G_MAXSSIZE
                      ? mmap(NULL, (size_t)bytes, PROT_NONE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                      : MAP_FAILED;
    return probe != MAP_FAILED && munmap(probe, (size_t)bytes) == 0;
}

/* Where the case's own cell lies in the kernel's tensor. */
static char *own_cell(const Slot *slot, const pp_plugin_tensor *tensor, size_t cell)
{
    int64_t blank = slot->rank > 1 ? tensor->view.shape.size[1] - slot->size[1] : 0;
    return (char *)tensor->data + slot_offset(slot, &tensor->view, cell) +
           (size_t)(blank * tensor->view.stride[1]) * slot_cell_bytes(slot);
}

static void place(const Plugin *plugin, const Slot *slot, const Slot *wide, pp_plugin_call *call)
{
    pp_plugin_tensor *tensor = slot_tensor(slot, call);
    size_t width = slot_cell_bytes(slot);
    slot_describe(wide, plugin->entry->layout, tensor);
    tensor->data = guarded_new(slot->place, slot_name(slot), slot_bytes(wide),
                               (Guarding){GUARDED_START, MAX(plugin->alignment, width),
                                          .slack = slot->is_output ? 0 : plugin->may_read_past,
                                          .guard = (size_t)(WRAP_CELLS * (double)width)});
    for (size_t cell = 0, cells = slot_cells(slot); cell < cells; cell++) {
        if (slot->values)
            memcpy(own_cell(slot, tensor, cell), (const char *)slot->values + cell * width, width);
        else
            memset(own_cell(slot, tensor, cell), SLOT_FILL, width);
    }
    if (!slot->is_output)
        guarded_make_read_only();
}

static Result *run_kernel(const Plugin *plugin, const Operation *operation, const Slot *output,
                          pp_plugin_call *call)
{
    int32_t size = plugin->entry->scratch_size ? plugin->entry->scratch_size(call) : 0;
    if (size < 0)
        return result_new(operation->id, RESULT_UNSUPPORTED, "its scratch passes an int32_t");
    call->scratch_size = size;
    if (size > 0)
        call->scratch =
            guarded_new(SLOT_PLACES, "scratch", (size_t)size,
                        (Guarding){GUARDED_START, MAX(plugin->alignment, CALL_SCRATCH_ALIGNMENT),
                                   .poison = CALL_POISON});
    int32_t status = plugin->entry->run(call);
    if (status != PP_PLUGIN_DONE) {
        g_autofree char *reason = g_strdup_printf("the kernel returned %" PRId32, status);
        return result_new(operation->id, RESULT_UNSUPPORTED, reason);
    }
    Result *result = result_new(operation->id, RESULT_OK, NULL);
    Tensor *values = tensor_new_like(operation->outputs[0]);
    size_t width = slot_cell_bytes(output);
    for (size_t cell = 0; cell < (size_t)values->cells; cell++)
        memcpy((char *)values->data + cell * width, own_cell(output, &call->output, cell), width);
    result_add_output(result, values);
    return result;
}

Answer plugin_answer_with_blanks(const Plugin *plugin, const Case *test, const Operation *operation)
{
    Resolved resolved;
    if (!resolve(operation, &resolved))
        return decline(operation, "no kernel is called");
    int64_t own = operation_outline(operation).image.size[1];
    int64_t blank = MIN(test->blanks.inputs[0], test->blanks.outputs[0]);
    Slot wide[SLOT_PLACES];
    double span = 0;
    for (int i = 0; i < resolved.slot_count; i++) {
        wide[i] = resolved.slots[i];
        wide[i].strides = NULL;
        int64_t channels = wide[i].size[1] / own * (own + blank);
        if (wide[i].place <= SLOT_INDICES && channels > INT32_MAX)
            return decline(operation, "a size passes an int32_t");
        if (wide[i].place <= SLOT_INDICES)
            wide[i].size[1] = (int32_t)channels;
        span += ((double)slot_cells(&wide[i]) + 2 * WRAP_CELLS) * (double)slot_cell_bytes(&wide[i]);
    }
    g_autofree char *shortage = memory_shortage(blanks_bytes(test, operation));
    if (shortage || !has_address_space(span))
        return decline(operation, shortage ? shortage : "the host lacks the address space");

    pp_plugin_call call = {0};
    call_begin(&call, resolved.kind, &resolved.parameters);
    for (int i = 0; i < resolved.slot_count; i++)
        place(plugin, &resolved.slots[i], &wide[i], &call);
    g_autoptr(Result) result = run_kernel(plugin, operation, &resolved.slots[SLOT_OUTPUT], &call);
    Stray stray = guarded_release_all();
    if (stray.description)
        return (Answer){.mishap = stray.wrote ? SYMPTOM_STRAY_WRITE : SYMPTOM_STRAY_READ,
                        .detail = stray.description};
    return (Answer){.result = g_steal_pointer(&result)};
}
