/* A case in the making: what the code that draws geometry and writes attributes shares. */
#ifndef GENERATE_DRAFT_H
#define GENERATE_DRAFT_H

#include "generate/aims.h"
#include "generate/random.h"

/* For a case that is drawn a second time, to suit given values of its attributes. */
typedef struct {
    json_object *values;
    Outline drawn, wanted; /* the first draw, without and with the values */
} Steering;

/* For a case that is drawn again from the same start, with other values and perhaps sizes. */
typedef struct {
    uint64_t salt;                  /* for all that is drawn after the geometry */
    int64_t batch, channels, boxes; /* to add */
    int64_t lead, others;           /* windows to add, along the lead axis and along the rest */
    bool swaps;                     /* two sizes, which keeps the number of cells */
} Variation;

/* For a pooling that is drawn as a step before another operator. Shapes are [N, C, spatial...]. */
typedef struct {
    pp_shape output; /* that it is to give */
    pp_shape input;  /* that was drawn for that */
} Feed;

struct Draft {
    const Operator *row;
    Dtype dtype;
    bool requantises; /* the case has an output_quantization */
    Aim aim;
    const Limits *limits;
    const char *id;
    uint64_t number; /* of the case among those of its operator, type and aim */
    uint64_t start;  /* random, but the same for all of those */
    int attempt;     /* how many draws were thrown away */
    bool shape_only;
    bool sharp; /* whatever its type and number: see draft_is_sharp */
    Random random;
    const Steering *steering;   /* NULL in a first draw */
    json_object *values;        /* that attributes must have, as in draft_draw; or NULL */
    Random origin;              /* `random` when this attempt began */
    Feed *feed;                 /* or NULL */
    const Variation *variation; /* or NULL */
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

/* One of an operator's `count` modes: the one that was drawn, unless the aim's series are too short
 * to leave that to chance. The modes then take turns. */
int64_t draft_mode(const Draft *draft, int64_t drawn, int64_t count);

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
 * allows; the newest comes up most. Returns 0 if there is none. */
int draft_opset(Draft *draft, int lowest);

Case *draft_case(const Draft *draft, int opset);

/* Asks for the second output in some cases. */
void draft_second_output(Draft *draft, Case *test);

/* The line of an attribute in the operator's table; NULL if it lacks it at the case's opset. */
const Attribute *draft_attribute(const Draft *draft, const Case *test, const char *name);

/* Whether the table has this value for its default. */
bool draft_is_default(const Draft *draft, const Case *test, const char *name, double value);

/* Writes an integer, a flag or the choice at a position, as the table has it. */
void draft_write(const Draft *draft, Case *test, const char *name, int64_t value);

/* The same, but half the time each leaves out the table's default. */
void draft_set(Draft *draft, Case *test, const char *name, int64_t value);
void draft_set_ints(Draft *draft, Case *test, const char *name, const int64_t *values, int count);
void draft_set_real(Draft *draft, Case *test, const char *name, double value);

/* Whether to write an attribute whose default the front end works out. */
bool draft_writes(Draft *draft, bool is_default);

bool all_equal(const int64_t *values, int count, int64_t value);

/* Gives a tensor values that suit a use of `taps` at once. */
void draft_fill(Draft *draft, Tensor *tensor, Use use, int64_t taps);

/* A tensor of the draft's type: only a shape, or with such values. */
Tensor *draft_tensor(Draft *draft, const pp_shape *shape, Use use, int64_t taps);

/* Takes absolute values, if the tensor has any values. */
void make_positive(Tensor *tensor);
bool has_no_negatives(const Tensor *tensor);

int64_t draft_zero_point(Draft *draft);

/* Gives a tensor of integers a scale and a zero point. */
void draft_quantise(Draft *draft, Tensor *tensor);

/* If the draft requantises, gives the first input and the output each a scale and a zero point, and
 * fits the values to them. A window has `taps` cells. */
void draft_requantise(Draft *draft, Case *test, int64_t taps, bool has_zero_points);

/* In most cases with an output_quantization, squeezes the first input's values into the range that
 * the output can hold: a result that saturates shows no other fault. */
void draft_keep_in_sight(const Draft *draft, Case *test);

/* Starts the case of a gradient, with dy as its first input, from a case of the row's `forward` in
 * `table`. `second` gets that operator's second output, or NULL if it has none. Returns NULL if the
 * pass is NULL or not valid. */
Case *draft_gradient(Draft *draft, const Operator *table, Case *pass, Use use, Tensor **second);

Tensor *int64_tensor(const pp_shape *shape, const int64_t *values);

/* Makes one mistake in the case. Whether the dialect forbids it is for its front end to say. Some
 * kinds of mistake do not apply to some operators, so later attempts try other kinds. */
void spoil_case(Draft *draft, Case *test);

#endif
