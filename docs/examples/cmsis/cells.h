/* Lets one loop serve int8 and int16. `width` is the size of a cell. */
#ifndef CELLS_H
#define CELLS_H

#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline int32_t load(const void *tensor, int width, int32_t cell)
{
    return width == 1 ? ((const int8_t *)tensor)[cell] : ((const int16_t *)tensor)[cell];
}

static inline void store(void *tensor, int width, int32_t cell, int32_t value)
{
    if (width == 1)
        ((int8_t *)tensor)[cell] = (int8_t)value;
    else
        ((int16_t *)tensor)[cell] = (int16_t)value;
}

#endif
