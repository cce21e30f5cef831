#include "report/layers.h"

#include <inttypes.h>

#include "base/text.h"

const char *layer_verdict_name(LayerVerdict verdict)
{
    static const char *const names[] = {"conforms", "fails", "waived", "inconclusive",
                                        "not-tested"};
    return names[verdict];
}

static void standing_free(void *data)
{
    LayerStanding *standing = data;
    g_array_unref(standing->findings);
    g_free(standing->reason);
    g_free(standing->tensors);
    g_free(standing->evidence);
    g_free(standing);
}

static bool has_case_of(const Finding *finding, const ModelNode *node)
{
    for (guint i = 0; i < node->failing->len; i++)
        if (finding_has_case(finding, node->failing->pdata[i]))
            return true;
    return false;
}

static void find_findings(LayerStanding *standing, const Report *report, const ModelNode *own)
{
    standing->findings = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint number = 1; number <= report->findings->len; number++) {
        const Finding *finding = report->findings->pdata[number - 1];
        if (!has_case_of(finding, own))
            continue;
        g_array_append_val(standing->findings, number);
        standing->gated |= report_gates(report, finding->tier);
    }
}

/* Why a layer that has not failed, and of which some values were judged, may not conform; or NULL. */
static char *doubt_of(const Report *report, const ModelNode *own)
{
    if (own->counts.of[OUTCOME_MISSING])
        return g_strdup("some of its results are missing");
    if (own->unjudged && (report->held_back || report->adapter_faults))
        return g_strdup("some of its cases never reached the backend");
    return report->partial ? g_strdup("the run was interrupted") : model_node_doubt(own);
}

static void decide(LayerStanding *standing, const Report *report, const ModelNode *own)
{
    g_autofree char *doubt = doubt_of(report, own);
    bool missing = own->counts.of[OUTCOME_MISSING] > 0;
    if (counts_failing(&own->counts)) {
        standing->verdict = LAYER_FAILS;
        standing->gated |= missing || standing->findings->len == 0;
    } else if (!own->judged) {
        standing->verdict = LAYER_UNTESTED;
        standing->reason = model_node_gap(own);
        standing->gated = missing || model_node_is_due(own);
    } else if (doubt) {
        standing->verdict = LAYER_INCONCLUSIVE;
        standing->reason = g_steal_pointer(&doubt);
        standing->gated = true;
    } else {
        standing->verdict = own->counts.of[OUTCOME_WAIVED] ? LAYER_WAIVED : LAYER_CONFORMS;
    }
}

static void append_shape(GString *text, const char *before, json_object *shape)
{
    for (size_t axis = 0; axis < list_length(shape); axis++) {
        json_object *size = json_object_array_get_idx(shape, axis);
        g_string_append_printf(text, "%s%s%s", axis ? "," : before, size ? line_text(size) : "?",
                               axis + 1 == list_length(shape) ? "]" : "");
    }
}

static char *tensors_of(const ModelNode *node)
{
    GString *text = g_string_new(text_or(node->dtype, "?"));
    append_shape(text, "[", node->input_shape);
    append_shape(text, " -> [", node->output_shape);
    return g_string_free(text, FALSE);
}

static void append_clause(GString *text, const char *clause)
{
    if (clause && *clause)
        g_string_append_printf(text, "%s%s", text->len ? "; " : "", clause);
}

static char *evidence_of(const LayerStanding *standing, const Report *report)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < standing->findings->len; i++) {
        guint number = g_array_index(standing->findings, guint, i);
        const Finding *finding = report->findings->pdata[number - 1];
        g_autofree char *item = g_strdup_printf("finding %u [%s]", number, finding->cause);
        append_item(text, item);
    }
    append_clause(text, standing->reason);
    g_autofree char *counts = counts_text(standing->counts);
    uint64_t run = counts_total(standing->counts);
    g_autofree char *share =
        g_strdup_printf("ran %" PRIu64 " of its %" PRIu64 " cases", run, standing->cases);
    append_clause(text, run > 0 && run < standing->cases ? share : NULL);
    append_clause(text, counts);
    if (standing->node->twin && *counts)
        g_string_append_printf(text, ", shared with %s", standing->node->twin->id);
    append_clause(text, standing->node->note);
    return g_string_free(text, FALSE);
}

static LayerStanding *standing_of(const Report *report, const ModelNode *node)
{
    const ModelNode *own = node->twin ? node->twin : node;
    LayerStanding *standing = g_new(LayerStanding, 1);
    *standing = (LayerStanding){node, .counts = &own->counts, .cases = model_node_cases(own).all,
                                .tensors = tensors_of(node)};
    find_findings(standing, report, own);
    decide(standing, report, own);
    standing->evidence = evidence_of(standing, report);
    return standing;
}

GPtrArray *layer_standings(const Report *report)
{
    GPtrArray *standings = g_ptr_array_new_with_free_func(standing_free);
    const GPtrArray *models = roster_models(report->roster);
    for (guint i = 0; i < models->len; i++) {
        const ModelFile *model = models->pdata[i];
        for (guint j = 0; j < model->nodes->len; j++)
            g_ptr_array_add(standings, standing_of(report, model->nodes->pdata[j]));
    }
    return standings;
}

void append_layer_count(GString *text, const Report *report)
{
    g_autoptr(GPtrArray) standings = layer_standings(report);
    guint conforming = 0;
    uint64_t run = 0, selected = 0, cases = 0;
    for (guint i = 0; i < standings->len; i++) {
        const LayerStanding *standing = standings->pdata[i];
        conforming += standing->verdict == LAYER_CONFORMS;
        run += standing->node->run.all;
        selected += standing->node->selected.all;
        cases += model_node_cases(standing->node).all;
    }
    if (standings->len > 0)
        g_string_append_printf(text, " %u of %u layer%s conform%s.", conforming, standings->len,
                               plural(standings->len),
                               conforming == 1 || standings->len == 1 ? "s" : "");
    if (cases > selected)
        g_string_append_printf(text,
                               " The budget of generate cut the run at %" PRIu64
                               " of the layers' %" PRIu64 " cases.",
                               run, cases);
}

char *model_text(const ModelFile *model)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s, SHA-256 %s", model->file, model->sha256);
    for (char **shape = model->input_shapes; *shape; shape++)
        append_item(text, *shape);
    return g_string_free(text, FALSE);
}

void put_layers(json_object *root, const Report *report)
{
    const GPtrArray *models = roster_models(report->roster);
    json_object *list = put(root, "models", json_object_new_array());
    for (guint i = 0; i < models->len; i++)
        json_object_array_add(list, model_to_json(models->pdata[i]));

    g_autoptr(GPtrArray) standings = layer_standings(report);
    list = put(root, "layers", json_object_new_array());
    for (guint i = 0; i < standings->len; i++) {
        const LayerStanding *standing = standings->pdata[i];
        json_object *entry = model_node_to_json(standing->node);
        json_object_array_add(list, entry);
        json_object_object_del(entry, "left_out");
        put_text(entry, "model", standing->node->model->file);
        put_text(entry, "verdict", layer_verdict_name(standing->verdict));
        put_text(entry, "reason", standing->reason);
        put_count(entry, "cases", standing->cases);
        put_counts(entry, standing->counts);
        json_object *numbers = put(entry, "findings", json_object_new_array());
        for (guint j = 0; j < standing->findings->len; j++)
            json_object_array_add(
                numbers, json_object_new_int64(g_array_index(standing->findings, guint, j)));
    }
}
