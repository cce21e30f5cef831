/* Hints that keep stack frames small on a microcontroller. They change no result, and apply only in
 * the amalgamation, where the compiler sees each caller. docs/firmware.md has the budget. */
#ifndef POOLPROOF_CORE_FRAMES_H
#define POOLPROOF_CORE_FRAMES_H

#ifdef PPI_AMALGAMATED
/* The function works in its caller's frame, so a plan that it takes as const is not copied. */
#ifdef __clang__
#define PPI_IN_PLACE __attribute__((always_inline))
#else
#define PPI_IN_PLACE __attribute__((always_inline)) inline
#endif
/* The function's locals stay out of its caller's frame, and its code exists once. */
#define PPI_OWN_FRAME __attribute__((noinline))
#else
#define PPI_IN_PLACE
#define PPI_OWN_FRAME
#endif

#endif
