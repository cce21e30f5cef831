/* The bytes of Tesseract's layer record: the table of tesseract.md. */
#ifndef POOLPROOF_SPEC_TESSERACT_RECORD_H
#define POOLPROOF_SPEC_TESSERACT_RECORD_H

/*@ // Little-endian, and two's complement.
    logic integer pp_u32_at(uint8_t *b, integer at) =
      b[at] + 0x100 * b[at + 1] + 0x10000 * b[at + 2] + 0x1000000 * b[at + 3];
    logic integer pp_i32_at(uint8_t *b, integer at) =
      pp_u32_at(b, at) < 0x80000000 ? pp_u32_at(b, at) : pp_u32_at(b, at) - 0x100000000;

    // The type in either form; 0 for an unknown name.
    logic integer pp_record_type(uint8_t *b) =
      b[0] != 0 ? b[0]
      : pp_u32_at(b, 1) == 7 && b[5] == 'M' && b[6] == 'a' && b[7] == 'x' && b[8] == 'p' &&
        b[9] == 'o' && b[10] == 'o' && b[11] == 'l' ? 3
      : pp_u32_at(b, 1) == 8 && b[5] == 'R' && b[6] == 'e' && b[7] == 'c' && b[8] == 'o' &&
        b[9] == 'n' && b[10] == 'f' && b[11] == 'i' && b[12] == 'g' ? 10
      : 0;

    // Where the training state, the name's bytes and x_scale are, and where the record ends.
    logic integer pp_record_head(uint8_t *b) = b[0] != 0 ? 1 : 5 + pp_u32_at(b, 1);
    logic integer pp_record_name(uint8_t *b) = pp_record_head(b) + 22;
    logic integer pp_record_tail(uint8_t *b) =
      pp_record_name(b) + pp_u32_at(b, pp_record_head(b) + 18);
    logic integer pp_record_end(uint8_t *b) = pp_record_tail(b) + 8;

    logic integer pp_record_stacked(integer ni, integer sx, integer sy) = ni * sx * sy;
    logic integer pp_record_outputs(pp_tesseract_record r) =
      r.type == 3 ? r.inputs : pp_record_stacked(r.inputs, r.x_scale, r.y_scale);
    predicate pp_record_layer(integer layer, integer ni, integer sx, integer sy) =
      (layer == 3 || layer == 10) && 1 <= ni && 1 <= sx && 1 <= sy &&
      pp_record_stacked(ni, sx, sy) <= INT32_MAX;
    predicate pp_record_unreserved(pp_tesseract_record r) =
      r.reserved[0] == 0 && r.reserved[1] == 0 && r.reserved[2] == 0 && r.reserved[3] == 0;

    // TESS-RECORD-REFUSE
    predicate pp_record_readable(uint8_t *b, integer length) =
      pp_record_end(b) <= length && pp_i32_at(b, pp_record_head(b) + 14) == 0 &&
      pp_record_layer(pp_record_type(b), pp_i32_at(b, pp_record_head(b) + 6),
                      pp_i32_at(b, pp_record_tail(b)), pp_i32_at(b, pp_record_tail(b) + 4));

    // The fields that are read just as they are written.
    predicate pp_record_stores(uint8_t *b, pp_tesseract_record r) =
      r.type == pp_record_type(b) &&
      r.flags == pp_i32_at(b, pp_record_head(b) + 2) &&
      r.inputs == pp_i32_at(b, pp_record_head(b) + 6) &&
      r.name_length == pp_u32_at(b, pp_record_head(b) + 18) &&
      r.x_scale == pp_i32_at(b, pp_record_tail(b)) &&
      r.y_scale == pp_i32_at(b, pp_record_tail(b) + 4);

    // TESS-RECORD: the reader makes r of the bytes.
    predicate pp_record_read(uint8_t *b, pp_tesseract_record r) =
      pp_record_stores(b, r) &&
      r.training == (b[pp_record_head(b)] == 1 ? 1 : 0) &&
      r.needs_backprop == (b[pp_record_head(b) + 1] != 0 ? 1 : 0) &&
      r.outputs == pp_record_outputs(r) && r.name_offset == pp_record_name(b) &&
      r.length == pp_record_end(b) && pp_record_unreserved(r);

    logic integer pp_record_size(pp_tesseract_record r) = (r.type == 3 ? 42 : 43) + r.name_length;
    predicate pp_record_writable(pp_tesseract_record r) =
      pp_record_layer(r.type, r.inputs, r.x_scale, r.y_scale) &&
      0 <= r.name_length <= UINT32_MAX && pp_record_unreserved(r);

    // TESS-RECORD: the writer makes these bytes of r. That fixes all but those of the name.
    predicate pp_record_written(uint8_t *b, pp_tesseract_record r) =
      b[0] == 0 && pp_record_stores(b, r) &&
      b[pp_record_head(b)] == (r.training != 0 ? 1 : 0) &&
      b[pp_record_head(b) + 1] == (r.needs_backprop != 0 ? 1 : 0) &&
      pp_i32_at(b, pp_record_head(b) + 10) == pp_record_outputs(r) &&
      pp_i32_at(b, pp_record_head(b) + 14) == 0; */

#endif
