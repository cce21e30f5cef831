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
    const char *unjudged[2]; /* each output's set of the cells that may stay unwritten */
    const HarnessWord *words;
    const Slot *slots;
    uint8_t kind, word_count, slot_count;
} HarnessVector;

extern const HarnessVector pp_harness_vectors[];

/* Room for the slots of any one vector. */
extern uint64_t pp_harness_arena[];

/* The bytes on each side of a tensor that show a stray write. */
#define HARNESS_CANARIES 32

/* A slot's part of the arena: canaries, its tensor, canaries and, for an output, a set of cells. */
static inline size_t harness_room(const Slot *slot)
{
    size_t set = slot->is_output ? (slot_cells(slot) + 7) / 8 : 0;
    return (HARNESS_CANARIES + slot_bytes(slot) + HARNESS_CANARIES + set + 7) / 8 * 8;
}

PP_END_DECLS

#endif
