/* Both C and C++. It calls the reference, the fast path and libm, so each must link. */
#include <poolproof/plugin.h>
#include <poolproof/poolproof.h>

int main(void)
{
    const float x[2] = {3, 4};
    float norm = 0;
    float largest = 0;
    pp_shape in = {3, {1, 1, 2}};
    pp_shape out = {3, {1, 1, 1}};
    pp_view x_view;
    pp_view y_view;
    pp_pool pool;
    pp_fast fast;
    pp_fast_init(&fast);
    if (pp_pool_init(&pool, PP_POOL_PYTORCH).rule != PP_OK ||
        pp_view_init(&x_view, &in, PP_LAYOUT_ROW_MAJOR, 2).rule != PP_OK ||
        pp_view_init(&y_view, &out, PP_LAYOUT_ROW_MAJOR, 1).rule != PP_OK)
        return 1;
    pool.axis[0].kernel = 2;
    pool.exponent = 2;
    if (pp_lp_pool_f32(&pool, &x_view, x, &y_view, &norm).rule != PP_OK ||
        pp_fast_max_pool_f32(&fast, &pool, &x_view, x, &y_view, &largest, 0, 0).rule != PP_OK)
        return 1;
    return norm == 5 && largest == 4 ? 0 : 1;
}
