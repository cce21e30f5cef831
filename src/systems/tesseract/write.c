/* Writes Tesseract's layer record. */
#include "systems/tesseract/format.h"

/* Four bytes, little-endian, two's complement. */
/*@ requires \valid(bytes + (at .. at + 3)) && 0 <= at <= INT64_MAX - 4;
    requires INT32_MIN <= value <= UINT32_MAX;
    assigns bytes[at .. at + 3];
    ensures pp_u32_at(bytes, at) == (value < 0 ? value + 0x100000000 : value); */
static void put_word(uint8_t *bytes, int64_t at, int64_t value)
{
    int64_t word = value < 0 ? value + UINT32_MAX + 1 : value;
    bytes[at] = (uint8_t)(word % 256);
    bytes[at + 1] = (uint8_t)(word / 256 % 256);
    bytes[at + 2] = (uint8_t)(word / 256 / 256 % 256);
    bytes[at + 3] = (uint8_t)(word / 256 / 256 / 256);
}

/*@ requires 0 <= name.length <= LONGEST_TYPE_NAME;
    requires \valid(bytes + (0 .. TYPE_NAME + name.length - 1));
    assigns bytes[0 .. TYPE_NAME + name.length - 1];
    ensures bytes[0] == 0 && pp_u32_at(bytes, TYPE_NAME_LENGTH) == name.length;
    ensures \forall integer j; 0 <= j < name.length ==> name.bytes[j] == bytes[TYPE_NAME + j]; */
static void put_type(uint8_t *bytes, ppi_type_name name)
{
    bytes[0] = 0;
    put_word(bytes, TYPE_NAME_LENGTH, name.length);
    /*@ loop invariant 0 <= i <= name.length;
        loop invariant \forall integer j; 0 <= j < i ==> name.bytes[j] == bytes[TYPE_NAME + j];
        loop assigns i, bytes[TYPE_NAME .. TYPE_NAME + name.length - 1];
        loop variant name.length - i; */
    for (int64_t i = 0; i < name.length; i++)
        bytes[TYPE_NAME + i] = name.bytes[i];
}

/*@ predicate has_type(uint8_t *b, integer layer, integer head) =
      b[0] == 0 && pp_record_type(b) == layer && pp_record_head(b) == head &&
      (layer == PP_TESSERACT_MAXPOOL || layer == PP_TESSERACT_RECONFIG);
    predicate has_head(uint8_t *b, integer head, pp_tesseract_record r) =
      b[head] == (r.training != 0 ? 1 : 0) && b[head + 1] == (r.needs_backprop != 0 ? 1 : 0) &&
      pp_i32_at(b, head + 2) == r.flags && pp_i32_at(b, head + 6) == r.inputs &&
      pp_i32_at(b, head + 10) == pp_record_outputs(r) && pp_i32_at(b, head + 14) == 0 &&
      pp_u32_at(b, head + 18) == r.name_length;

    predicate kept{Before, After}(uint8_t *b, integer end) =
      \forall integer i; 0 <= i < end ==> \at(b[i], After) == \at(b[i], Before);
    lemma type_kept{Before, After}: \forall uint8_t *b, integer layer, head, end;
      kept{Before, After}(b, end) && head <= end && has_type{Before}(b, layer, head) ==>
        has_type{After}(b, layer, head);
    lemma head_kept{Before, After}: \forall uint8_t *b, integer head, end, pp_tesseract_record r;
      kept{Before, After}(b, end) && 0 <= head && head + 22 <= end &&
      has_head{Before}(b, head, r) ==> has_head{After}(b, head, r); */

/*@ requires 0 <= head <= INT32_MAX && \valid(bytes + (head .. head + HEAD_SIZE - 1));
    requires pp_record_writable(record);
    assigns bytes[head .. head + HEAD_SIZE - 1];
    ensures has_head(bytes, head, record) && kept{Pre, Post}(bytes, head); */
