#include "operation/memo.h"

#include <string.h>

#include "operation/family.h"

enum {
    FEWEST_CELLS = 1 << 12,
    MOST_CELLS = 1 << 21,
    ENTRIES = 6, /* the readings of a case come first */
};

struct Memo {
    int count;
    Operation *operations[ENTRIES];
    Remembered entries[ENTRIES];
};

Memo *memo_for(const Case *test)
{
    const Tensor *input = test->inputs[0];
    bool worth_it =
        input && input->data && input->cells >= FEWEST_CELLS && input->cells <= MOST_CELLS;
    return worth_it ? g_atomic_rc_box_new0(Memo) : NULL;
}

Memo *memo_ref(Memo *memo)
{
    return memo ? g_atomic_rc_box_acquire(memo) : NULL;
}

static void memo_clear(void *data)
{
    Memo *memo = data;
    for (int i = 0; i < memo->count; i++) {
        operation_free(memo->operations[i]);
        result_free(memo->entries[i].result);
        g_bytes_unref(memo->entries[i].elements);
        g_bytes_unref(memo->entries[i].carried);
    }
}

void memo_unref(Memo *memo)
{
    if (memo)
        g_atomic_rc_box_release_full(memo, memo_clear);
}

static bool is_same(const Operation *a, const Operation *b)
{
    return a->family == b->family && a->output_count == b->output_count &&
           memcmp(a->inputs, b->inputs, sizeof a->inputs) == 0 &&
           memcmp(a->parameters, b->parameters, a->family->parameter_size) == 0;
}

Remembered *memo_entry(const Operation *operation)
{
    Memo *memo = operation->memo;
    if (!memo || operation->outputs[0]->cells > MOST_CELLS)
        return NULL;
    for (int i = 0; i < memo->count; i++)
        if (is_same(memo->operations[i], operation))
            return &memo->entries[i];
    if (memo->count == ENTRIES)
        return NULL;
    Operation *key = memo->operations[memo->count] = operation_copy(operation);
    g_clear_pointer(&key->memo, memo_unref);
    return &memo->entries[memo->count++];
}
