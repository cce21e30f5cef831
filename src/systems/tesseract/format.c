#include "systems/tesseract/format.h"

#include "core/arithmetic.h"

ppi_type_name ppi_tesseract_type_name(int32_t type)
{
    ppi_type_name maxpool = {7, {'M', 'a', 'x', 'p', 'o', 'o', 'l'}};
    ppi_type_name reconfig = {8, {'R', 'e', 'c', 'o', 'n', 'f', 'i', 'g'}};
    ppi_type_name none = {0};
    if (type == PP_TESSERACT_MAXPOOL)
        return maxpool;
    return type == PP_TESSERACT_RECONFIG ? reconfig : none;
}

int64_t ppi_tesseract_outputs(pp_tesseract_record record)
{
    /* Maxpool's reader multiplies too, before it discards the product. */
    int64_t stacked =
        ppi_size_product(ppi_size_product(record.inputs, record.x_scale), record.y_scale);
    if (stacked < 0 || stacked > INT32_MAX)
        return -1;
    return record.type == PP_TESSERACT_MAXPOOL ? record.inputs : stacked;
}

pp_status ppi_check_tesseract_record(pp_tesseract_record record)
{
    /*@ loop invariant 0 <= i <= 4 && \forall integer j; 0 <= j < i ==> record.reserved[j] == 0;
        loop assigns i;
        loop variant 4 - i; */
    for (int i = 0; i < 4; i++)
        if (record.reserved[i] != 0)
            return ppi_refuse(PP_RULE_RESERVED, PPI_NO_AXIS, record.reserved[i], 0);
    if (record.type != PP_TESSERACT_MAXPOOL && record.type != PP_TESSERACT_RECONFIG)
        return ppi_refuse(PP_RULE_TESSERACT_TYPE, PPI_NO_AXIS, record.type, 0);
    if (record.inputs < 1)
        return ppi_refuse(PP_RULE_TESSERACT_INPUTS, PPI_NO_AXIS, record.inputs, 1);
    if (record.y_scale < 1)
        return ppi_refuse(PP_RULE_TESSERACT_SCALE, 0, record.y_scale, 1);
    if (record.x_scale < 1)
        return ppi_refuse(PP_RULE_TESSERACT_SCALE, 1, record.x_scale, 1);
    if (ppi_tesseract_outputs(record) < 0)
        return ppi_refuse(PP_RULE_TESSERACT_INT32, PPI_NO_AXIS, 0, INT32_MAX);
    if (record.name_length < 0 || record.name_length > UINT32_MAX)
        return ppi_refuse(PP_RULE_TESSERACT_NAME, PPI_NO_AXIS, record.name_length, UINT32_MAX);
    return ppi_ok();
}
