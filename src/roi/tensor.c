#include "roi/tensor.h"

/*@ requires 0 <= offset && ppi_roi_readable(buffer, offset + 1);
    assigns \nothing;
    ensures pp_same_f64(\result, ppi_roi_element(buffer, offset)); */
static double element(ppi_roi_buffer buffer, int64_t offset)
{
    if (buffer.type == PP_F32)
        return buffer.f32[offset];
    if (buffer.type == PP_F64)
        return buffer.f64[offset];
    if (buffer.type == PP_I8)
        return buffer.i8[offset];
    if (buffer.type == PP_U8)
        return buffer.u8[offset];
    if (buffer.type == PP_F16)
        return pp_float_from_f16(buffer.f16[offset]);
    return pp_float_from_bf16(buffer.bf16[offset]);
}

double ppi_roi_load(ppi_roi_buffer buffer, ppi_grid g, pp_cell at)
{
    return element(buffer, ppi_locate(g, at));
}

double ppi_roi_cell_of(ppi_roi_buffer x, ppi_grid g, pp_cell plane, int64_t h, int64_t w)
{
    return ppi_roi_load(x, g, (pp_cell){plane.n, plane.c, 0, h, w});
}
