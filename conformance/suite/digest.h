/* A fingerprint of a set of cases. Order does not matter, so the digests of shards add up to the
 * digest of the whole. It detects an unintended change; it is not a signature. */
#ifndef SUITE_DIGEST_H
#define SUITE_DIGEST_H

#include <stdint.h>

#include "case/case.h"

/* Starts as {0}. */
typedef struct {
    uint64_t sum[2];
} Digest;

/* Takes in what a backend is sent: id, operator, attributes and inputs. */
void digest_add_case(Digest *digest, const Case *test);
void digest_merge(Digest *digest, const Digest *part);

/* What a device's log says beside an id, which two models may give to different cases. */
uint16_t digest_of_vector(const Case *test);

/* 32 hexadecimal digits, which the caller frees. */
char *digest_text(const Digest *digest);

#endif
