#include "repeat/rate.h"

#include "dialects/registry.h"

enum {
    ENOUGH_SHOWN = 20,
    MOST_TRIES = 6000,
    MOST_PROCESSES = 40,
    SPELL_TIME = 10 * G_USEC_PER_SEC, /* but for its first tries */
    FEWEST_TRIES = 8,
    RATE_TIME = 30 * G_USEC_PER_SEC,

    /* Processes that must agree before it is taken to be no matter of chance. */
    CERTAIN_IF_SLOW = 4,
    CERTAIN = 8,
    AGREE_ON_A_COUNT = 4,

    SURE_TO_SHOW = 6, /* if it is expected so often */
};

/* The tries of one process. */
typedef struct {
    int tries, shown;
    int first, last; /* of those that showed, from 0 */
    bool regular;    /* they are evenly spaced */
} Spell;

static Retry play(Prober *prober, const Script *script, const Operation *operation)
{
    for (guint i = 0; script->cases && i < script->cases->len; i++)
        prober_tell(prober, script->cases->pdata[i]);
    for (guint i = 0; script->places && i < script->places->len && prober_may_ask(prober); i++) {
        g_autoptr(Case) earlier = past_case(script->past, g_array_index(script->places, guint, i));
        if (earlier)
            prober_tell(prober, earlier);
    }
    return prober_ask(prober, script->test, operation);
}

static void note_shown(Spell *spell)
{
    int gap = spell->tries - spell->last;
    if (spell->shown == 0)
        spell->first = spell->tries;
    spell->regular = spell->shown < 2 ||
                     (spell->regular && gap * (spell->shown - 1) == spell->last - spell->first);
    spell->last = spell->tries;
    spell->shown++;
}

static Spell run_spell(Prober *prober, const Script *script, int tries, int enough, Retry *shown)
{
    g_autoptr(Operation) operation = operation_from_case(script->test);
    gint64 end = g_get_monotonic_time() + SPELL_TIME;
    Spell spell = {0};
    for (bool ended = false; !ended && spell.tries < tries && spell.shown < enough &&
                             (spell.tries < FEWEST_TRIES || g_get_monotonic_time() < end);
         spell.tries++) {
        g_auto(Retry) retry = play(prober, script, operation);
        if (!retry.asked)
            break;
        ended = ends_process(retry.answer.mishap);
        if (!retry_shows(&retry, script->symptom))
            continue;
        note_shown(&spell);
        if (shown && !shown->asked) {
            *shown = retry;
            retry = (Retry){0};
        }
    }
    return spell;
}

bool script_shows(Prober *prober, const Script *script, Patience patience, Retry *shown)
{
    for (int i = 0; i < patience.processes && prober_restart(prober); i++)
        if (run_spell(prober, script, patience.tries, 1, shown).shown)
            return true;
    return false;
}

static bool heals(Spell spell)
{
    return spell.shown > 0 && spell.shown < spell.tries - spell.first;
}

bool script_wavers(Prober *prober, const Script *script, int tries)
{
    Spell spell = run_spell(prober, script, tries, ENOUGH_SHOWN, NULL);
    return spell.shown > 0 && spell.shown < spell.tries && (heals(spell) || spell.shown == 1);
}

/* The spells of one measurement. */
typedef struct {
    bool alone;            /* the script has no earlier case */
    int processes, firsts; /* and those in which the first try showed */
    int tries, shown;
    int barren, barren_tries; /* the processes in which none did */
    bool heals;
    Spell opening;
    bool alike; /* all are as the opening one */
} Spells;

static void add_spell(Spells *all, Spell spell)
{
    if (all->processes++ == 0)
        all->opening = spell;
    all->alike = (all->processes == 1 || all->alike) && spell.shown > 0 &&
                 spell.first == all->opening.first && spell.last == all->opening.last &&
                 spell.shown == all->opening.shown;
    all->firsts += spell.shown > 0 && spell.first == 0;
    all->tries += spell.tries;
    all->shown += spell.shown;
    all->barren += spell.shown == 0;
    all->barren_tries += spell.shown == 0 ? spell.tries : 0;
    all->heals |= heals(spell);
}

