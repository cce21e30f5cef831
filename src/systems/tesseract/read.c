/* Reads Tesseract's layer record. */
#include <stdbool.h>

#include "systems/tesseract/format.h"

/*@ requires \valid_read(bytes + (at .. at + 3)) && 0 <= at <= INT64_MAX - 3;
    assigns \nothing;
    ensures 0 <= \result == pp_u32_at(bytes, at) <= UINT32_MAX; */
static int64_t unsigned_at(const uint8_t *bytes, int64_t at)
{
    return bytes[at] + 256 * (bytes[at + 1] + 256 * (bytes[at + 2] + 256 * (int64_t)bytes[at + 3]));
}

/*@ requires \valid_read(bytes + (at .. at + 3)) && 0 <= at <= INT64_MAX - 3;
    assigns \nothing;
    ensures \result == pp_i32_at(bytes, at); */
static int32_t signed_at(const uint8_t *bytes, int64_t at)
{
    int64_t value = unsigned_at(bytes, at);
    return (int32_t)(value > INT32_MAX ? value - UINT32_MAX - 1 : value);
}

/*@ assigns \nothing;
    ensures \result.rule != PP_OK; */
static pp_status truncated(int64_t length, int64_t needed)
{
    return ppi_refuse(PP_RULE_TESSERACT_TRUNCATED, PPI_NO_AXIS, length, needed);
}

/*@ requires \valid_read(bytes + (0 .. TYPE_NAME + length - 1));
    requires bytes[0] == 0 && length == pp_u32_at(bytes, TYPE_NAME_LENGTH);
    requires type == PP_TESSERACT_MAXPOOL || type == PP_TESSERACT_RECONFIG;
    assigns \nothing;
    ensures \result <==> pp_record_type(bytes) == type; */
static bool names_type(const uint8_t *bytes, int64_t length, int32_t type)
{
    ppi_type_name name = ppi_tesseract_type_name(type);
    if (length != name.length)
        return false;
    /*@ loop invariant 0 <= i <= length;
        loop invariant \forall integer j; 0 <= j < i ==> name.bytes[j] == bytes[TYPE_NAME + j];
        loop assigns i;
        loop variant length - i; */
    for (int64_t i = 0; i < length; i++)
        if (bytes[TYPE_NAME + i] != name.bytes[i])
            return false;
    return true;
}

typedef struct layer_type {
    pp_status status;
    int32_t type;
    int64_t size; /* bytes that it takes */
} layer_type;

/* An unknown name gives type 0, as Tesseract's "Invalid" does. */
/*@ requires \valid_read(bytes + (0 .. length - 1));
    assigns \nothing;
    ensures \result.status.rule == PP_OK <==> pp_record_head(bytes) <= length;
    ensures \result.status.rule == PP_OK ==> \result.type == pp_record_type(bytes) &&
      1 <= \result.size == pp_record_head(bytes) <= TYPE_NAME + UINT32_MAX; */
static layer_type read_type(const uint8_t *bytes, int64_t length)
{
    layer_type found = {ppi_ok(), 0, 1};
    if (length >= 1 && bytes[0] != 0) {
        found.type = bytes[0];
        return found;
    }
    found.size = TYPE_NAME + (length >= TYPE_NAME ? unsigned_at(bytes, TYPE_NAME_LENGTH) : 0);
    if (length < found.size)
        found.status = truncated(length, found.size);
    else if (names_type(bytes, found.size - TYPE_NAME, PP_TESSERACT_MAXPOOL))
        found.type = PP_TESSERACT_MAXPOOL;
    else if (names_type(bytes, found.size - TYPE_NAME, PP_TESSERACT_RECONFIG))
        found.type = PP_TESSERACT_RECONFIG;
    return found;
}

/*@ requires 0 <= head && head + HEAD_SIZE <= tail <= INT64_MAX - TAIL_SIZE;
    requires type == pp_record_type(bytes) && head == pp_record_head(bytes) &&
      tail == pp_record_tail(bytes);
    requires \valid_read(bytes + (0 .. tail + TAIL_SIZE - 1));
    assigns \nothing;
    ensures pp_record_stores(bytes, \result) && pp_record_unreserved(\result);
    ensures pp_record_writable(\result) ==> pp_record_read(bytes, \result); */
static pp_tesseract_record read_fields(const uint8_t *bytes, int32_t type, int64_t head,
                                       int64_t tail)
{
    pp_tesseract_record record = {.type = type};
    record.training = bytes[head + HEAD_TRAINING] == 1;
    record.needs_backprop = bytes[head + HEAD_NEEDS_BACKPROP] != 0;
    record.flags = signed_at(bytes, head + HEAD_FLAGS);
    record.inputs = signed_at(bytes, head + HEAD_INPUTS);
    record.x_scale = signed_at(bytes, tail + TAIL_X_SCALE);
    record.y_scale = signed_at(bytes, tail + TAIL_Y_SCALE);
    record.outputs = ppi_tesseract_outputs(record);
    record.name_offset = head + HEAD_SIZE;
    record.name_length = tail - record.name_offset;
    record.length = tail + TAIL_SIZE;
    return record;
}

pp_status pp_tesseract_read(const uint8_t *bytes, int64_t length, pp_tesseract_record *record)
{
    layer_type layer = read_type(bytes, length);
    if (layer.status.rule != PP_OK)
        return layer.status;
    /* Other layers have other tails, so their length says nothing. */
    if (layer.type != PP_TESSERACT_MAXPOOL && layer.type != PP_TESSERACT_RECONFIG)
        return ppi_refuse(PP_RULE_TESSERACT_TYPE, PPI_NO_AXIS, layer.type, 0);

    int64_t head = layer.size;
    int64_t tail = head + HEAD_SIZE;
    if (length >= tail)
        tail += unsigned_at(bytes, head + HEAD_NAME_LENGTH);
    if (length < tail + TAIL_SIZE)
        return truncated(length, tail + TAIL_SIZE);

    int32_t weights = signed_at(bytes, head + HEAD_WEIGHTS);
    if (weights != 0)
        return ppi_refuse(PP_RULE_TESSERACT_WEIGHTS, PPI_NO_AXIS, weights, 0);
    pp_tesseract_record found = read_fields(bytes, layer.type, head, tail);
    pp_status status = ppi_check_tesseract_record(found);
    if (status.rule == PP_OK)
        *record = found;
    return status;
}
