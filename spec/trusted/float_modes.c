#include "spec/trusted/float_modes.h"

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "the library's results depend on IEEE 754 arithmetic: build it without -ffast-math or -Ofast"
#endif

/* For each processor: its control register, and in MODES the bits that change results. They are 0
 * by default. Flags and traps are left as they are. The clobbers hold loads and stores, and so the
 * arithmetic between them, in place even if these functions are inlined. */
#if defined(__SSE2_MATH__)

#define MODES 0xe040UL /* MXCSR: flush to zero, rounding, denormals are zero */

static ppi_float_modes read_control(void)
{
    unsigned control = 0;
    __asm__ volatile("stmxcsr %0" : "=m"(control) : : "memory");
    return control;
}

static void write_control(ppi_float_modes value)
{
    unsigned control = (unsigned)value;
    __asm__ volatile("ldmxcsr %0" : : "m"(control) : "memory");
}

#elif defined(__aarch64__) || defined(__ARM_FP)

#ifdef __aarch64__
#define MODES 0x3c00003UL /* FPCR: default NaN, flush to zero, rounding, AH and FIZ */
#define READ "mrs %0, fpcr"
#define WRITE "msr fpcr, %0"
#else
#define MODES 0x3c00000UL /* FPSCR: default NaN, flush to zero, rounding */
#define READ "vmrs %0, fpscr"
#define WRITE "vmsr fpscr, %0"
#endif

static ppi_float_modes read_control(void)
{
    ppi_float_modes control = 0;
    __asm__ volatile(READ : "=r"(control) : : "memory");
    return control;
}

static void write_control(ppi_float_modes control)
{
    __asm__ volatile(WRITE : : "r"(control) : "memory");
}

#else

/* Elsewhere C reaches only the rounding mode, and floats in software have none. */
#if !defined(__SOFTFP__) && __has_include(<fenv.h>)
#include <fenv.h>
#endif

#ifdef FE_TOWARDZERO
#define MODES (~0UL)
#define read_control() ((ppi_float_modes)(fegetround() ^ FE_TONEAREST))
#define write_control(control) fesetround((int)(control) ^ FE_TONEAREST)
#else
#define MODES 0UL
#define read_control() 0UL
#define write_control(control) (void)(control)
#endif

#endif

ppi_float_modes ppi_clear_float_modes(void)
{
    ppi_float_modes control = read_control();
    if (control & MODES)
        write_control(control & ~MODES);
    return control & MODES;
}

void ppi_restore_float_modes(const ppi_float_modes *modes)
{
    if (*modes)
        write_control(read_control() | *modes);
}
