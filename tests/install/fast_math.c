/* CALL-MODES, for a program that is linked with -ffast-math and so flushes subnormals. It calls the
 * fast path, so libm and OpenMP must link too. */
#include <poolproof/poolproof.h>

int main(void)
{
    union {
        uint32_t bits[4];
        float cells[4];
    } data = {{1000, 2000, 0, 0}};
    pp_view x = {.shape = {3, {1, 1, 2}}, .stride = {2, 2, 1}, .length = 2};
    pp_view y = {.shape = {3, {1, 1, 1}}, .stride = {1, 1, 1}, .length = 1};
    pp_pool pool;
    pp_fast fast;
    pp_fast_init(&fast);
    if (pp_pool_init(&pool, PP_POOL_ONNX).rule != PP_OK)
        return 1;
    pool.axis[0].kernel = 2;
    if (pp_max_pool_f32(&pool, &x, data.cells, &y, &data.cells[2], 0, 0).rule != PP_OK ||
        pp_fast_max_pool_f32(&fast, &pool, &x, data.cells, &y, &data.cells[3], 0, 0).rule != PP_OK)
        return 1;
    return data.bits[2] == 2000 && data.bits[3] == 2000 ? 0 : 1;
}
