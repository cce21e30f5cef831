/* The pooling-like nodes of the models that a run answers for, and what became of each one's
 * cases. Threads may share a roster. */
#ifndef REPORT_ROSTER_H
#define REPORT_ROSTER_H

#include "base/json.h"
#include "report/tally.h"

typedef struct {
    char *file, *sha256;
    char **input_shapes; /* as --input-shape had them */
    GPtrArray *nodes;    /* of ModelNode */
    GHashTable *by_id;
} ModelFile;

/* A number of a node's cases. The essential ones have each pattern of values between them. */
typedef struct {
    uint64_t all, essential;
} CaseCount;

typedef struct ModelNode ModelNode;
struct ModelNode {
    const ModelFile *model;
    char *id; /* its number and its name or operator, which starts the ids of its cases */
    char *op;

    /* Each may be NULL. */
    char *name, *dialect, *dtype;
    json_object *input_shape, *output_shape;
    char *parameters;      /* its attributes and scales, in words */
    char *note;            /* what its cases leave out of it, or change */
    char *left_out;        /* why it has no cases: completes "left out, since" */
    const ModelNode *twin; /* an earlier node, whose cases are this one's too */

    bool required; /* the run is inconclusive unless its values are judged */

    /* Of its own cases. */
    bool offered, in_other_shard; /* some case with values was */
    bool judged;                  /* see promises_note */
    CaseCount selected, run;
    CaseCount absent, omitted; /* left out of the file that is read, and of the one being written */
    char *room;                /* the options of generate that hold the essential ones; or NULL */
    Counts counts;
    uint64_t too_wide, declined, unjudged; /* of those with values */
    GPtrArray *failing;                    /* ids */
};

typedef struct Roster Roster;

Roster *roster_new(void);
void roster_free(Roster *roster);

/* An array of ModelFile, for when no thread adds to it any more. */
const GPtrArray *roster_models(const Roster *roster);

/* The one that the roster has already, or a new one. */
ModelFile *roster_model(Roster *roster, const char *file, const char *sha256, char **input_shapes);

/* From what model_node_to_json writes. A node that the model has already is kept, unless only the
 * new one has cases. NULL if the id or the operator is missing. */
ModelNode *model_add_node(ModelFile *model, json_object *entry);
json_object *model_node_to_json(const ModelNode *node);

/* The file, its digest and the input shapes. */
json_object *model_to_json(const ModelFile *model);

/* "node 'pool1' (MaxPool)". The caller frees it. */
char *model_node_label(const ModelNode *node);

/* For each case of a node that the names select, of this shard or another. */
void roster_offer(Roster *roster, ModelNode *node, const Case *test, bool in_shard, bool essential);

/* For each offered case that a file has no room for, before any is marked. `room` is an option that
 * would hold every node's essential cases. */
void roster_omit(Roster *roster, const char *id, const char *room);

/* For an offered case that no budget would put in the file. */
void roster_withdraw(Roster *roster, const Case *test);

/* An option for `room`, where cases are counted. The caller frees it. */
char *model_room_in_cases(const ModelFile *model);

/* Writes into a case its node and all the others, so that whoever judges it later is held to them. */
void roster_mark(Roster *roster, Case *test);

/* Takes up that mark, and gives the case's node. NULL if the mark is damaged. */
ModelNode *roster_take_up(Roster *roster, const Case *test, bool *essential);

/* NULL for a case that was not offered for a node of this shard. */
const ModelNode *roster_node_of(Roster *roster, const Case *test);

bool roster_is_essential(Roster *roster, const Case *test);

/* For each case that is counted. `judged` is promises_note's `values_judged`. */
void roster_note(Roster *roster, const Case *test, const Fate *fate, bool judged);

/* Why no value of the node was judged; NULL if some was. The caller frees it. */
char *model_node_gap(const ModelNode *node);

/* Why the values that were judged do not show that it conforms; or NULL. The caller frees it. */
char *model_node_doubt(const ModelNode *node);

/* Its selected cases, with those that its file had no room for. */
CaseCount model_node_cases(const ModelNode *node);

/* Whether it is required, and not left to another shard. */
bool model_node_is_due(const ModelNode *node);

/* Appends to an array that owns its strings a phrase for each node that is due and has a gap,
 * or is in doubt. */
void roster_add_unmet(const Roster *roster, GPtrArray *phrases);

#endif
