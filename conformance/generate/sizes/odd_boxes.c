/* AIM_BOXES: NaN and infinities in the entries of a list of boxes that the dialect does not read
 * (ROI-UNREAD). No dialect defines them elsewhere. A backend that checks or converts every entry
 * first, as vector code likes to, refuses such a list or reads far outside its image. */
#include <math.h>

#include "generate/sizes.h"

enum {
    COLUMNS_OF_A_BOX = 5,
    STANDARD_CASES = 12,
};

bool boxes_suit(const Operator *row)
{
    return row->traits & SKIPS_BOX_ENTRIES;
}

int64_t boxes_length(G_GNUC_UNUSED const Operator *row, int level, bool leads, int64_t share)
{
    return share + (level > 0 ? STANDARD_CASES : leads ? 2 : 0);
}

static bool is_defined(const Draft *draft, const Case *test)
{
    g_autoptr(Operation) operation = operator_read(draft->row, test);
    return operation->class == CLASS_VALID;
}

/* Makes entries odd, a box's corners or its image number at a time, wherever the front end still
 * finds the case valid. */
static bool spoil_unread(Draft *draft, Case *test, double value)
{
    Tensor *boxes = test->inputs[1];
    bool spoilt = false;
    for (int64_t cell = 0; cell < boxes->cells; cell++) {
        double given = tensor_get(boxes, cell);
        if (cell % COLUMNS_OF_A_BOX == 0 && given == -1)
            continue;
        tensor_set(boxes, cell, value);
        bool unread = is_defined(draft, test);
        if (!unread || (spoilt && draft_percent(draft, 25)))
            tensor_set(boxes, cell, given);
        spoilt |= unread;
    }
    return spoilt;
}

bool boxes_finish(Draft *draft, Case *test)
{
    static const double odd[] = {NAN, INFINITY, -INFINITY};
    Tensor *boxes = test->inputs[1];
    int64_t count = boxes->shape.size[0];
    if (draft->limits->finite_only)
        return false;
    /* Where -1 ends the list or skips a box, it has a live box before it and another behind. */
    if (!draft->row->forward)
        tensor_set(boxes, count / 2 * COLUMNS_OF_A_BOX, -1);
    /* Modes take turns by twos and threes, and each must meet each value. */
    return spoil_unread(draft, test, odd[(draft->number + draft->number / 6) % G_N_ELEMENTS(odd)]);
}
