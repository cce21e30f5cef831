/* A case in the making: what the code that draws geometry and spells attributes shares. */
#ifndef GENERATE_DRAFT_H
#define GENERATE_DRAFT_H

#include "generate/random.h"
#include "generate/recipe.h"

struct Draft {
    const Target *target;
    Dtype dtype;
    Aim aim;
    const Limits *limits;
    const char *id;
    uint64_t number; /* of the case among those of its operator, type and aim */
    uint64_t start;  /* random, but the same for all of those */
    int attempt;     /* how many draws were thrown away */
    bool shape_only;
    Random random;
};

int64_t draft_between(Draft *draft, int64_t low, int64_t high);
bool draft_percent(Draft *draft, int percent);
#define DRAFT_INT(draft, ...) RANDOM_OF(&(draft)->random, int64_t, __VA_ARGS__)
#define DRAFT_REAL(draft, ...) RANDOM_OF(&(draft)->random, double, __VA_ARGS__)
#define DRAFT_WORD(draft, ...) RANDOM_OF(&(draft)->random, const char *, __VA_ARGS__)

/* Deals from 0 .. count - 1 without repeats: any `count` consecutive cases get every value, and
 * fewer get values that lie far apart. */
int64_t draft_deal(const Draft *draft, int64_t count);

/* The same, but a float32 or integer series starts at the last value. A short series then has
 * that one, so it should be the most telling. */
int64_t draft_deal_from_last(const Draft *draft, int64_t count);

/* True for one case in `period` of the draft's series, unless that was tried and thrown away. For
 * what is too special to be common, and too important to leave to chance. */
bool draft_turn(const Draft *draft, Aim aim, uint64_t first, uint64_t period);

/* TOL-SHARP: true for some cases of each 16-bit type, which get values and boxes that leave next to
 * nothing to rounding. */
bool draft_is_sharp(const Draft *draft);

/* Takes the next digit of a dealt number. */
int64_t take_digit(int64_t *dealt, int64_t base);

/* `value`, or the profile's limit if that is lower. */
int64_t draft_cap(const Draft *draft, Limit limit, int64_t value);

/* From `low` to the profile's limit or, without one, to `usual`; often at or next to the top. A
 * limit counts up to `most`. */
int64_t draft_near_limit(Draft *draft, Limit limit, int64_t low, int64_t usual, int64_t most);

/* A count at or next to a vector or tile size, dealt or drawn. */
#define EDGE_COUNT 33
int64_t draft_deal_edge(const Draft *draft);
int64_t draft_draw_edge(Draft *draft, int64_t most);

/* One of the operator's versions, at least `lowest`, that has the draft's type and that the profile
 * allows; the newest comes up most. The list ends with 0. Returns 0 if there is none. */
int draft_opset(Draft *draft, const int *versions, int lowest);
#define VERSIONS(...) ((const int[]){__VA_ARGS__, 0})

Case *draft_case(const Draft *draft, int opset);

/* Asks for the second output in some cases. */
void draft_second_output(Draft *draft, Case *test);

/* Each sets an attribute, but half the time leaves it out if it has its default value. */
void draft_set_int(Draft *draft, Case *test, const char *name, int64_t value, int64_t usual);
void draft_set_ints(Draft *draft, Case *test, const char *name, const int64_t *values, int count,
                    int64_t usual);
void draft_set_bool(Draft *draft, Case *test, const char *name, bool value, bool usual);
void draft_set_double(Draft *draft, Case *test, const char *name, double value, double usual);
void draft_set_string(Draft *draft, Case *test, const char *name, const char *value,
                      const char *usual);

bool all_equal(const int64_t *values, int count, int64_t value);

/* A tensor of the draft's type: only a shape, or with values that suit a use of `taps` at once. */
Tensor *draft_tensor(Draft *draft, const pp_shape *shape, Use use, int64_t taps);

int64_t draft_zero_point(Draft *draft);

/* Gives a tensor of integers a scale and a zero point. */
void draft_quantise(Draft *draft, Tensor *tensor);

Tensor *int64_tensor(const pp_shape *shape, const int64_t *values);

#endif
