#include "ref/roi_tensor.h"

double ppi_roi_load(ppi_roi_buffer buffer, ppi_grid g, ppi_cell at)
{
    const int64_t offset = ppi_locate(g, at);
    if (buffer.type == PPI_ROI_f32)
        return buffer.f32[offset];
    if (buffer.type == PPI_ROI_f64)
        return buffer.f64[offset];
    if (buffer.type == PPI_ROI_i8)
        return buffer.i8[offset];
    if (buffer.type == PPI_ROI_u8)
        return buffer.u8[offset];
    if (buffer.type == PPI_ROI_f16)
        return pp_float_from_f16(buffer.f16[offset]);
    return pp_float_from_bf16(buffer.bf16[offset]);
}
