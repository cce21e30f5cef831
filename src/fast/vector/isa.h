/* Kernels are written once and compiled for each instruction set, with PPI_ISA set to portable,
 * avx2, avx512 or neon.
 *
 *   in a header     PPI_DECLARE(void, ppi_kernel, (const job *job, int64_t first));
 *   in the kernel   void PPI_ISA_NAME(ppi_kernel)(const job *job, int64_t first) { ... }
 *   in its caller   PPI_CALL(path, ppi_kernel, &job, 0);  or  PPI_PICK(path, ppi_kernel)
 *
 * In a template, the name is PP_NAME(ppi_kernel). `path` comes from ppi_choose_path. */
#ifndef POOLPROOF_FAST_VECTOR_ISA_H
#define POOLPROOF_FAST_VECTOR_ISA_H

#include "poolproof/fast.h"

#ifndef PPI_ISA
#define PPI_ISA portable
#endif

/* Not PP_JOIN, which cannot expand inside PP_NAME. */
#define PPI_PASTE_ISA(name, isa) name##_##isa
#define PPI_JOIN_ISA(name, isa) PPI_PASTE_ISA(name, isa)
#define PPI_ISA_NAME(name) PPI_JOIN_ISA(name, PPI_ISA)

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are not expressions. */
#define PPI_DECLARE(result, name, parameters)                                                      \
    result PP_JOIN(name, portable) parameters, PP_JOIN(name, avx2) parameters,                     \
        PP_JOIN(name, avx512) parameters, PP_JOIN(name, neon) parameters

/* Only the instruction sets of the target are built. `tail` follows each name. */
#if defined(__x86_64__)
#define PPI_SWITCH(path, name, tail)                                                               \
    ((path) == PP_PATH_AVX512 ? PP_JOIN(name, avx512) tail                                         \
     : (path) == PP_PATH_AVX2 ? PP_JOIN(name, avx2) tail                                           \
                              : PP_JOIN(name, portable) tail)
#elif defined(__AARCH64EL__)
#define PPI_SWITCH(path, name, tail)                                                               \
    ((path) == PP_PATH_NEON ? PP_JOIN(name, neon) tail : PP_JOIN(name, portable) tail)
#else
#define PPI_SWITCH(path, name, tail) ((void)(path), PP_JOIN(name, portable) tail)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#define PPI_CALL(path, name, ...) PPI_SWITCH(path, name, (__VA_ARGS__))
#define PPI_PICK(path, name) PPI_SWITCH(path, name, )

/* The floats or 32-bit integers in one vector, and the bytes. */
#define PPI_LANES_portable 4
#define PPI_LANES_neon 4
#define PPI_LANES_avx2 8
#define PPI_LANES_avx512 16
#define PPI_MOST_LANES 16
#define PPI_LANES PPI_ISA_NAME(PPI_LANES)
#define PPI_BYTE_LANES (4 * PPI_LANES)

/* The same for templates, as PP_NAME(PPI_WIDTH). */
#define PPI_WIDTH_f32 PPI_LANES
#define PPI_WIDTH_i32 PPI_LANES
#define PPI_WIDTH_i8 PPI_BYTE_LANES
#define PPI_WIDTH_u8 PPI_BYTE_LANES

/* At -O2 a compiler neither specialises a function for constant arguments nor unrolls a loop.
 * PPI_INLINE does the first, and PPI_UNROLL, before a loop of a constant count, the second.
 * Inlined at -O0, code that a constant rules out stays, and GCC warns of it. */
#ifdef __OPTIMIZE__
#define PPI_INLINE static inline __attribute__((always_inline))
#else
#define PPI_INLINE static inline
#endif
#define PPI_UNROLL _Pragma("GCC unroll 16")

/* A loop of a constant count, over vectors that must stay in registers. */
#define PPI_FOR(k, count)                                                                          \
    PPI_UNROLL                                                                                     \
    for (int64_t k = 0; (k) < (count); (k)++)

/* A function whose loops need every register. */
#define PPI_APART static __attribute__((noinline))

#endif
