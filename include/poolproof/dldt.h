/* The Inference Engine's (dldt 2019 R1) Pooling layer, from the string parameters of its IR.
 * spec/dldt.md has the rules. */
#ifndef POOLPROOF_DLDT_H
#define POOLPROOF_DLDT_H

#include <stdint.h>

#include "poolproof/linkage.h"
#include "poolproof/pool.h"
#include "poolproof/status.h"
#include "poolproof/tensor.h"

PP_BEGIN_DECLS

/* In these, pp_status.axis is the key at fault: see pp_dldt_key_name. */
enum pp_dldt_rule {
    PP_RULE_DLDT_MISSING = 420,    /* a key that the layer needs is absent */
    PP_RULE_DLDT_NUMBER = 421,     /* a value does not start with a number that fits an int */
    PP_RULE_DLDT_LOW = 422,        /* a negative number, or a 0 in `strides` */
    PP_RULE_DLDT_LONG_LIST = 423,  /* more than PP_DLDT_MAX_LIST entries */
    PP_RULE_DLDT_SHORT_LIST = 424, /* fewer entries than the input has spatial axes */
    PP_RULE_DLDT_METHOD = 425,     /* `pool-method` is neither `max` nor `avg` */
};

#define PP_DLDT_MAX_LIST 12

/* Bytes that need no terminator. */
typedef struct pp_string {
    const char *bytes;
    int64_t length;
} pp_string;

/* Keys that the layer does not read are ignored. Of equal keys, the first counts. A value of
 * negative length is passed over. */
typedef struct pp_dldt_parameter {
    pp_string key, value;
} pp_dldt_parameter;

/*@ predicate pp_readable_string(pp_string text) =
      \valid_read(text.bytes + (0 .. text.length - 1));
    predicate pp_dldt_parameters(pp_dldt_parameter *list, integer count) =
      \forall integer i; 0 <= i < count ==> \valid_read(list + i) &&
        pp_readable_string(list[i].key) && pp_readable_string(list[i].value); */

enum pp_dldt_method {
    PP_DLDT_MAX,
    PP_DLDT_AVERAGE,
};

typedef struct pp_dldt_layer {
    pp_pool pool;              /* the parameters, in the PP_POOL_DLDT_2019R1 dialect */
    pp_pool_geometry geometry; /* the output's shape, and the pads that the Engine reports */
    int32_t method;            /* a pp_dldt_method */
    int32_t reserved[7];
} pp_dldt_layer;

#include "poolproof/spec/systems/dldt-text.h"

#include "poolproof/spec/systems/dldt.h"

/* Parses a layer's parameters and infers its output, for ranks 3 to PP_MAX_RANK. Where the
 * Engine's unsigned subtraction wraps, this refuses with PP_RULE_NO_WINDOW. */
/*@ requires parameters: pp_dldt_parameters(parameters, count);
    requires input: \valid_read(input);
    requires layer: \valid(layer);
    assigns *layer;
    ensures accepts: \result.rule == PP_OK <==> pp_dldt_allowed{Pre}(parameters, count, input);
    ensures refusal_keeps_layer: \result.rule != PP_OK ==> *layer == \old(*layer);
    ensures pool: \result.rule == PP_OK ==>
      pp_dldt_is_pool{Pre}(parameters, count, \old(input->rank) - 2, layer->pool);
    ensures geometry: \result.rule == PP_OK ==> pp_dldt_is_geometry{Pre}(
      layer->pool, pp_dldt_reports_same{Pre}(parameters, count), input, layer->geometry);
    ensures method: \result.rule == PP_OK ==>
      layer->method == pp_dldt_method{Pre}(parameters, count);
    ensures reserved: \result.rule == PP_OK ==> \let all = *layer;
      \forall integer i; 0 <= i < 7 ==> all.reserved[i] == 0; */
PP_MUST_CHECK pp_status pp_dldt_pool_shape(const pp_dldt_parameter *parameters, int64_t count,
                                           const pp_shape *input, pp_dldt_layer *layer);

/* The keys that the layer reads, by number from 0; NULL past the last one. */
/*@ assigns \result \from key;
    ensures accepts: \result != \null <==> 0 <= key <= PP_KEY_POOL;
    ensures letters: \result != \null ==> \forall integer i; 0 <= i <= 26 ==>
      \valid_read(\result + i) && \result[i] == pp_dldt_letter(key, i); */
const char *pp_dldt_key_name(int32_t key);

PP_END_DECLS

#endif
