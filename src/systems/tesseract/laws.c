/* No code: laws about spec/systems/tesseract.h and spec/systems/tesseract-record.h, in a file of their own so that
 * no other goal pays for them. */
#include "poolproof/tesseract.h"

/*@ predicate ppi_splits(integer number, integer high, integer size, integer low) =
      0 <= high && 0 <= low < size && number == high * size + low;
    lemma ppi_split_unique: \forall integer number, size, a, b, c, d;
      ppi_splits(number, a, size, b) && ppi_splits(number, c, size, d) ==> a == c && b == d;
    lemma ppi_division_splits: \forall integer number, high, size, low;
      ppi_splits(number, high, size, low) ==>
        ppi_splits(number, number / size, size, number % size);

    // The formula of tesseract.md pairs cell t of the input with cell o of the output.
    predicate ppi_paired(pp_tesseract_scale scale, integer C, integer dy, integer dx, integer block,
                         pp_cell t, pp_cell o) =
      t.n == o.n && t.d == o.d &&
      ppi_splits(t.h, o.h, scale.y, dy) && ppi_splits(t.w, o.w, scale.x, dx) &&
      ppi_splits(o.c, block, C, t.c) && ppi_splits(block, dx, scale.y, dy);
    lemma ppi_paired_products:
      \forall pp_tesseract_scale scale, integer C, dy, dx, block, pp_cell t, o;
      ppi_paired(scale, C, dy, dx, block, t, o) ==>
        o.c == pp_tesseract_slot(scale, C, dy, dx, t.c) &&
        t.h == pp_tesseract_top(scale, o) + dy && t.w == pp_tesseract_left(scale, o) + dx;
    lemma ppi_reconfig_pairs:
      \forall pp_tesseract_scale scale, integer C, dy, dx, block, pp_cell t, o;
      ppi_paired(scale, C, dy, dx, block, t, o) ==>
        pp_tesseract_stacked(scale, C, t) == o && pp_tesseract_unstacked(scale, C, o) == t; */

/* A record reads back as it was written, from any bytes that start with it. Its name is at
 * name_offset, which is where pp_tesseract_write's contract puts it. */
/*@ lemma ppi_written_is_readable: \forall uint8_t *b, pp_tesseract_record r, integer length;
      pp_record_writable(r) && pp_record_written(b, r) && pp_record_size(r) <= length ==>
        pp_record_readable(b, length);
    lemma ppi_reads_as_written: \forall uint8_t *b, pp_tesseract_record r, back;
      pp_record_writable(r) && pp_record_written(b, r) && pp_record_read(b, back) ==>
        back.type == r.type && back.training == (r.training != 0 ? 1 : 0) &&
        back.needs_backprop == (r.needs_backprop != 0 ? 1 : 0) && back.flags == r.flags &&
        back.inputs == r.inputs && back.x_scale == r.x_scale && back.y_scale == r.y_scale &&
        back.name_length == r.name_length && back.name_offset == pp_record_name(b) &&
        back.outputs == pp_record_outputs(r) && back.length == pp_record_size(r); */
