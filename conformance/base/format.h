/* Tensors, cases and results to and from JSON. docs/cases.md describes the format. */
#ifndef BASE_FORMAT_H
#define BASE_FORMAT_H

#include "case/case.h"

/* A case or result may say "format": 1. A later version is refused. */
#define FORMAT_VERSION 1

#define FORMAT_ERROR format_error_quark()
GQuark format_error_quark(void);

typedef enum {
    FORMAT_ERROR_MALFORMED,
    FORMAT_ERROR_LIMIT,
    FORMAT_ERROR_ENCODING,
} FormatError;

typedef enum {
    ENCODING_DATA,  /* a list of numbers that read back exactly */
    ENCODING_BYTES, /* base64, little-endian */
} Encoding;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* Readers return NULL and name the cause: "inputs[0].data has 3 values; shape [2,2] needs 4".
 * They ignore top-level keys that they do not know, unless one is misspelt or misplaced. */
Tensor *tensor_from_json(json_object *object, const char *name, GError **error);
Case *case_from_json(json_object *object, GError **error);
Result *result_from_json(json_object *object, GError **error);

/* Whether a case states its class, as generated ones do. What is wrong with it is then meant. */
bool case_is_classed(json_object *object);

/* The caller owns the object, and may add keys to it. ENCODING_DATA gives a list that is only for
 * writing, or bytes where the list might not fit in a line. */
json_object *tensor_to_json(const Tensor *tensor, Encoding encoding);
json_object *case_to_json(const Case *test, Encoding encoding);
json_object *result_to_json(const Result *result, Encoding encoding);

/* For a file that `verify` will read: in bytes, and with its promises. */
json_object *case_to_stored_json(const Case *test);

/* A JSON number, or "nan", "inf" or "-inf". */
json_object *number_to_json(double value);
bool number_from_json(json_object *object, double *value);

/* An integer, or a number such as 2.0 that equals one. False if it does not fit in 64 bits. */
bool integer_from_json(json_object *object, int64_t *value);
json_object *integers_to_json(const int64_t *values, int count);

/* A deep copy: json-c's objects are not safe to share between threads. */
json_object *json_copy(json_object *object);

/* Equal values, whatever the order of keys: 2 is 2.0, true is 1, and NaN is NaN and "nan". -0 is
 * not 0. */
bool json_same(json_object *a, json_object *b);

/* The start of a value's JSON text, for a message; the caller frees it. */
char *json_excerpt(json_object *object);

/* Sets "NAME is VALUE; it must be DEMAND", where NULL is "missing", and returns false. */
bool format_demand(GError **error, const char *name, json_object *value, const char *demand);

#endif
