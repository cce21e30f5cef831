/* Writes Tesseract's layer record. */
#include "systems/tesseract/format.h"

/* Four bytes, little-endian, two's complement. */
/*@ requires \valid(bytes + (at .. at + 3)) && 0 <= at <= INT64_MAX - 4;
    requires INT32_MIN <= value <= UINT32_MAX;
    assigns bytes[at .. at + 3]; */
static void put_word(uint8_t *bytes, int64_t at, int64_t value)
{
    int64_t rest = value < 0 ? value + UINT32_MAX + 1 : value;
    /*@ loop invariant at <= i <= at + 4 && 0 <= rest;
        loop assigns i, rest, bytes[at .. at + 3];
        loop variant at + 4 - i; */
    for (int64_t i = at; i < at + 4; i++) {
        bytes[i] = (uint8_t)(rest % 256);
        rest /= 256;
    }
}

/*@ requires 0 <= name.length <= LONGEST_TYPE_NAME;
    requires \valid(bytes + (0 .. TYPE_NAME + name.length - 1));
    assigns bytes[0 .. TYPE_NAME + name.length - 1]; */
static void put_type(uint8_t *bytes, ppi_type_name name)
{
    bytes[0] = 0;
    put_word(bytes, TYPE_NAME_LENGTH, name.length);
    /*@ loop invariant 0 <= i <= name.length;
        loop assigns i, bytes[0 .. TYPE_NAME + name.length - 1];
        loop variant name.length - i; */
    for (int64_t i = 0; i < name.length; i++)
        bytes[TYPE_NAME + i] = name.bytes[i];
}

/*@ requires 0 <= head <= INT32_MAX && \valid(bytes + (head .. head + HEAD_SIZE - 1));
    requires 0 <= record.name_length <= UINT32_MAX;
    assigns bytes[head .. head + HEAD_SIZE - 1]; */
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
    assigns bytes[at .. at + length - 1]; */
static void put_name(uint8_t *bytes, int64_t at, const uint8_t *name, int64_t length)
{
    /*@ loop invariant 0 <= i <= length;
        loop assigns i, bytes[at .. at + length - 1];
        loop variant length - i; */
    for (int64_t i = 0; i < length; i++)
        bytes[at + i] = name[i];
}

pp_status pp_tesseract_write(const pp_tesseract_record *record, const uint8_t *name, uint8_t *bytes,
                             int64_t length, int64_t *written)
{
    pp_tesseract_record layer = *record;
    pp_status status = ppi_check_tesseract_record(layer);
    if (status.rule != PP_OK)
        return status;
    ppi_type_name type = ppi_tesseract_type_name(layer.type);
    int64_t head = TYPE_NAME + type.length;
    int64_t tail = head + HEAD_SIZE + layer.name_length;
    if (length < tail + TAIL_SIZE)
        return ppi_refuse(PP_RULE_TESSERACT_TRUNCATED, PPI_NO_AXIS, length, tail + TAIL_SIZE);

    put_type(bytes, type);
    put_head(bytes, head, layer);
    put_name(bytes, head + HEAD_SIZE, name, layer.name_length);
    put_word(bytes, tail + TAIL_X_SCALE, layer.x_scale);
    put_word(bytes, tail + TAIL_Y_SCALE, layer.y_scale);
    *written = tail + TAIL_SIZE;
    return status;
}
