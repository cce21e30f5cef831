/* What is asked of a pp_pool whatever its input. */
#ifndef POOLPROOF_SPEC_POOL_CHOICES_H
#define POOLPROOF_SPEC_POOL_CHOICES_H

/*@ // CALL-CHOICE
    predicate pp_legal_choices(pp_pool *pool) =
      0 <= pool->windows <= PP_WINDOWS_ADAPTIVE && 0 <= pool->padding <= PP_PADDING_SAME_LOWER &&
      0 <= pool->policy.quotient <= PP_QUOTIENT_FLOAT_COUNT &&
      0 <= pool->policy.last_window <= PP_LAST_WINDOW_DROP_ALL_IN_CEIL &&
      0 <= pool->policy.no_window <= PP_NO_WINDOW_REFUSE_OVERSIZE &&
      0 <= pool->policy.auto_size <= PP_AUTO_SIZE_LOWER_FLOORS &&
      0 <= pool->policy.same_total <= PP_SAME_TOTAL_FLOORED &&
      0 <= pool->policy.same_span <= PP_SAME_SPAN_UNDILATED &&
      0 <= pool->policy.pad_limit <= PP_PAD_LIMIT_SIGNED &&
      0 <= pool->policy.fit <= PP_FIT_DILATION && 0 <= pool->policy.nan <= PP_NAN_RESETS &&
      0 <= pool->policy.tie <= PP_TIE_LAST && 0 <= pool->policy.start <= PP_START_LOWEST_FLOAT &&
      0 <= pool->policy.scan <= PP_SCAN_COLUMN_MAJOR &&
      0 <= pool->policy.index <= PP_INDEX_SAMPLE_CHANNELS_LAST &&
      0 <= pool->policy.no_index <= PP_NO_INDEX_PLANE_START &&
      0 <= pool->policy.padded_divisor <= PP_DIVISOR_KERNEL &&
      0 <= pool->policy.division <= PP_DIVISION_PER_AXIS &&
      0 <= pool->policy.empty_average <= PP_EMPTY_AVERAGE_QUOTIENT &&
      0 <= pool->policy.integer_rounding <= PP_ROUND_HALF_EVEN &&
      0 <= pool->policy.lp <= PP_LP_MEAN && 0 <= pool->policy.scatter <= PP_SCATTER_ACCUMULATE &&
      0 <= pool->policy.unpool_shape <= PP_UNPOOL_OUTPUT_SHAPE;
    // POOL-RANK
    predicate pp_legal_pool(pp_pool *pool, integer rank) = 3 <= rank <= 8 && pp_legal_choices(pool) &&
      (\forall integer i; 0 <= i < 13 ==> pool->reserved[i] == 0) &&
      (\forall integer i; 0 <= i < 11 ==> pool->policy.reserved[i] == 0); */

#endif