static void put_head(uint8_t *bytes, int64_t head, pp_tesseract_record record)
{
    bytes[head + HEAD_TRAINING] = record.training != 0;
    bytes[head + HEAD_NEEDS_BACKPROP] = record.needs_backprop != 0;
    put_word(bytes, head + HEAD_FLAGS, record.flags);
    put_word(bytes, head + HEAD_INPUTS, record.inputs);
    put_word(bytes, head + HEAD_OUTPUTS, ppi_tesseract_outputs(record));
    put_word(bytes, head + HEAD_WEIGHTS, 0);
    put_word(bytes, head + HEAD_NAME_LENGTH, record.name_length);
}

/*@ requires 0 <= at <= INT32_MAX && 0 <= length <= UINT32_MAX;
    requires \valid(bytes + (at .. at + length - 1)) && \valid_read(name + (0 .. length - 1));
    assigns bytes[at .. at + length - 1];
    ensures pp_apart_u8(name, length, bytes + at, length) ==>
      \forall integer j; at <= j < at + length ==> bytes[j] == \old(name[j - at]); */
static void put_name(uint8_t *bytes, int64_t at, const uint8_t *name, int64_t length)
{
    /*@ loop invariant 0 <= i <= length;
        loop invariant pp_apart_u8(name, length, bytes + at, length) ==>
          \forall integer j; at <= j < at + i ==> bytes[j] == \at(name[j - at], Pre);
        loop assigns i, bytes[at .. at + length - 1];
        loop variant length - i; */
    for (int64_t i = 0; i < length; i++)
        bytes[at + i] = name[i];
}

/*@ requires pp_record_writable(record) && \valid(bytes + (0 .. pp_record_size(record) - 1));
    requires \valid_read(name + (0 .. record.name_length - 1));
    requires ppi_is_name_of(type, record.type);
    assigns bytes[0 .. pp_record_size(record) - 1];
    ensures fields: pp_record_written(bytes, record);
    ensures size: pp_record_head(bytes) == TYPE_NAME + type.length;
    ensures name: pp_apart_u8(name, record.name_length, bytes, pp_record_size(record)) ==>
      \let start = TYPE_NAME + type.length + HEAD_SIZE; \forall integer i;
        start <= i < start + record.name_length ==> bytes[i] == \old(name[i - start]); */
static void put_record(uint8_t *bytes, ppi_type_name type, pp_tesseract_record record,
                       const uint8_t *name)
{
    int64_t head = TYPE_NAME + type.length;
    int64_t tail = head + HEAD_SIZE + record.name_length;
    put_type(bytes, type);
    //@ assert has_type(bytes, record.type, head);
    put_head(bytes, head, record);
    //@ ghost Headed:;
    //@ assert has_type(bytes, record.type, head);
    put_name(bytes, head + HEAD_SIZE, name, record.name_length);
    put_word(bytes, tail + TAIL_X_SCALE, record.x_scale);
    put_word(bytes, tail + TAIL_Y_SCALE, record.y_scale);
    //@ assert kept{Headed, Here}(bytes, head + HEAD_SIZE);
    //@ assert has_type(bytes, record.type, head) && has_head(bytes, head, record);
    /*@ assert pp_i32_at(bytes, tail) == record.x_scale &&
          pp_i32_at(bytes, tail + 4) == record.y_scale; */
}

pp_status pp_tesseract_write(const pp_tesseract_record *record, const uint8_t *name, uint8_t *bytes,
                             int64_t length, int64_t *written)
{
    pp_tesseract_record layer = *record;
    pp_status status = ppi_check_tesseract_record(layer);
    if (status.rule != PP_OK)
        return status;
    ppi_type_name type = ppi_tesseract_type_name(layer.type);
    int64_t size = TYPE_NAME + type.length + HEAD_SIZE + layer.name_length + TAIL_SIZE;
    if (length < size)
        return ppi_refuse(PP_RULE_TESSERACT_TRUNCATED, PPI_NO_AXIS, length, size);

    put_record(bytes, type, layer, name);
    *written = size;
    return status;
}
