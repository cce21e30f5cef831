/* Trusted: CALL-MODES. The prover takes IEEE 754's default modes for granted, and cannot see the
 * register that holds them. Each entry point that computes with floats therefore starts with
 *
 *     PPI_USE_DEFAULT_FLOAT_MODES();
 *
 * which sets this thread's modes until the end of the block, and touches no memory of the call's. */
#ifndef POOLPROOF_TRUSTED_FLOAT_MODES_H
#define POOLPROOF_TRUSTED_FLOAT_MODES_H

#ifdef __FRAMAC__
#define PPI_USE_DEFAULT_FLOAT_MODES()
#else

/* How the modes differ from the default ones; 0 if they do not. */
typedef unsigned long ppi_float_modes;

/* Sets the default modes, and returns those that it found. */
ppi_float_modes ppi_clear_float_modes(void);

void ppi_restore_float_modes(const ppi_float_modes *modes);

#define PPI_USE_DEFAULT_FLOAT_MODES()                                                              \
    __attribute__((cleanup(ppi_restore_float_modes), unused))                                      \
    const ppi_float_modes callers_modes = ppi_clear_float_modes()
#endif

#endif
