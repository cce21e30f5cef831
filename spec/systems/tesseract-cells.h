/* The batches that Tesseract's layers take, and which cells they pair. `sizes` and `count` are the
 * call's, and the input is [N, C, H, W]. */
#ifndef POOLPROOF_SPEC_TESSERACT_CELLS_H
#define POOLPROOF_SPEC_TESSERACT_CELLS_H

/*@ // The height of image n on axis 0, and its width on axis 1.
    logic integer pp_image_size(int64_t *sizes, integer n, integer axis) = sizes[2 * n + axis];

    // Each image holds a window, and the batch's extent is the largest of their sizes.
    predicate pp_tesseract_axis(integer scale, integer extent, int64_t *sizes, integer count,
                                integer N, integer axis) =
      1 <= scale <= extent && (count != 0 ==>
        (\forall integer n; 0 <= n < N ==> scale <= pp_image_size(sizes, n, axis) <= extent) &&
        (\exists integer n; 0 <= n < N && pp_image_size(sizes, n, axis) == extent));

    // TESS-REFUSE, with pp_tesseract_steps_inside.
    predicate pp_tesseract_takes(integer layer, pp_tesseract_scale scale, int64_t *sizes,
                                 integer count, integer N, integer C, integer H, integer W) =
      (layer == PP_TESSERACT_MAXPOOL || layer == PP_TESSERACT_RECONFIG) &&
      1 <= N && 1 <= C && (count == 0 || count == 2 * N) &&
      pp_tesseract_axis(scale.y, H, sizes, count, N, 0) &&
      pp_tesseract_axis(scale.x, W, sizes, count, N, 1) && N * C * H * W <= INT32_MAX;

    logic integer pp_tesseract_channels(integer layer, pp_tesseract_scale scale, integer C) =
      layer == PP_TESSERACT_MAXPOOL ? C : scale.x * scale.y * C;

    // TESS-SIZE: x is a batch that the layer takes, and y has the shape of its output.
    predicate pp_tesseract_maps(integer layer, pp_tesseract_scale scale, int64_t *sizes,
                                integer count, pp_view *x, pp_view *y) =
      \let N = pp_size(x, PP_N); \let C = pp_size(x, PP_C);
      \let H = pp_size(x, PP_H); \let W = pp_size(x, PP_W);
      x->shape.rank == 4 && pp_tesseract_takes(layer, scale, sizes, count, N, C, H, W) &&
      pp_has_sizes(y, 4, N, pp_tesseract_channels(layer, scale, C), 1, H / scale.y, W / scale.x);

    // TESS-BATCH: cell t lies outside its image, whose sizes are divided by sy and sx.
    predicate pp_tesseract_padding(int64_t *sizes, integer count, integer sy, integer sx,
                                   pp_cell t) =
      count != 0 &&
      (t.h >= pp_image_size(sizes, t.n, 0) / sy || t.w >= pp_image_size(sizes, t.n, 1) / sx);

    // The first row and column of the window of output cell o.
    logic integer pp_tesseract_top(pp_tesseract_scale scale, pp_cell o) = o.h * scale.y;
    logic integer pp_tesseract_left(pp_tesseract_scale scale, pp_cell o) = o.w * scale.x;

    // Cell t of the input is in the window of Maxpool's output o.
    predicate pp_tesseract_covers(pp_tesseract_scale scale, pp_cell o, pp_cell t) =
      t.n == o.n && t.c == o.c && t.d == o.d &&
      0 <= t.h - pp_tesseract_top(scale, o) < scale.y &&
      0 <= t.w - pp_tesseract_left(scale, o) < scale.x;
    predicate pp_tesseract_first(pp_tesseract_scale scale, pp_cell o, pp_cell t) =
      t.h == pp_tesseract_top(scale, o) && t.w == pp_tesseract_left(scale, o);
    predicate pp_tesseract_before(pp_cell a, pp_cell b) = a.w < b.w || (a.w == b.w && a.h < b.h);

    // TESS-INDEX
    logic integer pp_time_step(integer H, integer W, pp_cell t) = (t.n * H + t.h) * W + t.w;
    logic integer pp_time_steps(integer N, integer H, integer W) = N * H * W; */

/* Reconfig. Each cast is of a coordinate, which it leaves as it is. src/systems/tesseract/laws.c
 * proves that both functions follow the formula of tesseract.md. */

/*@ // Where channel c of a window's cell (dy, dx) goes.
    logic integer pp_tesseract_slot(pp_tesseract_scale scale, integer C, integer dy, integer dx,
                                    integer c) = (dx * scale.y + dy) * C + c;

    // The cell of the output that takes cell t of the input.
    logic pp_cell pp_tesseract_stacked(pp_tesseract_scale scale, integer C, pp_cell t) =
      { t \with .c = (int64_t)pp_tesseract_slot(scale, C, t.h % scale.y, t.w % scale.x, t.c),
                .h = (int64_t)(t.h / scale.y), .w = (int64_t)(t.w / scale.x) };

    // The cell of the input that cell o of the output takes.
    logic pp_cell pp_tesseract_unstacked(pp_tesseract_scale scale, integer C, pp_cell o) =
      { o \with .c = (int64_t)(o.c % C),
                .h = (int64_t)(pp_tesseract_top(scale, o) + o.c / C % scale.y),
                .w = (int64_t)(pp_tesseract_left(scale, o) + o.c / C / scale.y) }; */

#endif
