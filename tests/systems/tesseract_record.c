/* Tesseract's serialised layer record (TESS-RECORD, TESS-RECORD-REFUSE). */
#include <stdlib.h>
#include <string.h>

#include "tests/columns/buffers.h"
#include "tests/support/status.h"

/* clang-format off */
static const uint8_t maxpool[] = {
    0, 7, 0, 0, 0, 'M', 'a', 'x', 'p', 'o', 'o', 'l',
    1, 1,             /* 12: training, needs backprop */
    0xc0, 0, 0, 0x80, /* 14: flags */
    16, 1, 0, 0,      /* 18: ni */
    16, 1, 0, 0,      /* 22: no */
    0, 0, 0, 0,       /* 26: weights */
    2, 0, 0, 0,       /* 30: the name's length */
    'M', 'p',
    3, 0, 0, 0,       /* 36: x_scale */
    2, 0, 0, 0,       /* 40: y_scale */
};
/* clang-format on */

static const pp_tesseract_record fields = {.type = PP_TESSERACT_MAXPOOL,
                                           .training = 1,
                                           .needs_backprop = 1,
                                           .flags = INT32_MIN + 0xc0,
                                           .inputs = 272,
                                           .x_scale = 3,
                                           .y_scale = 2,
                                           .name_length = 2};

TEST(writes_the_documented_bytes)
{
    uint8_t bytes[sizeof maxpool];
    int64_t written = 0;
    assert_ok(pp_tesseract_write(&fields, (const uint8_t *)"Mp", bytes, sizeof bytes, &written));
    ck_assert_int_eq(written, sizeof maxpool);
    ck_assert_mem_eq(bytes, maxpool, sizeof maxpool);
}

TEST(reads_one_record_and_leaves_the_rest)
{
    uint8_t bytes[sizeof maxpool + 5] = {0};
    memcpy(bytes, maxpool, sizeof maxpool);
    pp_tesseract_record record;
    assert_ok(pp_tesseract_read(bytes, sizeof bytes, &record));
    ck_assert_mem_eq(&record, &fields, 7 * sizeof(int32_t));
    ck_assert_int_eq(record.outputs, 272);
    ck_assert_int_eq(record.name_offset, 34);
    ck_assert_int_eq(record.name_length, 2);
    ck_assert_int_eq(record.length, sizeof maxpool);
}

LOOP_TEST(reads_the_older_form_with_the_readers_quirks, 0, 2)
{
    uint8_t bytes[sizeof maxpool];
    memcpy(bytes, maxpool, sizeof maxpool);
    bytes[11] = _i ? 10 : 3;
    bytes[12] = 2;  /* suspended training reads as disabled */
    bytes[13] = 9;  /* any nonzero byte is true */
    bytes[22] = 99; /* the stored outputs are ignored */
    pp_tesseract_record record;
    assert_ok(pp_tesseract_read(bytes + 11, sizeof bytes - 11, &record));
    ck_assert_int_eq(record.type, _i ? PP_TESSERACT_RECONFIG : PP_TESSERACT_MAXPOOL);
    ck_assert_int_eq(record.training, 0);
    ck_assert_int_eq(record.needs_backprop, 1);
    ck_assert_int_eq(record.outputs, _i ? 272 * 6 : 272);
    ck_assert_int_eq(record.length, sizeof bytes - 11);
}

TEST(reconfig_round_trip_takes_the_stated_overhead)
{
    pp_tesseract_record layer = fields, back;
    layer.type = PP_TESSERACT_RECONFIG;
    layer.name_length = 0;
    uint8_t bytes[PP_TESSERACT_RECORD_OVERHEAD];
    int64_t written = 0;
    assert_ok(pp_tesseract_write(&layer, NULL, bytes, sizeof bytes, &written));
    ck_assert_int_eq(written, sizeof bytes);
    ck_assert_mem_eq(bytes, "\0\10\0\0\0Reconfig", 13);
    ASSERT_VALUES(uint8_t, bytes + 23, 272 * 6 % 256, 272 * 6 / 256, 0, 0);
    assert_ok(pp_tesseract_read(bytes, written, &back));
    ck_assert_mem_eq(&back, &layer, 7 * sizeof(int32_t));
}

