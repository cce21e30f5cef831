#include "findings/condition.h"

#include <math.h>

/* A bound from above, an attribute or one more of several choices is less often the true trigger. */
#define UPPER_BOUND_COST 2.0
#define CHOICE_COST 1.0

/* With many cases even a faint clause is beyond chance. It must also save this share of the cost. */
#define LEAST_SAVING 0.08
/* And this share of what it costs with no clause, to be worth a reader's while. */
#define WORTH_SAYING 0.06

typedef struct {
    double wanted, others;
} Weights;

static int bin_in(const Features *features, const Attribute *table, int feature)
{
    return feature < TRAIT_COUNT || features->table == table ? features->bins[feature] : BIN_NONE;
}

bool condition_holds(const Condition *condition, const Features *features)
{
    for (int i = 0; i < condition->count; i++) {
        int bin = bin_in(features, condition->table, condition->clauses[i].feature);
        if (bin != BIN_NONE && !(condition->clauses[i].bins >> bin & 1))
            return false;
    }
    return true;
}

bool condition_is_met(const Condition *condition, const Features *features)
{
    for (int i = 0; i < condition->count; i++)
        if (bin_in(features, condition->table, condition->clauses[i].feature) == BIN_NONE)
            return false;
    return condition_holds(condition, features);
}

int condition_cuts(const Condition *condition)
{
    int cuts = 0;
    for (int i = 0; i < condition->count; i++)
        cuts += condition->clauses[i].feature != TRAIT_DTYPE;
    return cuts;
}

char *condition_text(const Condition *condition)
{
    GString *text = g_string_new(NULL);
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        uint64_t bins = UINT64_MAX;
        for (int i = 0; i < condition->count; i++)
            bins &=
                condition->clauses[i].feature == feature ? condition->clauses[i].bins : UINT64_MAX;
        if (bins == UINT64_MAX || bins == 0)
            continue;
        g_string_append(text, text->len ? "; " : "");
        feature_say(text, condition->table, feature, bins);
    }
    return g_string_free(text, text->len == 0);
}

Contrast contrast_new(void)
{
    return (Contrast){.wanted = g_array_new(FALSE, FALSE, sizeof(Sample)),
                      .others = g_array_new(FALSE, FALSE, sizeof(Sample))};
}

void contrast_clear(Contrast *contrast)
{
    g_clear_pointer(&contrast->wanted, g_array_unref);
    g_clear_pointer(&contrast->others, g_array_unref);
}

static double weight_within(const Condition *condition, const GArray *samples)
{
    double weight = 0;
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        weight += condition_holds(condition, sample->features) ? sample->weight : 0;
    }
    return weight;
}

static Weights weights_within(const Condition *condition, const Contrast *contrast)
{
    return (Weights){weight_within(condition, contrast->wanted),
                     weight_within(condition, contrast->others)};
}

static double entropy(Weights weights)
{
    double all = weights.wanted + weights.others;
    if (weights.wanted <= 0 || weights.others <= 0)
        return 0;
    return -weights.wanted * log(weights.wanted / all) - weights.others * log(weights.others / all);
}

static double cost_of(Weights inside, Weights all)
{
    return entropy(inside) +
           entropy((Weights){all.wanted - inside.wanted, all.others - inside.others});
}

static double rate_of(Weights weights)
{
    return weights.wanted > 0 ? weights.wanted / (weights.wanted + weights.others) : 0;
}

Separation condition_separation(const Condition *condition, const Contrast *contrast)
{
    Weights all = weights_within(&(Condition){0}, contrast);
    Weights inside = weights_within(condition, contrast);
    return (Separation){inside.wanted / all.wanted, inside.others, rate_of(inside),
                        cost_of(inside, all)};
}

/* The search for one more clause. */
typedef struct {
    Weights all;
    double least_wanted, least_rate;
    Weights (*in_bin)[BIN_COUNT]; /* by feature, of the cases that the clauses so far admit */

    double cost; /* of the best so far, its own included */
    int feature;
    uint64_t bins;
} Search;

static void consider(Search *search, int feature, uint64_t bins, double own_cost)
{
    Weights inside = search->in_bin[feature][BIN_NONE];
    for (uint64_t rest = bins; rest != 0; rest &= rest - 1) {
        inside.wanted += search->in_bin[feature][__builtin_ctzll(rest)].wanted;
        inside.others += search->in_bin[feature][__builtin_ctzll(rest)].others;
    }
    double cost = cost_of(inside, search->all) + own_cost;
    if (inside.wanted < search->least_wanted || rate_of(inside) <= search->least_rate ||
        cost >= search->cost - 1e-6 || !feature_can_say(feature, bins))
        return;
    search->cost = cost;
    search->feature = feature;
    search->bins = bins;
}

