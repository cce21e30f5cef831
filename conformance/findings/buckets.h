/* The collector's state, and its division into groups of one cause. */
#ifndef FINDINGS_BUCKETS_H
#define FINDINGS_BUCKETS_H

#include "findings/diagnose.h"
#include "findings/findings.h"

/* The failing cases of one operator that have the same diagnosis. Strings are interned. */
typedef struct {
    char *key; /* orders buckets, whatever the order in which cases came */
    const char *dialect, *op;
    Symptom symptom;
    const char *plain, *kin;
    GPtrArray *fitting;
    GHashTable *refuted; /* cause -> int64_t, the number of cases */
    Envelope envelope;
    WorstError worst;

    Case *smallest;
    Answer answer;
} Bucket;

struct Findings {
    const Profile *profile;
    bool strict;
    GTree *buckets;       /* key -> Bucket */
    GHashTable *censuses; /* "dialect op" -> Census, of passing and failing cases */
};

const Census *findings_census(const Findings *findings, const Bucket *bucket);

/* Orders cases by size, then by id. */
bool case_is_smaller(const Case *a, const Case *b);

typedef struct {
    const char *cause;
    bool diagnosed;
    GPtrArray *buckets; /* borrowed; at least one */
} Group;

/* A GPtrArray of Group that owns them. Every bucket is in one. */
GPtrArray *group_buckets(const Findings *findings);

/* The bucket's own cause that `cause` is, or is a part of; NULL if there is none. */
const char *bucket_cause_within(const Bucket *bucket, const char *cause);

#endif
