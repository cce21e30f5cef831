/* Each system's pooling conventions. A field that a row leaves out is as in ONNX. */
#include "poolproof/pool.h"

#include "core/numeric.h"
#include "core/status.h"
#include "pool/shape/dldt_logic.h"

typedef struct row {
    pp_pool_policy policy;
    int32_t ceil_mode, count_padding, clamp;
} row;

/* Starts at the lowest finite value and takes only what is greater. */
#define SKIPS_NAN .nan = PP_NAN_LOSES, .start = PP_START_LOWEST

#define PYTORCH                                                                                    \
    .no_window = PP_NO_WINDOW_REFUSE, .pad_limit = PP_PAD_LIMIT_HALF_KERNEL,                       \
    .nan = PP_NAN_LAST_WINS, .index = PP_INDEX_PLANE, .integer_rounding = PP_ROUND_TOWARD_ZERO,    \
    .lp = PP_LP_SCALED_MEAN

#define OPENVINO                                                                                   \
    .last_window = PP_LAST_WINDOW_KEEP, .no_window = PP_NO_WINDOW_REFUSE_OVERSIZE,                 \
    .auto_size = PP_AUTO_SIZE_FROM_PADS, SKIPS_NAN, .no_index = PP_NO_INDEX_PLANE_START,           \
    .padded_divisor = PP_DIVISOR_KERNEL, .empty_average = PP_EMPTY_AVERAGE_QUOTIENT,               \
    .integer_rounding = PP_ROUND_FLOAT_EVEN

#define ONEDNN                                                                                     \
    .quotient = PP_QUOTIENT_TRUNCATED, .last_window = PP_LAST_WINDOW_KEEP,                         \
    .no_window = PP_NO_WINDOW_REFUSE_NEGATIVE, SKIPS_NAN, .padded_divisor = PP_DIVISOR_KERNEL,     \
    .integer_rounding = PP_ROUND_FLOAT_EVEN

static const row rows[] = {
    [PP_POOL_ONNX] = {.policy = {.last_window = PP_LAST_WINDOW_DROP_IN_CEIL}},
    [PP_POOL_ONNX_KEEP_LAST] = {.policy = {.last_window = PP_LAST_WINDOW_KEEP}},
    [PP_POOL_PYTORCH] = {{PYTORCH}, .count_padding = 1},
    [PP_POOL_PYTORCH_AVERAGE_3D] = {{PYTORCH, .fit = PP_FIT_KERNEL}, .count_padding = 1},
    [PP_POOL_PYTORCH_ADAPTIVE] = {.policy = {PYTORCH, .division = PP_DIVISION_PER_AXIS}},
    [PP_POOL_OPENVINO] = {{OPENVINO}, .count_padding = 1},
    [PP_POOL_OPENVINO_EXCLUDE_PAD] = {.policy = {OPENVINO, .pad_limit = PP_PAD_LIMIT_BELOW_KERNEL}},
    [PP_POOL_TFLITE] = {{.quotient = PP_QUOTIENT_TRUNCATED_COUNT,
                         .last_window = PP_LAST_WINDOW_KEEP,
                         .no_window = PP_NO_WINDOW_REFUSE_NEGATIVE,
                         SKIPS_NAN,
                         .lp = PP_LP_MEAN},
                        .clamp = 1},
    [PP_POOL_TOSA] = {.policy = {.last_window = PP_LAST_WINDOW_KEEP,
                                 .no_window = PP_NO_WINDOW_REFUSE,
                                 .pad_limit = PP_PAD_LIMIT_BELOW_KERNEL,
                                 .fit = PP_FIT_EXACT,
                                 .integer_rounding = PP_ROUND_FIXED_POINT}},
    [PP_POOL_ONEDNN] = {{ONEDNN, .pad_limit = PP_PAD_LIMIT_CROP}, .count_padding = 1},
    [PP_POOL_ONEDNN_EXCLUDE_PAD] = {.policy = {ONEDNN, .pad_limit = PP_PAD_LIMIT_CROP_BELOW_SPAN,
                                               .fit = PP_FIT_DILATION}},
    [PP_POOL_CAFFE] = {{.quotient = PP_QUOTIENT_FLOAT,
                        .last_window = PP_LAST_WINDOW_DROP_IF_PADDED,
                        .no_window = PP_NO_WINDOW_REFUSE_NEGATIVE,
                        .pad_limit = PP_PAD_LIMIT_BELOW_KERNEL,
                        .nan = PP_NAN_LOSES,
                        .start = PP_START_LOWEST_FLOAT,
                        .index = PP_INDEX_PLANE,
                        .empty_average = PP_EMPTY_AVERAGE_QUOTIENT},
                       .ceil_mode = 1,
                       .count_padding = 1},
    [PP_POOL_TESSERACT] = {.policy = {.last_window = PP_LAST_WINDOW_KEEP,
                                      .no_window = PP_NO_WINDOW_REFUSE_OVERSIZE,
                                      .nan = PP_NAN_STICKS,
                                      .scan = PP_SCAN_COLUMN_MAJOR,
                                      .index = PP_INDEX_TIME_STEP,
                                      .scatter = PP_SCATTER_ASSIGN}},
    [PP_POOL_DLDT_2019R1] = {{.quotient = PP_QUOTIENT_FLOAT_COUNT,
                              .last_window = PP_LAST_WINDOW_DROP,
                              .no_window = PP_NO_WINDOW_REFUSE_OVERSIZE,
                              .auto_size = PP_AUTO_SIZE_LOWER_FLOORS},
                             .ceil_mode = 1},
    [PP_POOL_DARKNET] = {.policy = {.quotient = PP_QUOTIENT_TRUNCATED,
                                    .last_window = PP_LAST_WINDOW_KEEP,
                                    .no_window = PP_NO_WINDOW_REFUSE_NEGATIVE,
                                    .pad_limit = PP_PAD_LIMIT_SIGNED,
                                    SKIPS_NAN,
                                    .scatter = PP_SCATTER_ACCUMULATE}},
};

#define LAST_ROW PP_POOL_DARKNET
#define DENSE                                                                                      \
    {                                                                                              \
        .kernel = 1, .stride = 1, .dilation = 1                                                    \
    }

/*@ requires 0 <= dialect <= LAST_ROW;
    assigns \nothing;
    ensures dldt: dialect == PP_POOL_DLDT_2019R1 ==> ppi_is_dldt(\result); */
static pp_pool defaults(int32_t dialect)
{
    row chosen = rows[dialect];
    pp_pool pool = {.axis = {DENSE, DENSE, DENSE, DENSE, DENSE, DENSE},
                    .ceil_mode = chosen.ceil_mode,
                    .count_padding = chosen.count_padding,
                    .exponent = 2,
                    .clamp = chosen.clamp,
                    .clamp_low = ppi_lowest_f32,
                    .clamp_high = -ppi_lowest_f32};
    pool.policy = chosen.policy; /* The prover does not follow a struct in an initialiser. */
    pool.policy.unpool_shape = PP_UNPOOL_OUTPUT_SHAPE; /* as every system that unpools has it */
    return pool;
}

/* This adds to the contract in the public header, in terms that are not public. */
/*@ ensures dldt: dialect == PP_POOL_DLDT_2019R1 ==> ppi_is_dldt(*pool); */
pp_status pp_pool_init(pp_pool *pool, int32_t dialect)
{
    if (dialect < 0 || dialect > LAST_ROW)
        return ppi_refuse(PP_RULE_CHOICE, PPI_NO_AXIS, dialect, LAST_ROW);
    *pool = defaults(dialect);
    return ppi_ok();
}
