/* Tensors as cases hold them: typed, row-major, reference-counted. */
#ifndef CASE_TENSOR_H
#define CASE_TENSOR_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "case/dtype.h"
#include "poolproof/tensor.h"

/* The value that tensor_set would store. */
double dtype_round(Dtype dtype, double value);

/* In the shape of a tensor without values; null in JSON. */
#define SIZE_UNKNOWN INT64_C(-1)

/* Where a backend is to put an input's cells, in elements. `data` is row-major all the same. */
typedef struct {
    bool given;
    int64_t strides[PP_MAX_RANK];
    int64_t offset; /* of the first cell, from the aligned start of the buffer */
} Placement;

typedef struct {
    Dtype dtype;
    pp_shape shape; /* in the framework's order of axes, which is also the order in memory */
    int64_t cells;  /* -1 if the product of the sizes overflows */
    void *data;     /* NULL if the tensor is only a shape; not NULL for an empty tensor */
    bool quantised;
    double scale;
    int64_t zero_point;
    Placement placement;
} Tensor;

/* SHAPE(1, 3, 5) is a pointer to a temporary pp_shape. */
#define SHAPE(...) (&(pp_shape){G_N_ELEMENTS(((int64_t[]){__VA_ARGS__})), {__VA_ARGS__}})

bool shape_equal(const pp_shape *a, const pp_shape *b);

/* "[1,3,5]"; the caller frees it. */
char *shape_text(const pp_shape *shape);

/* The coordinates of a row-major cell. */
void shape_coordinates(const pp_shape *shape, int64_t cell, int64_t coordinates[PP_MAX_RANK]);

/* Whether values of this type and shape stay within CAP_TENSOR. A shape alone has no limit. */
bool tensor_fits(Dtype dtype, const pp_shape *shape);

/* A tensor of zeros. Where a user chose the shape, ask tensor_fits first. */
Tensor *tensor_new(Dtype dtype, const pp_shape *shape);
Tensor *tensor_new_shape_only(Dtype dtype, const pp_shape *shape);

/* Zeros with the type, shape and quantisation of `model`. */
Tensor *tensor_new_like(const Tensor *model);
Tensor *tensor_copy(const Tensor *tensor);

/* The same values in another type, rounded as tensor_set does, and without quantisation. */
Tensor *tensor_converted(const Tensor *tensor, Dtype dtype);

/* The same, into a tensor with as many cells. */
void tensor_convert(Tensor *to, const Tensor *from);
void tensor_copy_quantisation(Tensor *tensor, const Tensor *model);

/* Both accept NULL. */
Tensor *tensor_ref(Tensor *tensor);
void tensor_unref(Tensor *tensor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tensor, tensor_unref)

size_t tensor_byte_count(const Tensor *tensor);

/* Stored values: a zero point and scale are not applied. tensor_get_int needs an integer type. */
double tensor_get(const Tensor *tensor, int64_t cell);
int64_t tensor_get_int(const Tensor *tensor, int64_t cell);

/* Rounds once, to nearest even. An integer type saturates, and takes NaN as 0. */
void tensor_set(Tensor *tensor, int64_t cell, double value);
void tensor_set_int(Tensor *tensor, int64_t cell, int64_t value);

/* The shortest text that reads back as the cell's value: "1.5", "-0.0", "nan", "-inf", "7". */
#define TENSOR_CELL_TEXT_SIZE 32
const char *tensor_cell_text(const Tensor *tensor, int64_t cell, char text[TENSOR_CELL_TEXT_SIZE]);

/* The same for a value of a floating-point type. */
const char *number_text(Dtype dtype, double value, char text[TENSOR_CELL_TEXT_SIZE]);

/* Equal bits, or both NaN. The tensors have one type. */
bool tensor_cells_equal(const Tensor *a, int64_t a_cell, const Tensor *b, int64_t b_cell);

/* Equal type, shape and cells; quantisation is not compared. */
bool tensor_equal(const Tensor *a, const Tensor *b);

/* The dense view of a tensor in its own order of axes. Its length is 0 if it is only a shape. */
pp_view tensor_view(const Tensor *tensor);

#endif
