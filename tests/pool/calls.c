#include "tests/pool/calls.h"

#define FLOAT_CALL(type, name, ...)                                                                \
    ((type) == F32   ? name##_f32(__VA_ARGS__)                                                     \
     : (type) == F64 ? name##_f64(__VA_ARGS__)                                                     \
     : (type) == F16 ? name##_f16(__VA_ARGS__)                                                     \
                     : name##_bf16(__VA_ARGS__))

#define VALUE_CALL(type, name, ...)                                                                \
    ((type) == I8   ? name##_i8(__VA_ARGS__)                                                       \
     : (type) == U8 ? name##_u8(__VA_ARGS__)                                                       \
                    : FLOAT_CALL(type, name, __VA_ARGS__))

#define AVERAGE_CALL(type, name, ...)                                                              \
    ((type) == E4M3   ? name##_f8e4m3(__VA_ARGS__)                                                 \
     : (type) == E5M2 ? name##_f8e5m2(__VA_ARGS__)                                                 \
     : (type) == I16  ? name##_i16(__VA_ARGS__)                                                    \
                      : VALUE_CALL(type, name, __VA_ARGS__))

#define BACKWARD_CALL(type, name, workspace, ...)                                                  \
    ((type) == F32   ? name##_f32(__VA_ARGS__)                                                     \
     : (type) == F64 ? name##_f64(__VA_ARGS__)                                                     \
     : (type) == F16 ? name##_f16(__VA_ARGS__, (workspace).data, (workspace).cells)                \
                     : name##_bf16(__VA_ARGS__, (workspace).data, (workspace).cells))

pp_pool pool_of(int32_t dialect)
{
    pp_pool pool;
    assert_ok(pp_pool_init(&pool, dialect));
    return pool;
}

pp_shape pooled_shape(const pp_pool *pool, pp_shape input)
{
    pp_pool_geometry geometry;
    assert_ok(pp_pool_shape(pool, &input, &geometry));
    return geometry.output;
}

pp_status max_pool(const pp_pool *pool, const tensor *x, const tensor *y, const tensor *indices)
{
    const pp_view *index_view = indices ? &indices->view : NULL;
    int64_t *index_data = indices ? indices->data : NULL;
    if (x->type == I32)
        return pp_max_pool_i32(pool, ARGS(*x), ARGS(*y), index_view, index_data);
    return AVERAGE_CALL(x->type, pp_max_pool, pool, ARGS(*x), ARGS(*y), index_view, index_data);
}

pp_status average_pool(const pp_pool *pool, const tensor *x, const tensor *y)
{
    return AVERAGE_CALL(x->type, pp_average_pool, pool, ARGS(*x), ARGS(*y));
}

pp_status lp_pool(const pp_pool *pool, const tensor *x, const tensor *y)
{
    return FLOAT_CALL(x->type, pp_lp_pool, pool, ARGS(*x), ARGS(*y));
}

pp_status max_unpool(const pp_pool *pool, const tensor *x, const tensor *indices, const tensor *y)
{
    return VALUE_CALL(x->type, pp_max_unpool, pool, ARGS(*x), ARGS(*indices), ARGS(*y));
}

pp_status max_backward(const pp_pool *pool, const tensor *dy, const tensor *indices,
                       const tensor *dx)
{
    tensor workspace = new_tensor(F32, SHAPE(dx->cells), ROW_MAJOR);
    return BACKWARD_CALL(dy->type, pp_max_pool_backward, workspace, pool, ARGS(*dy), ARGS(*indices),
                         ARGS(*dx));
}

pp_status average_backward(const pp_pool *pool, const tensor *dy, const tensor *dx)
{
    tensor workspace = new_tensor(F32, SHAPE(dx->cells), ROW_MAJOR);
    return BACKWARD_CALL(dy->type, pp_average_pool_backward, workspace, pool, ARGS(*dy), ARGS(*dx));
}

pp_status lp_backward(const pp_pool *pool, const tensor *x, const tensor *dy, const tensor *dx)
{
    tensor workspace = new_tensor(F32, SHAPE(dx->cells), ROW_MAJOR);
    return BACKWARD_CALL(dy->type, pp_lp_pool_backward, workspace, pool, ARGS(*x), ARGS(*dy),
                         ARGS(*dx));
}
