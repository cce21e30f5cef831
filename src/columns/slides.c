#include "columns/slides.h"

#include "columns/shape.h"
#include "core/view.h"

/*@ // A spatial axis that the image lacks has a negative number.
    logic integer taps_on(pp_columns op, integer axis) = axis < 0 ? 1 : op.axis[axis].kernel;
    logic integer windows_on(pp_columns op, pp_shape x, integer axis) =
      axis < 0 ? 1 : pp_col_along(op, axis, x.size[2 + axis]); */

/* Axis `a` of the image's grid. If the image lacks it, it has one window of one tap. */
/*@ requires \valid_read(op) && \valid_read(x) && 3 <= x->shape.rank <= 5 && PP_D <= a <= PP_W;
    requires pp_col_axes_accepted(*op, x->shape, 2, x->shape.rank - 2);
    assigns \nothing;
    ensures ppi_slide_ok(\result);
    ensures call: ppi_slide_for(\result, op, x, a);
    ensures \result.kernel == taps_on(*op, pp_axis(x, a) - 2);
    ensures \result.windows == windows_on(*op, x->shape, pp_axis(x, a) - 2); */
static ppi_slide slide(const pp_columns *op, const pp_view *x, int a)
{
    int32_t axis = (int32_t)x->shape.rank - PPI_GRID_RANK + a - PP_D;
    if (axis < 0)
        return (ppi_slide){.size = 1, .kernel = 1, .stride = 1, .dilation = 1, .windows = 1};
    /*@ assert same_axis: \let all = *op; \let shape = x->shape;
          all.axis[axis] == op->axis[axis] && shape.size[2 + axis] == x->shape.size[2 + axis]; */
    return ppi_slide_along(op->policy, op->axis[axis], axis, x->shape.size[2 + axis]).slide;
}

/*@ lemma unit_factor: \forall integer a; pp_product(a, 1) == a;
    predicate is_product(integer product, integer a, integer b, integer c, integer d) =
      pp_product(a, b) <= INT64_MAX && pp_product(pp_product(a, b), c) <= INT64_MAX &&
      product == pp_product(pp_product(pp_product(a, b), c), d) <= INT64_MAX;
    lemma three_kernels: \forall pp_columns op, pp_shape x, integer C, n;
      1 <= n <= 3 && C <= INT64_MAX && pp_col_countable(op, C, x, 2, n) ==>
        pp_col_rows(op, C, 1) <= INT64_MAX && (2 <= n ==> pp_col_rows(op, C, 2) <= INT64_MAX) &&
        is_product(pp_col_rows(op, C, n), C, taps_on(op, n - 3), taps_on(op, n - 2),
                   taps_on(op, n - 1));
    lemma three_counts: \forall pp_columns op, pp_shape x, integer C, n;
      1 <= n <= 3 && pp_col_countable(op, C, x, 2, n) ==>
        pp_col_columns(op, x, 2, 1) <= INT64_MAX &&
        (2 <= n ==> pp_col_columns(op, x, 2, 2) <= INT64_MAX) &&
        is_product(pp_col_columns(op, x, 2, n), 1, windows_on(op, x, n - 3),
                   windows_on(op, x, n - 2), windows_on(op, x, n - 1));

    lemma plain_product: \forall integer a, b; pp_product(a, b) == ppi_times(a, b);
    lemma plain_product_3: \forall integer a, b, c;
      pp_product(pp_product(a, b), c) == ppi_times(ppi_times(a, b), c);
    lemma plain_product_4: \forall integer a, b, c, d;
      pp_product(pp_product(pp_product(a, b), c), d) == ppi_times(ppi_times(ppi_times(a, b), c), d);
    lemma plain_products: \forall integer product, a, b, c, d;
      is_product(product, a, b, c, d) ==> ppi_is_product(product, a, b, c, d); */

ppi_slides ppi_slides_over(const pp_columns *op, const pp_view *x)
{
    ppi_counted found = ppi_count_axes(*op, x->shape.size[1], x->shape, 2);
    if (found.status.rule != PP_OK)
        return (ppi_slides){.status = found.status};
    return (ppi_slides){found.status,       slide(op, x, PP_D), slide(op, x, PP_H),
                        slide(op, x, PP_W), found.rows,         found.windows};
}
