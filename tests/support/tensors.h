/* Tensors of any element type and memory order, so that one test serves every kernel. */
#ifndef TESTS_SUPPORT_TENSORS_H
#define TESTS_SUPPORT_TENSORS_H

#include <stddef.h>

#include "poolproof/poolproof.h"
#include "tests/support/suite.h"

typedef enum element_type {
    F32,
    F64,
    F16,
    BF16,
    I8,
    U8,
    E4M3,
    E5M2,
    I16,
    I32,
    I64,
} element_type;

enum {
    FLOAT_TYPES = BF16 + 1,
    VALUE_TYPES = U8 + 1, /* which every kernel but the floating-point ones takes */
    AVERAGE_TYPES = I16 + 1,
    MAX_TYPES = I32 + 1,
    UNWRITTEN = 0x5a, /* every byte of a new tensor */
};

typedef enum arrangement {
    ROW_MAJOR,
    CHANNELS_LAST,
    SHUFFLED, /* a drawn order of axes, with drawn gaps */
} arrangement;

/* Cells are numbered in logical row-major order. */
typedef struct tensor {
    element_type type;
    pp_view view;
    int64_t cells;
    void *data;
} tensor;

#define SHAPE(...) ((pp_shape){COUNT_OF(((int64_t[]){__VA_ARGS__})), {__VA_ARGS__}})
#define VALUES(...) ((const double[]){__VA_ARGS__})
#define POWER(bits) (INT64_C(1) << (bits))

/* A tensor as a kernel takes it. An optional one is absent if it has no data. */
#define ARGS(t) &(t).view, (t).data
#define OPTIONAL_ARGS(t) (t).data ? &(t).view : NULL, (t).data

#define assert_rule(call, expected) ck_assert_int_eq((call).rule, expected)
#define assert_ok(call) assert_rule(call, PP_OK)

/* Tensors live until free_tensors, or the end of the test. */
tensor new_tensor(element_type type, pp_shape shape, arrangement order);
tensor new_strided(element_type type, pp_view view);
tensor tensor_of(element_type type, pp_shape shape, const double *values);
tensor rearranged(const tensor *source, arrangement order);
tensor drawn_integers(element_type type, pp_shape shape, int64_t low, int64_t high);
void free_tensors(void);

int is_integer(element_type type);
size_t element_size(element_type type);
size_t buffer_size(const tensor *t);
double get(const tensor *t, int64_t cell);
void set(const tensor *t, int64_t cell, double value);
double dot_product(const tensor *a, const tensor *b);

/* Integers in [low, high]. */
void fill_integers(const tensor *t, int64_t low, int64_t high);

/* `value` as an element of a floating-point type holds it. */
double rounded_to(element_type type, double value);

/* Tells the zeros apart, and takes any NaN for any other. */
int same_value(double a, double b);

void assert_values(const tensor *t, const double *expected);
void assert_same_cells(const tensor *actual, const tensor *expected);
int is_unwritten(const tensor *t);
int gaps_are_unwritten(const tensor *t);

/* A row-major copy in another type. */
tensor converted(const tensor *source, element_type type);

#endif
