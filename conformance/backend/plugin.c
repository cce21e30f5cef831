#include "backend/plugin.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

#include "backend/guarded.h"
#include "backend/resolve.h"
#include "base/error.h"
#include "base/text.h"
#include "case/case_text.h"
#include "case/profile.h"
#include "dialects/registry.h"

enum {
    /* A read that ends further past an input is no vector's tail, so its length is not measured. */
    JUST_PAST = 256,
};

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

bool plugin_load(Plugin *loaded, const char *path, Identity *identity, GError **error)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return fail(error, "%s", dlerror());
    const pp_plugin *plugin = dlsym(library, "poolproof_plugin");
    if (!check_plugin(plugin, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    loaded->entry = plugin;
    loaded->keep_counts = dlsym(library, "poolproof_keep_counts");
    *identity =
        (Identity){.name = plugin->name ? g_strdup(plugin->name) : g_path_get_basename(path),
                   .version = g_strdup(plugin->version),
                   .kernel_only = true,
                   .features = CASE_BLANKS,
                   .layout_known = true,
                   .layout = plugin->layout,
                   .has_scratch = plugin->scratch_size,
                   .has_shape_function = plugin->shape};
    if (!plugin->profile)
        return true;
    identity->profile = line_parse(plugin->profile, strlen(plugin->profile), error);
    g_prefix_error(error, "%s: its profile: ", path);
    return identity->profile;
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

/* One case, as it is put to the kernel. */
typedef struct {
    Plugin *plugin;
    const Case *test;
    const Operation *operation;
    Resolved resolved;
} Trial;

/* What differs from one call to the next. */
typedef struct {
    GuardedEdge edge;
    size_t slack;                     /* after each input */
    unsigned char fill, dirt, poison; /* in outputs; in scratch; around every buffer */
} Setting;

/* A profile's alignment overrules a case's offset. */
static size_t skew_of(const Trial *trial, const Slot *slot)
{
    return trial->plugin->alignment < slot_cell_bytes(slot) ? slot->skew : 0;
}

static void place_tensors(const Trial *trial, Setting setting, pp_plugin_call *call)
{
    for (int i = 0; i < trial->resolved.slot_count; i++) {
        const Slot *slot = &trial->resolved.slots[i];
        pp_plugin_tensor *tensor = slot_tensor(slot, call);
        slot_describe(slot, trial->plugin->entry->layout, tensor);
        Guarding placement = {setting.edge, MAX(trial->plugin->alignment, slot_cell_bytes(slot)),
                              skew_of(trial, slot), slot->is_output ? 0 : setting.slack,
                              .poison = setting.poison};
        tensor->data = guarded_new(slot->place, slot_name(slot), slot_span_bytes(slot), placement);
        slot_load(slot, tensor, setting.fill);
        if (!slot->is_output)
            guarded_make_read_only();
    }
}

/* False if the plugin asks for a size that cannot be. */
static bool place_scratch(const Plugin *plugin, Setting setting, pp_plugin_call *call)
{
    int32_t size = plugin->entry->scratch_size ? plugin->entry->scratch_size(call) : 0;
    call->scratch_size = size;
    if (size <= 0 || !tensor_fits(DTYPE_UINT8, SHAPE(size)))
        return size == 0;
    size_t alignment = plugin->alignment ? plugin->alignment : CALL_SCRATCH_ALIGNMENT;
    call->scratch = guarded_new(SLOT_PLACES, "scratch", (size_t)size,
                                (Guarding){setting.edge, alignment, .poison = setting.poison});
    memset(call->scratch, setting.dirt, (size_t)size);
    return true;
}

static Result *result_of_status(const char *id, int32_t status, const char *who)
{
    if (status == PP_PLUGIN_DONE || status == PP_PLUGIN_UNSUPPORTED)
        return result_new(id, status == PP_PLUGIN_DONE ? RESULT_OK : RESULT_UNSUPPORTED, NULL);
    g_autofree char *returned = g_strdup_printf("the %s returned %" PRId32, who, status);
    return result_new(id, RESULT_REJECTED, returned);
}

/* `stray` may be NULL. Its description is left in the answer. */
static Answer call_once(const Trial *trial, Setting setting, Stray *stray)
{
    const Resolved *resolved = &trial->resolved;
    pp_plugin_call call = {0};
    call_begin(&call, resolved->kind, &resolved->parameters);
    call.continues = continues_instance(trial->plugin->loaded, trial->test);
    place_tensors(trial, setting, &call);
    g_autoptr(Result) result = NULL;
    if (place_scratch(trial->plugin, setting, &call))
        result = result_of_status(trial->operation->id, trial->plugin->entry->run(&call), "kernel");
    g_clear_pointer(&trial->plugin->loaded, case_free);
    if (result && result->status == RESULT_OK && trial->test->instance)
        trial->plugin->loaded = case_copy(trial->test);
    for (int i = 0; result && result->status == RESULT_OK && i < resolved->slot_count; i++) {
        const Slot *slot = &resolved->slots[i];
        if (slot->is_output)
            result_add_output(result, collect(slot, slot_tensor(slot, &call),
                                              trial->operation->outputs[result->output_count]));
    }

    Stray found = guarded_release_all();
    if (stray)
        *stray = found;
    if (found.description)
        return (Answer){.mishap = found.wrote ? SYMPTOM_STRAY_WRITE : SYMPTOM_STRAY_READ,
                        .detail = found.description};
    if (!result)
        return answer_mishap(SYMPTOM_MALFORMED, "asked for %" PRId32 " bytes of scratch",
                             call.scratch_size);
    return (Answer){.result = g_steal_pointer(&result)};
}

static bool is_done(const Answer *answer)
{
    return answer->result && answer->result->status == RESULT_OK;
}

/* Whether both calls were done, and differ in a cell that is judged. */
static bool values_differ(const Operation *operation, const Answer *a, const Answer *b)
{
    const Result *first = a->result, *second = b->result;
    if (!first || !second)
        return false;
    for (int output = 0; output < MIN(first->output_count, second->output_count); output++) {
        const Tensor *one = first->outputs[output], *other = second->outputs[output];
        if (tensor_equal(one, other))
            continue;
        g_autofree unsigned char *unjudged = plugin_unjudged_cells(operation, output);
        for (int64_t cell = 0; cell < one->cells; cell++)
            if (!tensor_cells_equal(one, cell, other, cell) &&
                !cell_set_has(unjudged, (size_t)cell))
                return true;
    }
    return false;
}

static bool changes_values(const Trial *trial, const Answer *before, Setting setting)
{
    g_auto(Answer) after = call_once(trial, setting, NULL);
    return values_differ(trial->operation, before, &after);
}

static bool depends_on(const Trial *trial, Setting setting, const Answer *answer, Setting changed)
{
    g_auto(Answer) other = call_once(trial, changed, NULL);
    bool depends = values_differ(trial->operation, answer, &other);
    for (int again = 0; depends && again < CALL_CONFIRMATIONS; again++)
        depends =
            !changes_values(trial, &other, changed) && !changes_values(trial, answer, setting);
    return depends;
}

/* Changes one thing at a time, since values may also differ with an address, with the call before
 * or by chance. NULL if those under `setting` depend on no dirty byte. */
static const char *stale_bytes(const Trial *trial, Setting setting)
{
    Setting other_dirt = setting, other_poison = setting;
    other_dirt.dirt = other_poison.poison = CALL_OTHER_POISON;
    g_auto(Answer) answer = call_once(trial, setting, NULL);
    return depends_on(trial, setting, &answer, other_dirt) ? CALL_USES_SCRATCH
           : depends_on(trial, setting, &answer, other_poison)
               ? call_uses_poison(trial->resolved.slots, trial->resolved.slot_count)
               : NULL;
}

static bool reads_past_slack(const Trial *trial, Setting setting, size_t slack)
{
    Stray stray;
    setting.slack = slack;
    g_auto(Answer) answer = call_once(trial, setting, &stray);
    return !answer.result && stray.past_input;
}

/* A guard shows only the first byte that is read, so it is moved back until none is. Adds what
 * that shows to the detail of a read past the end of an input of `size` bytes. The guard moves
 * in steps of the alignment, so the read may end anywhere in the last step. */
static void measure_read(const Trial *trial, size_t size, Answer *answer)
{
    Setting setting = {GUARDED_END, 0, SLOT_FILL, CALL_POISON, CALL_POISON};
    size_t too_few = trial->plugin->may_read_past;
    size_t enough = MIN(too_few + JUST_PAST, PROFILE_MOST_BYTES);
    if (reads_past_slack(trial, setting, enough))
        return;
    while (enough - too_few > 1) {
        size_t middle = (too_few + enough) / 2;
        *(reads_past_slack(trial, setting, middle) ? &too_few : &enough) = middle;
    }
    size_t step = MAX(trial->plugin->alignment, slot_cell_bytes(&trial->resolved.slots[0]));
    setting.slack = enough;
    size_t reach = MIN((size + enough + step - 1) / step * step - size, PROFILE_MOST_BYTES);

    g_auto(Answer) allowed = call_once(trial, setting, NULL);
    setting.poison = CALL_OTHER_POISON;
    g_autofree char *advice =
        changes_values(trial, &allowed, setting)
            ? g_strdup(", and its output depends on them, so may_read_past would not excuse it")
            : g_strdup_printf("%s a profile allows with " READ_PAST_KEY "%zu",
                              enough < reach ? ", a bound that" : ", which", reach);
    g_autofree char *access = answer->detail;
    answer->detail = enough < reach
                         ? g_strdup_printf("%s; it reads at least %zu byte%s past the end and, as "
                                           "far as an alignment of %zu lets us see, at most %zu%s",
                                           access, enough, plural(enough), step, reach, advice)
                         : g_strdup_printf("%s; it reads up to %zu byte%s past the end%s", access,
                                           reach, plural(reach), advice);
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

static Answer call_and_measure(const Trial *trial, Setting setting)
{
    Stray stray;
    Answer answer = call_once(trial, setting, &stray);
    if (stray.past_input && setting.edge == GUARDED_END)
        measure_read(trial, stray.size, &answer);
    return answer;
}

static Setting setting_of(const Trial *trial, int turn)
{
    size_t slack = trial->plugin->may_read_past;
    if (turn == TURN_FIRST)
        return (Setting){GUARDED_START, slack, SLOT_OTHER_FILL, CALL_OTHER_POISON,
                         CALL_OTHER_POISON};
    GuardedEdge edge = turn == TURN_AT_END  ? GUARDED_END
                       : turn == TURN_ASKEW ? GUARDED_ASKEW
                                            : GUARDED_START;
    return (Setting){edge, slack, SLOT_FILL, CALL_POISON, CALL_POISON};
}

/* The call in which the buffers are least well aligned. */
static int usual_turn(const Trial *trial)
{
    bool skewed = false;
    for (int i = 0; i < trial->resolved.slot_count; i++)
        skewed |= trial->resolved.slots[i].skew > 0;
    return trial->plugin->alignment ? TURN_ASKEW : skewed ? TURN_LAST : TURN_AT_END;
}

static Answer worst_of(const Trial *trial, const Answer *answers)
{
    static const char *const calls[TURN_COUNT] = {
        "the first call of the kernel", "the call with the buffers against their end guards",
        "the call with the buffers at odd multiples of the alignment",
        "the last call of the kernel"};
    int usual = usual_turn(trial), worst = usual;
    g_autofree char *missing =
        describe_missing_write(trial->operation, answers[usual].result, answers[TURN_FIRST].result);
    if (missing)
        return answer_mishap(SYMPTOM_MISSING_WRITE, "%s", missing);
    bool differ = false;
    for (int turn = 0; turn < TURN_COUNT; turn++) {
        if (!values_differ(trial->operation, &answers[usual], &answers[turn]))
            continue;
        differ = true;
        if (trial->plugin->is_worse(trial->operation, answers[turn].result, answers[worst].result))
            worst = turn;
    }
    const char *stale = differ ? stale_bytes(trial, setting_of(trial, usual)) : NULL;
    if (differ && !stale && usual != TURN_LAST)
        stale = stale_bytes(trial, setting_of(trial, TURN_LAST));
    if (stale)
        return answer_mishap(SYMPTOM_STALE_READ, "%s", stale);
    Answer answer = answer_copy(&answers[worst]);
    if (differ)
        answer.result->error =
            g_strdup_printf("its calls gave different values; these are from %s", calls[worst]);
    return answer;
}

static Answer call_kernel(const Trial *trial)
{
    g_autofree Answer *answers = g_new0(Answer, TURN_COUNT);
    int turn = 0;
    for (; turn < TURN_COUNT; turn++) {
        if (turn == TURN_ASKEW && !trial->plugin->alignment)
            continue;
        answers[turn] = call_and_measure(trial, setting_of(trial, turn));
        if (!is_done(&answers[turn]))
            break;
    }
    Answer answer = turn < TURN_COUNT ? answer_copy(&answers[turn]) : worst_of(trial, answers);
    for (turn = 0; turn < TURN_COUNT; turn++)
        answer_clear(&answers[turn]);
    return answer;
}

Answer plugin_answer(Plugin *plugin, const Case *test)
{
    g_autoptr(Operation) operation = operation_from_case(test);
    Trial trial = {.plugin = plugin, .test = test, .operation = operation};
    if (!continues_instance(plugin->loaded, test))
        g_clear_pointer(&plugin->loaded, case_free);
    if (test->blanks.given)
        return plugin_answer_with_blanks(plugin, test, operation);
    bool computes = resolve(operation, &trial.resolved);
    Query query;
    if (!plugin->entry->shape || !resolve_query(operation, &query))
        return computes ? call_kernel(&trial)
                        : (Answer){.result = result_new(test->id, RESULT_UNSUPPORTED,
                                                        "no kernel is called")};

    pp_plugin_call call = {0};
    pp_pool_geometry geometry = {0};
    call_begin(&call, query.kind, &query.parameters);
    call.continues = plugin->loaded != NULL;
    int32_t status =
        call_shape(plugin->entry, &call, query.type, &query.parameters.input, &geometry);
    if (!call_goes_on(status, &geometry, computes ? &trial.resolved.slots[SLOT_OUTPUT] : NULL))
        return status == PP_PLUGIN_DONE
                   ? answer_of_sizes(operation, &geometry.output)
                   : (Answer){.result = result_of_status(test->id, status, "shape function")};
    if (status == PP_PLUGIN_DONE)
        call_adopt_pads(&trial.resolved.parameters.operation.pool, &geometry);
    return call_kernel(&trial);
}