static void consider_bounds(Search *search, int feature)
{
    const uint64_t every = (UINT64_C(1) << BIN_NONE) - 1;
    for (int bin = 0; bin + 1 < BIN_NONE; bin++) {
        uint64_t up_to = (UINT64_C(2) << bin) - 1;
        if (search->in_bin[feature][bin + 1].wanted > 0)
            consider(search, feature, every & ~up_to, CLAUSE_COST);
        if (search->in_bin[feature][bin].wanted > 0)
            consider(search, feature, up_to, CLAUSE_COST + UPPER_BOUND_COST);
    }
}

/* Takes the choices in the order of their rates. */
static void consider_choices(Search *search, int feature)
{
    const Weights *in_bin = search->in_bin[feature];
    double least_cost = CLAUSE_COST + (feature < TRAIT_COUNT ? 0 : CHOICE_COST / 2);
    if (feature >= TRAIT_COUNT)
        consider(search, feature, BINS_GIVEN, least_cost);
    for (uint64_t bins = 0;;) {
        int best = -1;
        for (int bin = 0; bin < BIN_NONE; bin++)
            if (!(bins >> bin & 1) && rate_of(in_bin[bin]) > (best < 0 ? 0 : rate_of(in_bin[best])))
                best = bin;
        if (best < 0)
            return;
        double own_cost = least_cost + CHOICE_COST * __builtin_popcountll(bins);
        bins |= UINT64_C(1) << best;
        consider(search, feature, bins, own_cost);
    }
}

static void count_bins(Search *search, const Condition *condition, const GArray *samples,
                       bool wanted)
{
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        if (!condition_holds(condition, sample->features))
            continue;
        for (int feature = 0; feature < FEATURE_COUNT; feature++) {
            Weights *bin =
                &search->in_bin[feature][bin_in(sample->features, condition->table, feature)];
            *(wanted ? &bin->wanted : &bin->others) += sample->weight;
        }
    }
}

static bool add_clause(Condition *condition, const Contrast *contrast, Weights all, double cover)
{
    Weights inside = weights_within(condition, contrast);
    g_autofree Weights *in_bin = g_new0(Weights, (size_t)FEATURE_COUNT * BIN_COUNT);
    double cost = cost_of(inside, all);
    Search search = {.all = all,
                     .least_wanted = cover * all.wanted - 1e-6,
                     .least_rate = rate_of(inside),
                     .in_bin = (Weights(*)[BIN_COUNT])in_bin,
                     .cost = fmin(cost, (1 - LEAST_SAVING) * cost + CLAUSE_COST)};
    count_bins(&search, condition, contrast->wanted, true);
    count_bins(&search, condition, contrast->others, false);
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        if (!contrast->blind_to_values || !feature_is_of_values(feature))
            (feature_is_amount(feature) ? consider_bounds : consider_choices)(&search, feature);
    if (!search.bins)
        return false;
    condition->clauses[condition->count].feature = search.feature;
    condition->clauses[condition->count++].bins = search.bins;
    return true;
}

/* Drops a clause among the first `count` that saves less than `saving`. False if there is none. */
static bool drop_clause(Condition *condition, int count, const Contrast *contrast, double saving)
{
    double cost = condition_separation(condition, contrast).cost;
    for (int i = count - 1; i >= 0; i--) {
        Condition shorter = *condition;
        shorter.clauses[i] = shorter.clauses[--shorter.count];
        if (condition_separation(&shorter, contrast).cost < cost + saving) {
            *condition = shorter;
            return true;
        }
    }
    return false;
}

void condition_abridge(Condition *condition, const Contrast *contrast)
{
    double whole = condition_separation(&(Condition){0}, contrast).cost;
    while (drop_clause(condition, condition->count, contrast, WORTH_SAYING * whole))
        continue;
}

Condition condition_find(const Contrast *contrast, double cover)
{
    Condition condition = {0};
    if (contrast->wanted->len == 0)
        return condition;
    condition.table = g_array_index(contrast->wanted, Sample, 0).features->table;
    Weights all = weights_within(&condition, contrast);
    /* An early clause may only have stood in for later ones. */
    for (int round = 0; round < 2 * MOST_CLAUSES && condition.count < MOST_CLAUSES &&
                        add_clause(&condition, contrast, all, cover);
         round++)
        drop_clause(&condition, condition.count - 1, contrast, CLAUSE_COST / 2);
    return condition;
}
