/* The floating-point modes that a caller may have set, and a way to tell them apart. */
#ifndef TESTS_TRUSTED_MODES_H
#define TESTS_TRUSTED_MODES_H

#include <fenv.h>
#include <float.h>

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

typedef struct modes {
    int rounding;
    int flushes;
} modes;

static const modes standard = {FE_TONEAREST, 0};
static const modes others[] = {
    {FE_TONEAREST, 1}, {FE_UPWARD, 0}, {FE_DOWNWARD, 0}, {FE_TOWARDZERO, 1}};

/* Flushing is what the start-up code of -ffast-math turns on. */
static inline void set_own_modes(modes wanted)
{
    fesetround(wanted.rounding);
#if defined(__x86_64__)
    _MM_SET_FLUSH_ZERO_MODE(wanted.flushes ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
    _MM_SET_DENORMALS_ZERO_MODE(wanted.flushes ? _MM_DENORMALS_ZERO_ON : _MM_DENORMALS_ZERO_OFF);
#elif defined(__aarch64__)
    unsigned long control = 0, flush = 1UL << 24;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(wanted.flushes ? control | flush : control & ~flush));
#endif
}

/* A number for how this thread's arithmetic behaves. */
static inline int behaviour(void)
{
    volatile float tiny = FLT_TRUE_MIN, one = 1, part = 0.75f * FLT_EPSILON;
    volatile float doubled = tiny + tiny, above = one + part, below = -one - part;
    return (doubled > 0) + 2 * (above > one) + 4 * (below < -one);
}

#endif
