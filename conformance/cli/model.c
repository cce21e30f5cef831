#include "cli/model.h"

#include <string.h>

#include "base/error.h"
#include "base/json_lines.h"
#include "base/resource.h"
#include "base/text.h"
#include "dialects/registry.h"

static void node_free(void *data)
{
    ModelNode *node = data;
    g_free(node->id);
    g_free(node->op);
    g_free(node->dtype);
    g_free(node->left_out);
    g_clear_pointer(&node->layer, case_free);
    g_free(node);
}

char *model_node_label(const ModelNode *node)
{
    /* A node without a name has its operator's, and needs its number to be found. */
    const char *hyphen = strchr(node->id, '-');
    const char *name = hyphen && strcmp(hyphen + 1, node->op) != 0 ? hyphen + 1 : node->id;
    g_autofree char *label = g_strdup_printf("node '%s' (%s)", name, node->op);
    return printable(label);
}

static char *objection_to(const Case *layer)
{
    g_autoptr(Operation) operation = operation_from_case(layer);
    if (operation->status != RESULT_OK)
        return g_strdup(operation->error);
    if (operation->outputs[0]->cells == 0)
        return g_strdup("its output is empty");
    return tensor_fits(operation->inputs[0]->dtype, &operation->inputs[0]->shape)
               ? NULL
               : g_strdup("its input is larger than a case may be");
}

static ModelNode *node_from_json(json_object *object)
{
    ModelNode *node = g_new0(ModelNode, 1);
    node->id = g_strdup(text_or(get_text(object, "id"), ""));
    node->op = g_strdup(text_or(get_text(object, "op"), ""));
    node->left_out = g_strdup(get_text(object, "left_out"));
    if (node->left_out) {
        node->dtype = g_strdup(get_text(object, "dtype"));
        return node;
    }
    g_autoptr(GError) error = NULL;
    const Case *layer = node->layer = case_read(object, &error);
    if (layer && layer->input_count > 0 && layer->inputs[0])
        node->dtype = g_strdup(dtype_name(layer->inputs[0]->dtype));
    node->left_out = layer ? objection_to(layer) : g_strdup(error->message);
    if (node->left_out)
        g_clear_pointer(&node->layer, case_free);
    return node;
}

static char *run_importer(const char *model, GError **error)
{
    g_autoptr(GStrvBuilder) command = resource_python_command("poolproof_adapters.import_onnx");
    g_autofree char *path = g_strconcat(*model == '-' ? "./" : "", model, NULL);
    g_strv_builder_add(command, path);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(GStrv) environment = resource_python_environment();
    g_autofree char *output = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                      &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&output);
    fail(error, "could not take the layers from %s", model);
    return NULL;
}

GPtrArray *model_read(const char *path, GError **error)
{
    g_autofree char *output = run_importer(path, error);
    if (!output)
        return NULL;
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(node_free);
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line != '{')
            continue;
        g_autoptr(json_object) object = line_parse(*line, strlen(*line), error);
        if (!object) {
            g_prefix_error(error, "%s: ", path);
            return NULL;
        }
        ModelNode *node = node_from_json(object);
        g_ptr_array_add(nodes, node);
        g_autofree char *label = model_node_label(node);
        if (node->left_out)
            warn_user("%s: %s is left out, since %s", path, label, node->left_out);
    }
    return g_steal_pointer(&nodes);
}
