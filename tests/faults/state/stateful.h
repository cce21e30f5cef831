/* Backends whose answer depends on their earlier cases, or on luck. */
#ifndef TESTS_FAULTS_STATE_STATEFUL_H
#define TESTS_FAULTS_STATE_STATEFUL_H

#include "generate/random.h"
#include "tests/faults/specimen.h"

typedef struct Process Process;

typedef struct {
    /* Where it may differ from the reference. If it is `one_in` some calls, also how. */
    Specimen specimen;
    int64_t one_in;

    /* Otherwise it answers so. The operation has values. */
    Answer (*answer)(Process *process, const Case *test, const Operation *operation);
    const char *lacks; /* for a cache: the attribute that its key lacks */
    bool meets_empty;  /* the operation may also have an empty output */
} Stateful;

/* One of those, since it was started. */
struct Process {
    const Stateful *backend;
    uint64_t number; /* of its start */
    int64_t calls;   /* on which it may have differed */
    Random luck;
    GHashTable *cache;  /* text -> Case */
    Case *first, *last; /* that its loaded model ran; and the last of any model */
    Result *last_result;
};

Process *process_new(const Stateful *backend, uint64_t seed);
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

/* These fit an Inquest. */
Answer process_answer(void *data, const Case *test);
void process_restart(void *data);

/* Each list ends in one without a name. */
extern const Stateful state_faults[], race_faults[], legal_with_state[];

/* NULL if there is none of that name. */
const Stateful *stateful_named(const char *name);

/* Tries those of `names`, or all for NULL. Prints their scores, and returns how many fell short. */
int try_stateful(uint64_t seed, char **names, bool verbose);

#endif
