#include "judge/unpool_writers.h"

#include "operation/pooling/pooling.h"

struct UnpoolWriters {
    Tensor *last;    /* for each output cell; counted from 1, since an unwritten cell is 0 */
    int64_t *before; /* for each input cell */
};

/* The reference says where each cell goes, when it unpools the cells' own numbers. */
static Tensor *find_last(const Operation *unpool)
{
    g_autoptr(Tensor) numbers = tensor_new(DTYPE_FLOAT64, &unpool->inputs[0]->shape);
    for (int64_t cell = 0; cell < numbers->cells; cell++)
        tensor_set(numbers, cell, (double)cell + 1);
    Operation numbered = *unpool;
    numbered.inputs[0] = numbers;
    Tensor *last = tensor_new(DTYPE_FLOAT64, &unpool->outputs[0]->shape);
    pp_status status = unpool->family->run(&numbered, PATH_REF, &last);
    g_assert(status.rule == PP_OK);
    return last;
}

/* How many input cells in a row share one numbering of the output (MAX-INDEX). */
static int64_t cells_numbered_together(const Pooling *pooling, const Tensor *indices)
{
    pp_view view = pooling_view(pooling, indices);
    int32_t convention = pooling->pool.policy.index;
    return convention == PP_INDEX_PLANE    ? view.stride[1]
           : convention == PP_INDEX_SAMPLE ? view.stride[0]
                                           : indices->cells;
}

UnpoolWriters *unpool_writers_new(const Operation *unpool)
{
    const Pooling *pooling = pooling_of(unpool);
    const Tensor *indices = unpool->inputs[pooling->index_input];
    UnpoolWriters *writers = g_new(UnpoolWriters, 1);
    *writers = (UnpoolWriters){find_last(unpool), g_new(int64_t, indices->cells)};

    int64_t together = cells_numbered_together(pooling, indices);
    g_autoptr(GHashTable) latest = g_hash_table_new(g_int64_hash, g_int64_equal);
    int64_t *first = indices->data;
    for (int64_t cell = 0; cell < indices->cells; cell++) {
        if (cell % together == 0)
            g_hash_table_remove_all(latest);
        const int64_t *equal = g_hash_table_lookup(latest, first + cell);
        writers->before[cell] = equal ? equal - first : -1;
        g_hash_table_add(latest, first + cell);
    }
    return writers;
}

void unpool_writers_free(UnpoolWriters *writers)
{
    tensor_unref(writers->last);
    g_free(writers->before);
    g_free(writers);
}

int64_t unpool_last_writer(const UnpoolWriters *writers, int64_t output_cell)
{
    return (int64_t)tensor_get(writers->last, output_cell) - 1;
}

int64_t unpool_writer_before(const UnpoolWriters *writers, int64_t input_cell)
{
    return writers->before[input_cell];
}
