/* Transposes in squares of PPI_LANES. Bytes are widened, and cross as the bits of floats. */
#include "fast/common/extents.h"
#include "fast/reorder/reorder.h"
#include "fast/vector/vector.h"

PPI_INLINE ppi_v_f32 read_row(bool bytes, const void *x, int64_t at, int64_t count)
{
    if (bytes)
        return ppi_vfrom_bits_i32(ppi_vload_widened_u8((const uint8_t *)x + at, count));
    return ppi_vload_first_f32((const float *)x + at, count);
}

PPI_INLINE void write_column(bool bytes, void *y, int64_t at, ppi_v_f32 v, int64_t count)
{
    if (bytes)
        ppi_vstore_narrowed_u8((uint8_t *)y + at, ppi_vbits_f32(v), count);
    else
        ppi_vstore_first_f32((float *)y + at, v, count);
}

/* The square at (row, column), of which `rows` and `columns` are in the tile. */
PPI_INLINE void transpose_square(bool bytes, ppi_tile t, int64_t row, int64_t column, int64_t rows,
                                 int64_t columns)
{
    ppi_v_f32 square[PPI_LANES];
    PPI_UNROLL
    for (int i = 0; i < PPI_LANES; i++)
        square[i] = i < rows ? read_row(bytes, t.x, (row + i) * t.x_row + column, columns)
                             : ppi_vsplat_f32(0);
    ppi_vtranspose_f32(square);
    PPI_UNROLL
    for (int i = 0; i < PPI_LANES; i++)
        if (i < columns)
            write_column(bytes, t.y, (column + i) * t.y_column + row, square[i], rows);
}

PPI_INLINE void transpose(bool bytes, ppi_tile t)
{
    for (int64_t column = 0; column < t.columns; column += PPI_LANES)
        for (int64_t row = 0; row < t.rows; row += PPI_LANES) {
            int64_t rows = ppi_least(t.rows - row, PPI_LANES);
            int64_t columns = ppi_least(t.columns - column, PPI_LANES);
            if (rows == PPI_LANES && columns == PPI_LANES)
                transpose_square(bytes, t, row, column, PPI_LANES, PPI_LANES);
            else
                transpose_square(bytes, t, row, column, rows, columns);
        }
}

void PPI_ISA_NAME(ppi_transpose_tile)(const ppi_tile *tile)
{
    if (tile->element_bytes == 1)
        transpose(true, *tile);
    else
        transpose(false, *tile);
}