/* Some process never showed it, although it would have at the others' rate. */
static bool is_by_process(const Spells *all)
{
    if (all->firsts == 0 || all->barren == 0)
        return false;
    double rate = (double)all->shown / (all->tries - all->barren_tries);
    /* After two that failed throughout, a process gets one try, which is all that it can pass. */
    bool unfailing = all->shown >= ENOUGH_SHOWN && all->shown == all->tries - all->barren_tries;
    return unfailing || all->firsts == all->shown ||
           rate * all->barren_tries / all->barren >= SURE_TO_SHOW;
}

/* A fault that is no matter of chance takes the same course in each process. */
static bool is_certain(const Spells *all)
{
    bool periodic = all->alone && all->heals && all->opening.shown > 1;
    return all->shown > 0 && all->firsts == all->processes && (all->alike || !all->heals) &&
           !periodic;
}

static bool is_by_count(const Spells *all)
{
    return all->alike && all->opening.first > 0 && (!all->heals || all->opening.shown == 1);
}

static bool is_enough(const Prober *prober, const Spells *all, Patience patience)
{
    if (all->shown == 0)
        return all->processes >= patience.processes;
    if (is_certain(all))
        return all->processes >= (prober_restarts_cheaply(prober) ? CERTAIN : CERTAIN_IF_SLOW);
    if (is_by_count(all))
        return all->processes >= AGREE_ON_A_COUNT + (all->opening.first < FEWEST_TRIES) * 2;
    if (is_by_process(all))
        return all->processes >= MOST_PROCESSES / 2 && all->firsts >= SURE_TO_SHOW;
    return all->processes >= AGREE_ON_A_COUNT &&
           (all->shown >= ENOUGH_SHOWN || all->tries >= MOST_TRIES);
}

static Rate rate_of(const Spells *all, bool by_process)
{
    if (is_certain(all))
        return (Rate){all->processes, all->firsts, .heals = all->heals};
    if (by_process)
        return (Rate){all->processes, all->firsts, .anew = true};
    if (is_by_count(all) && all->processes > 1)
        return (Rate){all->processes, all->processes, .calls = all->opening.first};
    Spell spell = all->opening;
    bool periodic = all->alike && spell.regular && spell.shown > 2 && all->heals;
    return (Rate){all->tries, all->shown, .heals = all->heals,
                  .period = periodic ? (spell.last - spell.first) / (spell.shown - 1) : 0};
}

Rate script_rate(Prober *prober, const Script *script, Patience patience, Retry *shown)
{
    Spells all = {.alone = !script->places && (!script->cases || script->cases->len == 0)};
    bool by_process = false;
    gint64 end = g_get_monotonic_time() + RATE_TIME;
    while (all.processes < MOST_PROCESSES && !is_enough(prober, &all, patience) &&
           (all.processes < 2 || g_get_monotonic_time() < end) && prober_restart(prober)) {
        /* Once two processes have failed throughout, only first tries are left to doubt. */
        bool by_first = by_process || (all.processes >= 2 && is_certain(&all) && !all.heals);
        Spell spell = run_spell(prober, script, by_first ? 1 : patience.tries, ENOUGH_SHOWN, shown);
        if (spell.tries == 0)
            break;
        add_spell(&all, spell);
        by_process |= is_by_process(&all);
    }
    return rate_of(&all, by_process);
}

Patience patience_for(Rate rate)
{
    if (rate_is_certain(rate))
        return (Patience){1, rate.calls + 1};
    int tries = SURE_TO_SHOW * rate.tries / MAX(rate.shown, 1);
    return rate.anew ? (Patience){tries, 1} : (Patience){1, tries};
}

Rate script_rule_out(Prober *prober, const Script *script, Rate rate)
{
    Patience patience = patience_for(rate);
    /* The rate may be half of what was seen. */
    patience.processes *= rate_is_certain(rate) ? 1 : 2;
    int tries = 0;
    for (int i = 0; i < patience.processes; i++) {
        Spell spell = prober_restart(prober) ? run_spell(prober, script, patience.tries, 1, NULL)
                                             : (Spell){0};
        tries += spell.tries;
        if (spell.shown > 0)
            return (Rate){tries, .shown = 1};
        if (spell.tries < patience.tries)
            return (Rate){0};
    }
    return (Rate){.tries = tries};
}
