/* A Tesseract layer's record. One that is read must be written, and read back the same. */
#include "poolproof/tesseract.h"

#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pp_tesseract_record first, second, cut;
    if (pp_tesseract_read(data, (int64_t)size, &first).rule != PP_OK)
        return 0;
    g_assert_cmpint(first.length, <=, (int64_t)size);
    g_assert_cmpint(pp_tesseract_read(data, first.length - 1, &cut).rule, ==,
                    PP_RULE_TESSERACT_TRUNCATED);

    int64_t room = PP_TESSERACT_RECORD_OVERHEAD + first.name_length, written = 0;
    g_autofree uint8_t *bytes = g_malloc(room);
    const uint8_t *name = data + first.name_offset;
    g_assert_cmpint(pp_tesseract_write(&first, name, bytes, room, &written).rule, ==, PP_OK);
    g_assert_cmpint(pp_tesseract_read(bytes, written, &second).rule, ==, PP_OK);
    g_assert_cmpint(second.length, ==, written);
    g_assert_cmpmem(name, first.name_length, bytes + second.name_offset, second.name_length);
    g_assert_true(first.type == second.type && first.training == second.training &&
                  first.needs_backprop == second.needs_backprop && first.flags == second.flags &&
                  first.inputs == second.inputs && first.outputs == second.outputs &&
                  first.x_scale == second.x_scale && first.y_scale == second.y_scale);
    return 0;
}
