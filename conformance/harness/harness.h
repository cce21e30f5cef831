/* Runs the vectors of vectors.c through poolproof_plugin, without a C library or a heap. */
#ifndef POOLPROOF_HARNESS_H
#define POOLPROOF_HARNESS_H

#include "calls.h"

PP_BEGIN_DECLS

/* Writes the log, a character at a time, for `poolproof verify cases.jsonl LOG`. */
void pp_harness_run(void (*put)(char character));

/* The same from case number `first`, which is its line in cases.jsonl. */
void pp_harness_run_from(void (*put)(char character), uint32_t first);

enum pp_harness_stop {
    PP_HARNESS_RESET, /* for a reason that is not known */
    PP_HARNESS_FAULT,
    PP_HARNESS_HANG,
};

/* Keep one in memory that a reset leaves alone. It may hold anything at power-up. */
typedef struct pp_harness_progress {
    uint32_t stop;    /* a pp_harness_stop, which a handler may set before it resets the device */
    uint32_t address; /* likewise: of the instruction that was running, or 0 */
    uint32_t number, running, seal; /* the harness's own */
} pp_harness_progress;

/* Call this at every boot. If the boot before ended in a case, it reports that case as stopped and
 * goes on with the next. It returns after the last, and would then start anew. */
void pp_harness_resume(void (*put)(char character), volatile pp_harness_progress *progress);

/* The rest is between harness.c and vectors.c. */

/* A 32-bit word of a CallParameters. */
typedef struct {
    uint32_t number, value;
} HarnessWord;

typedef enum {
    HARNESS_NO_INSTANCE,
    HARNESS_NEW_INSTANCE,
    HARNESS_SAME_INSTANCE, /* as the vector before */
} HarnessInstance;

typedef struct {
    const char *id;          /* in JSON; NULL ends the list */
    const char *headings[2]; /* each output's JSON, up to its values */
    const char *unjudged[2]; /* each output's set of the cells that may stay unwritten */
    /* The words of the kernel's call that are not zero, then those in which the question to the
     * shape function differs from that. A vector may lack either. */
    const HarnessWord *words;
    const Slot *slots;
    uint8_t kind, type, word_count, question_count, slot_count;
    uint8_t instance; /* a HarnessInstance */
    uint16_t digest;  /* of the case */
} HarnessVector;

typedef struct {
    uint32_t alignment, may_read_past; /* from the profile */
    uint32_t digest;                   /* of the cases */
    size_t arena_size;
} HarnessSetup;

extern const HarnessVector pp_harness_vectors[];
extern const HarnessSetup pp_harness_setup;

/* Room for the slots of any one vector. What they leave is for scratch. */
extern uint64_t pp_harness_arena[];

/* The bytes on each side of a buffer that show a stray write. */
#define HARNESS_CANARIES 32

/* Those after a buffer, which cover what may be read there. */
static inline size_t harness_trail(const HarnessSetup *setup, int is_input)
{
    return is_input && setup->may_read_past > HARNESS_CANARIES ? setup->may_read_past
                                                               : HARNESS_CANARIES;
}

/* The most of the arena that a buffer takes, with its alignment and canaries. */
static inline size_t harness_room(const HarnessSetup *setup, size_t size, int is_input)
{
    size_t skipped = 2 * (size_t)setup->alignment;
    return (skipped + HARNESS_CANARIES + size + harness_trail(setup, is_input) + 7) / 8 * 8;
}

/* An output is followed by a set of its cells. */
static inline size_t harness_slot_room(const HarnessSetup *setup, const Slot *slot)
{
    size_t set = slot->is_output ? (slot_cells(slot) + 7) / 8 : 0;
    size_t skipped = slot->skew ? SLOT_SKEW_PERIOD : 0;
    return harness_room(setup, skipped + slot_span_bytes(slot) + set, !slot->is_output);
}

/* The log has {"running":ID,"number":N} before a case's calls, and this after them, on one line
 * unless the kernel prints. So a log that is cut between lines shows no case as running. */
#define HARNESS_RETURNED "{\"returned\":true}"

/* Where a case's calls gave different values, a line before its result has a second one under this
 * key. */
#define HARNESS_OTHER_CALL "other_call"

PP_END_DECLS

#endif
