#include "systems/dldt/sizes.h"

#include "systems/dldt/formulas.h"

/*@ // q is a copy of `pool`.
    predicate holds(pp_pool *q, pp_pool pool, integer axes) = \forall integer i; 0 <= i < axes ==>
      ppi_dldt_has_axis(q, axes, i, pool.padding, pool.ceil_mode != 0, pool.axis[i].kernel,
                        pool.axis[i].stride, pool.axis[i].pad_begin, pool.axis[i].pad_end);
    lemma taken_is_allowed: \forall pp_pool *q, pp_pool pool, pp_shape *input;
      holds(q, pool, input->rank - 2) && pp_legal_pool(q, input->rank) &&
      ppi_dldt_takes(pool, input) ==> pp_pool_shape_allowed(q, input);

    // pp_pool_shape has given g.
    predicate is_shaped(pp_pool *q, pp_pool pool, pp_shape *input, pp_pool_geometry g) =
      holds(q, pool, input->rank - 2) && pp_pool_shape_allowed(q, input) &&
      pp_axes_shaped(q, input, g, input->rank - 2);
    // Z3 looks at an axis of pp_axes_shaped only once it sees its pad, and at one of this once it
    // sees pool.axis[i].
    predicate is_sized(pp_pool pool, pp_shape *input, pp_pool_geometry g) =
      \forall integer i; 0 <= i < input->rank - 2 && g.pad_begin[i] <= INT64_MAX ==>
        pool.axis[i].dilation <= INT64_MAX ==> !pp_is_small &&
        ppi_dldt_axis_fits(pool, i, input->size[2 + i]) &&
        pp_dldt_axis_size(pool, i, input->size[2 + i], g.output.size[2 + i]);
    lemma shaped_is_sized: \forall pp_pool *q, pp_pool pool, pp_shape *input, pp_pool_geometry g;
      is_shaped(q, pool, input, g) ==> is_sized(pool, input, g);
    lemma sized_fits: \forall pp_pool pool, pp_shape *input, pp_pool_geometry g;
      is_sized(pool, input, g) && 3 <= input->rank <= 8 && pool.axis[0].dilation == 1 &&
      g.output.size[0] == input->size[0] && g.output.size[1] == input->size[1] ==> !pp_is_small &&
        ppi_dldt_axes_fit(pool, input) && ppi_dldt_has_sizes(pool, input, g.output); */

ppi_dldt_sizes ppi_dldt_infer(pp_pool pool, const pp_shape *input)
{
    const pp_pool copy = pool;
    pp_pool_geometry geometry = {0};
    //@ assert \forall integer i; 0 <= i < 13 ==> copy.reserved[i] == pool.reserved[i];
    /*@ assert \forall integer i; 0 <= i < 11 ==>
          copy.policy.reserved[i] == pool.policy.reserved[i]; */
    //@ assert legal: pp_legal_pool(&copy, input->rank);
    //@ assert held: holds(&copy, pool, input->rank - 2);
    //@ assert taken: ppi_dldt_takes(pool, input) ==> pp_pool_shape_allowed(&copy, input);
    //@ assert pool.axis[0].dilation == 1;
    //@ ghost Before:;
    pp_status status = pp_pool_shape(&copy, input, &geometry);
    //@ assert shaped: status.rule == PP_OK ==> is_shaped{Before}(&copy, pool, input, geometry);
    //@ assert status.rule == PP_OK ==> is_sized{Before}(pool, input, geometry);
    /*@ assert sized: status.rule == PP_OK ==> ppi_dldt_takes{Before}(pool, input) &&
          ppi_dldt_has_sizes{Before}(pool, input, geometry.output); */
    ppi_dldt_sizes found = {status, geometry.output};
    return found;
}
