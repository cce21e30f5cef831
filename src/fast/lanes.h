/* A block is the channels that fill one 32-byte vector. */
#ifndef POOLPROOF_FAST_LANES_H
#define POOLPROOF_FAST_LANES_H

#include "poolproof/element.h"

#define PPI_LANES_f32 8
#define PPI_LANES_i8 32
#define PPI_LANES_u8 32

/* The sum of one channel. 32 bits hold PP_MAX_INTEGER_TAPS bytes. */
typedef float ppi_lane_sum_f32;
typedef int32_t ppi_lane_sum_i8;
typedef int32_t ppi_lane_sum_u8;

#endif
