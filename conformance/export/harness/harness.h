/* Runs the vectors of vectors.c through poolproof_plugin, without a C library or a heap. */
#ifndef POOLPROOF_HARNESS_H
#define POOLPROOF_HARNESS_H

#include "slots.h"

PP_BEGIN_DECLS

/* Writes the log, a character at a time, for `poolproof verify cases.jsonl LOG`. */
void pp_harness_run(void (*put)(char character));

/* The rest is between harness.c and vectors.c. */

/* A 32-bit word of a pp_pool, pp_roi or pp_columns. The words not listed are zero. */
typedef struct {
    uint32_t number, value;
} HarnessWord;

typedef struct {
    const char *id;          /* in JSON; NULL ends the list */
    const char *headings[2]; /* each output's JSON, up to its values */
    const HarnessWord *words;
    const Slot *slots;
    uint8_t kind, word_count, slot_count;
} HarnessVector;

extern const HarnessVector pp_harness_vectors[];

/* Room for the tensors of any one vector, each rounded up to 8 bytes. */
extern uint64_t pp_harness_arena[];

PP_END_DECLS

#endif