LOOP_TEST(every_truncation_is_refused, 0, sizeof maxpool)
{
    uint8_t *bytes = calloc(_i ? _i : 1, 1); /* exact, for the sanitisers */
    int64_t written = 7;
    assert_status(pp_tesseract_write(&fields, (const uint8_t *)"Mp", bytes, _i, &written),
                  STATUS(PP_RULE_TESSERACT_TRUNCATED, NO_AXIS, _i, 44), "at least 44");
    ck_assert_int_eq(written, 7);
    for (int i = 0; i < _i; i++)
        ck_assert_int_eq(bytes[i], 0);

    memcpy(bytes, maxpool, _i);
    pp_tesseract_record record = {.inputs = 7};
    /* The reader learns of the type's name at byte 5, of the type at 12, and of the name at 34. */
    int64_t needed = _i < 5 ? 5 : _i < 12 ? 12 : _i < 34 ? 42 : 44;
    assert_status(pp_tesseract_read(bytes, _i, &record),
                  STATUS(PP_RULE_TESSERACT_TRUNCATED, NO_AXIS, _i, needed), "bytes");
    ck_assert_int_eq(record.inputs, 7);
    free(bytes);
}

static const struct {
    int at;
    uint8_t byte;
    pp_status status;
    const char *words;
} damage[] = {
    {0, 2, {PP_RULE_TESSERACT_TYPE, NO_AXIS, 2, 0}, "neither"},
    {1, 6, {PP_RULE_TESSERACT_TYPE, NO_AXIS, 0, 0}, "neither"},
    {5, 'm', {PP_RULE_TESSERACT_TYPE, NO_AXIS, 0, 0}, "neither"},
    {4, 0xff, {PP_RULE_TESSERACT_TRUNCATED, NO_AXIS, 44, 4278190092}, "4278190092"},
    {21, 0x80, {PP_RULE_TESSERACT_INPUTS, NO_AXIS, INT32_MIN + 272, 1}, "input channels"},
    {21, 0x7f, {PP_RULE_TESSERACT_INT32, NO_AXIS, 0, INT32_MAX}, "in an int"},
    {26, 5, {PP_RULE_TESSERACT_WEIGHTS, NO_AXIS, 5, 0}, "5 weights"},
    {33, 0xff, {PP_RULE_TESSERACT_TRUNCATED, NO_AXIS, 44, 4278190124}, "4278190124"},
    {36, 0, {PP_RULE_TESSERACT_SCALE, 1, 0, 1}, "x_scale is 0"},
    {39, 0xff, {PP_RULE_TESSERACT_SCALE, 1, -16777213, 1}, "x_scale is -16777213"},
    {43, 0xff, {PP_RULE_TESSERACT_SCALE, 0, -16777214, 1}, "y_scale is -16777214"},
};

LOOP_TEST(senseless_records_are_refused, 0, COUNT_OF(damage))
{
    uint8_t bytes[sizeof maxpool];
    memcpy(bytes, maxpool, sizeof maxpool);
    bytes[damage[_i].at] = damage[_i].byte;
    pp_tesseract_record record;
    assert_status(pp_tesseract_read(bytes, sizeof bytes, &record), damage[_i].status,
                  damage[_i].words);
}

TEST(senseless_records_are_not_written)
{
    pp_tesseract_record layers[] = {fields, fields, fields, fields, fields};
    layers[0].type = 5;
    layers[1].y_scale = 0;
    layers[2].name_length = -1;
    layers[3].name_length = INT64_C(1) << 32;
    layers[4].reserved[3] = 1;
    const pp_status expected[] = {
        {PP_RULE_TESSERACT_TYPE, NO_AXIS, 5, 0},
        {PP_RULE_TESSERACT_SCALE, 0, 0, 1},
        {PP_RULE_TESSERACT_NAME, NO_AXIS, -1, UINT32_MAX},
        {PP_RULE_TESSERACT_NAME, NO_AXIS, POWER(32), UINT32_MAX},
        {PP_RULE_RESERVED, NO_AXIS, 1, 0},
    };
    uint8_t bytes[64] = {7};
    int64_t written;
    for (int i = 0; i < COUNT_OF(layers); i++)
        assert_status(pp_tesseract_write(&layers[i], maxpool, bytes, sizeof bytes, &written),
                      expected[i], "");
    ck_assert_int_eq(bytes[0], 7);
}
