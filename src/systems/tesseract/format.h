/* What the reader and the writer of Tesseract's layer record share (TESS-RECORD). A record is its
 * type, a fixed head, the name and a fixed tail. */
#ifndef POOLPROOF_SYSTEMS_TESSERACT_FORMAT_H
#define POOLPROOF_SYSTEMS_TESSERACT_FORMAT_H

#include "core/status.h"
#include "poolproof/tesseract.h"

/* Offsets in the newer form of the type, which starts with a zero byte. */
enum {
    TYPE_NAME_LENGTH = 1,
    TYPE_NAME = 5,
    LONGEST_TYPE_NAME = 8,
};

/* Offsets in the head. */
enum {
    HEAD_TRAINING = 0,
    HEAD_NEEDS_BACKPROP = 1,
    HEAD_FLAGS = 2,
    HEAD_INPUTS = 6,
    HEAD_OUTPUTS = 10,
    HEAD_WEIGHTS = 14,
    HEAD_NAME_LENGTH = 18,
    HEAD_SIZE = 22,
};

/* Offsets in the tail. */
enum {
    TAIL_X_SCALE = 0,
    TAIL_Y_SCALE = 4,
    TAIL_SIZE = 8,
};

typedef struct ppi_type_name {
    int64_t length;
    uint8_t bytes[LONGEST_TYPE_NAME];
} ppi_type_name;

/*@ predicate ppi_is_name_of(ppi_type_name name, integer layer) =
      layer == PP_TESSERACT_MAXPOOL
        ? name.length == 7 && name.bytes[0] == 'M' && name.bytes[1] == 'a' &&
          name.bytes[2] == 'x' && name.bytes[3] == 'p' && name.bytes[4] == 'o' &&
          name.bytes[5] == 'o' && name.bytes[6] == 'l'
      : layer == PP_TESSERACT_RECONFIG
        ? name.length == 8 && name.bytes[0] == 'R' && name.bytes[1] == 'e' &&
          name.bytes[2] == 'c' && name.bytes[3] == 'o' && name.bytes[4] == 'n' &&
          name.bytes[5] == 'f' && name.bytes[6] == 'i' && name.bytes[7] == 'g'
      : name.length == 0; */

/* Empty unless `type` is a pp_tesseract_type. */
/*@ assigns \nothing;
    ensures ppi_is_name_of(\result, type); */
ppi_type_name ppi_tesseract_type_name(int32_t type);

/* The output channels that a record implies; -1 if they overflow. */
/*@ assigns \nothing;
    ensures 1 <= record.inputs && 1 <= record.x_scale && 1 <= record.y_scale ==> \result ==
      (pp_record_stacked(record.inputs, record.x_scale, record.y_scale) <= INT32_MAX
         ? pp_record_outputs(record) : -1);
    ensures 1 <= record.inputs && 1 <= record.x_scale && 1 <= record.y_scale ==>
      1 <= pp_record_outputs(record) <=
        pp_record_stacked(record.inputs, record.x_scale, record.y_scale); */
int64_t ppi_tesseract_outputs(pp_tesseract_record record);

/* TESS-RECORD-REFUSE, for the fields that a record in memory has. */
/*@ assigns \nothing;
    ensures \result.rule == PP_OK <==> pp_record_writable(record); */
pp_status ppi_check_tesseract_record(pp_tesseract_record record);

#endif
