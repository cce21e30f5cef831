#include "systems/dldt/geometry.h"

typedef struct pads {
    int64_t begin, end;
} pads;

/* DLDT-PADS: the Engine's pads come from a routine of their own, which ignores the size. */
/*@ requires 1 <= size && 1 <= axis.kernel <= INT32_MAX && 1 <= axis.stride;
    assigns \nothing;
    ensures pp_dldt_pads(same != 0, size, axis, \result.begin, \result.end); */
static pads reported_pads(pp_pool_axis axis, int64_t size, bool same)
{
    int64_t overhang = axis.kernel - 1 - (size - 1) % axis.stride;
    int64_t total = overhang > 0 ? overhang : 0;
    //@ assert total == pp_dldt_same_total(size, axis.kernel, axis.stride);
    pads found = {same ? total / 2 : axis.pad_begin, same ? total - total / 2 : axis.pad_end};
    return found;
}

pp_pool_geometry ppi_dldt_geometry(pp_pool pool, const pp_shape *input, pp_shape output, bool same)
{
    pp_pool_geometry g = {.output = {input->rank, {output.size[0], output.size[1]}}};
    /*@ loop invariant 0 <= axis <= input->rank - 2;
        loop invariant done: \forall integer i; 0 <= i < axis ==>
          pp_dldt_pads(same != 0, input->size[2 + i], pool.axis[i], g.pad_begin[i], g.pad_end[i]) &&
          pp_dldt_axis_size(pool, i, input->size[2 + i], g.output.size[2 + i]);
        loop invariant g.output.size[0] == input->size[0] && g.output.size[1] == input->size[1];
        loop invariant \forall integer i; 2 + axis <= i < 8 ==> g.output.size[i] == 0;
        loop invariant \forall integer i; axis <= i < 6 ==> g.pad_begin[i] == g.pad_end[i] == 0;
        loop assigns axis, g.output.size[..], g.pad_begin[..], g.pad_end[..];
        loop variant input->rank - axis; */
    for (int64_t axis = 0; axis < input->rank - 2; axis++) {
        //@ assert ppi_dldt_axis_fits(pool, axis, input->size[2 + axis]);
        pads reported = reported_pads(pool.axis[axis], input->size[2 + axis], same);
        g.output.size[2 + axis] = output.size[2 + axis];
        g.pad_begin[axis] = reported.begin;
        g.pad_end[axis] = reported.end;
    }
    return g;
}
