/* A finding's case as grids: the input with the window of the first wrong element, then the
 * expected output beside the actual one. */
#include <inttypes.h>

#include "base/text.h"
#include "dialects/registry.h"
#include "operation/outline.h"
#include "report/report.h"

enum {
    MAX_SIDE = 12,
    MAX_PLANES = 3,
};

typedef struct {
    const Tensor *tensor;
    bool channels_last;
    const bool *marked; /* a flag for each cell, or NULL */
    const char *mark;   /* the class of marked cells */
    int64_t focus;      /* the outlined cell, or -1 */
} Figure;

/* Two axes of a tensor, and the part of each that is drawn. An axis of -1 does not exist. */
typedef struct {
    int axis;
    int64_t first, end, stride;
} Side;

static Side side_around(const Tensor *tensor, int axis, int64_t cell)
{
    if (axis < 0)
        return (Side){-1, 0, 1, 0};
    int64_t size = tensor->shape.size[axis], stride = tensor_view(tensor).stride[axis];
    int64_t first = MAX(0, MIN(cell / stride % size - MAX_SIDE / 3, size - MAX_SIDE));
    return (Side){axis, first, MIN(first + MAX_SIDE, size), stride};
}

static int column_axis(const Figure *figure)
{
    int rank = (int)figure->tensor->shape.rank;
    return figure->channels_last && rank >= 4 ? rank - 2 : rank - 1;
}

/* The first cell of the plane that holds `cell`. */
static int64_t plane_of(const Figure *figure, int64_t cell)
{
    pp_view view = tensor_view(figure->tensor);
    int64_t plane = cell;
    for (int axis = MAX(0, column_axis(figure) - 1); axis <= column_axis(figure); axis++)
        plane -= cell / view.stride[axis] % view.shape.size[axis] * view.stride[axis];
    return plane;
}

static void append_caption(GString *html, const Tensor *tensor, int64_t cell, Side rows,
                           Side columns)
{
    int64_t coordinates[PP_MAX_RANK] = {0};
    shape_coordinates(&tensor->shape, cell, coordinates);
    g_string_append(html, "<caption>[");
    for (int axis = 0; axis < tensor->shape.rank; axis++) {
        const Side *side = axis == rows.axis ? &rows : axis == columns.axis ? &columns : NULL;
        g_string_append(html, axis ? "," : "");
        if (side)
            g_string_append_printf(html, "%" PRId64 ":%" PRId64, side->first, side->end);
        else
            g_string_append_printf(html, "%" PRId64, coordinates[axis]);
    }
    g_string_append(html, "]</caption>\n");
}

static void append_plane(GString *html, const Figure *figure, int64_t around)
{
    Side columns = side_around(figure->tensor, column_axis(figure), around);
    Side rows = side_around(figure->tensor, column_axis(figure) - 1, around);
    int64_t plane = plane_of(figure, around);
    g_string_append(html, "<table class=\"grid\">");
    if ((rows.end - rows.first) * (columns.end - columns.first) < figure->tensor->cells)
        append_caption(html, figure->tensor, around, rows, columns);
    for (int64_t row = rows.first; row < rows.end; row++) {
        g_string_append(html, "<tr>");
        for (int64_t column = columns.first; column < columns.end; column++) {
            int64_t cell = plane + row * rows.stride + column * columns.stride;
            char value[TENSOR_CELL_TEXT_SIZE];
            append_markup(html, "<td class=\"%s%s\">%s</td>",
                          figure->marked && figure->marked[cell] ? figure->mark : "",
                          cell == figure->focus ? " focus" : "",
                          tensor_cell_text(figure->tensor, cell, value));
        }
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</table>\n");
}

/* Draws the plane of the focus or, without one, the first planes that have a marked cell. */
static void append_planes(GString *html, const Figure *figure)
{
    if (figure->focus >= 0) {
        append_plane(html, figure, figure->focus);
        return;
    }
    int64_t drawn[MAX_PLANES];
    int count = 0;
    for (int64_t cell = 0; cell < figure->tensor->cells && count < MAX_PLANES; cell++) {
        if (figure->marked && !figure->marked[cell])
            continue;
        bool fresh = true;
        for (int i = 0; i < count; i++)
            fresh &= drawn[i] != plane_of(figure, cell);
        if (fresh) {
            drawn[count++] = plane_of(figure, cell);
            append_plane(html, figure, cell);
        }
    }
}

static void append_figure(GString *html, const char *name, int number, const Figure *figure)
{
    if (!figure->tensor)
        return;
    g_autofree char *shape = shape_text(&figure->tensor->shape);
    append_markup(html, "<figure><figcaption>%s", name);
    if (number > 0)
        append_markup(html, " %d", number);
    append_markup(html, " <span class=\"note\">%s</span></figcaption>\n", shape);
    if (figure->tensor->data && figure->tensor->cells > 0)
        append_planes(html, figure);
    else if (figure->tensor->cells == 0)
        g_string_append(html, "<span class=\"note\">no cells</span>\n");
    g_string_append(html, "</figure>\n");
}

/* A flag for each cell of the first input that the wrong element depends on; NULL if none does. */
static bool *window_of(const Operation *operation, const Verdict *verdict)
{
    g_autoptr(Operation) reading = operation_reading(operation, verdict->reading);
    if (verdict->cell < 0 || reading->status != RESULT_OK || reading->shape_only ||
        verdict->cell >= reading->outputs[0]->cells)
        return NULL;
    g_autoptr(GArray) taps = operation_taps(reading, verdict->cell);
    bool *window = taps->len ? g_new0(bool, (size_t)operation->inputs[0]->cells) : NULL;
    for (guint i = 0; i < taps->len; i++)
        window[g_array_index(taps, Tap, i).cell] = true;
    return window;
}

static void append_output(GString *html, const char *name, const Result *result, int output,
                          Figure figure)
{
    if (!result || result->status != RESULT_OK || output >= result->output_count)
        return;
    figure.tensor = result->outputs[output];
    append_figure(html, name, output, &figure);
}

void append_picture(GString *html, const Report *report, const Finding *finding)
{
    const Case *test = finding->test;
    const Verdict *verdict = &finding->verdict;
    g_autoptr(Operation) operation = operation_from_case(test);
    bool channels_last = operation_outline(operation).channels_last;
    Terms terms = terms_for(report->profile, report->strict, test);
    bool *window = window_of(operation, verdict);
    g_autofree bool *wrong = verdict_wrong_cells(verdict, operation, &finding->answer, &terms);

    g_string_append(html, "<div class=\"picture\">\n");
    for (int i = 0; i < test->input_count; i++)
        append_figure(html, "Input", i,
                      &(Figure){test->inputs[i], channels_last,
                                i || operation->graph ? NULL : window, "window", -1});
    if (operation->graph)
        append_figure(html, "After the steps", 0,
                      &(Figure){operation->inputs[0], channels_last, window, "window", -1});
    g_string_append(html, "</div>\n<div class=\"picture\">\n");
    int output = verdict->cell >= 0 ? verdict->output : 0;
    append_output(html, "Expected output", finding->expected, output,
                  (Figure){NULL, channels_last, NULL, NULL, verdict->cell});
    append_output(html, "Actual output", finding->answer.result, output,
                  (Figure){NULL, channels_last, wrong, "wrong", verdict->cell});
    g_string_append(html, "</div>\n");
    if (verdict->cell >= 0)
        append_markup(html, "<p class=\"note\">The first wrong element is outlined. %s</p>\n",
                      window ? "Its window or bin is blue." : "");
    g_free(window);
}
