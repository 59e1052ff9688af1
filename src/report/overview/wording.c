#include "report/overview/wording.h"

#include "util/text.h"

#include <math.h>
#include <string.h>

#define ADD_DETAIL(wording, ...) \
    format_into((wording)->details[(wording)->detail_count++], sizeof *(wording)->details, __VA_ARGS__)

static const struct {
    const char *alone, *counted; // if it speaks for the group, and after a count
    Verdict tone;
} STANDINGS[STANDING_COUNT + 1] = {
    [STANDS_FAILED] = {"fails", "failed", VERDICT_FAIL},
    [STANDS_ERROR] = {"error", "could not run", VERDICT_ERROR},
    [STANDS_UNANSWERED] = {"unanswered", "unanswered", VERDICT_ERROR},
    [STANDS_PASSED] = {"yes", "passed", VERDICT_PASS},
    [STANDS_BROKEN] = {"no (undeclared)", "broken (undeclared)", VERDICT_SKIP},
    [STANDS_EXPECTED] = {"no, as expected", "failed as expected", VERDICT_SKIP},
    [STANDS_HELD] = {"held (undeclared)", "held (undeclared)", VERDICT_SKIP},
    [STANDS_SKIPPED] = {"skipped", "skipped", VERDICT_SKIP},
    [STANDING_COUNT] = {"not tested", "", VERDICT_SKIP},
};

static void qualify(Wording *wording, const char *word)
{
    FORMAT(wording->word, "%s", word);
    wording->tone = VERDICT_SKIP;
}

static void describe_orders(Wording *wording, const Census *census)
{
    const size_t passed = census->counts[STANDS_PASSED];
    const Margins *margins = &census->margins;
    char lowest[16], highest[16];
    FORMAT(lowest, "%.2f", margins->lowest_order);
    FORMAT(highest, "%.2f", margins->highest_order);
    if (isnan(margins->lowest_order))
        FORMAT(wording->number, "%s",
               census->exact == passed  ? "exact"
               : census->statistics > 0 ? ""
                                        : "to rounding");
    else if (strcmp(lowest, highest) == 0)
        FORMAT(wording->number, "order %s", lowest);
    else
        FORMAT(wording->number, "order %s to %s", lowest, highest);
    if (!isnan(margins->order_margin))
        ADD_DETAIL(wording, "margin %.2g", margins->order_margin);
    if (census->self == passed)
        qualify(wording, "yes (self)");
    else if (census->self > 0)
        ADD_DETAIL(wording, "%zu of %zu (self)", census->self, passed);
    if (census->statistics > 0)
        ADD_DETAIL(wording, "%zu in a statistic", census->statistics);
    if (census->exact > 0 && census->exact < passed)
        ADD_DETAIL(wording, "%zu exact", census->exact);
}

static void describe_seams(Wording *wording, const Census *census)
{
    const size_t passed = census->counts[STANDS_PASSED];
    if (census->in_the_limit == passed)
        qualify(wording, "as h falls");
    else if (census->in_the_limit > 0)
        ADD_DETAIL(wording, "%zu only as h falls", census->in_the_limit);
    if (census->at_seam > 0)
        return;
    qualify(wording, "no seam met");
    ADD_DETAIL(wording, "%zu passed", passed);
}

// Enough to tell a ratio from 1.
static int digits_of(double ratio)
{
    return (int)fmin(6, fmax(2, ceil(-log10(fabs(1 - ratio)))));
}

static void describe_passes(Wording *wording, const Census *census, Question question)
{
    const bool in_part = census->counts[STANDS_EXPECTED] + census->counts[STANDS_BROKEN] > 0;
    if (question == ASK_OTHERS) {
        FORMAT(wording->word, "%zu passed", census->counts[STANDS_PASSED]);
        wording->tone = in_part ? VERDICT_SKIP : VERDICT_PASS;
        return;
    }
    if (question == ASK_CONVERGENCE)
        describe_orders(wording, census);
    else if (!isnan(census->margins.ratio))
        FORMAT(wording->number, "%.*g of limit", digits_of(census->margins.ratio), census->margins.ratio);
    if (question == ASK_MOMENTUM)
        describe_seams(wording, census);
    if (in_part)
        qualify(wording, census->self == census->counts[STANDS_PASSED] ? "in part (self)" : "in part");
}

static void describe_failures(Wording *wording, const Census *census, Question question)
{
    for (size_t k = 0; k <= MOST_CHECKS_NAMED && census->failed[k] && question == ASK_OTHERS; k++)
        ADD_DETAIL(wording, "%s", k < MOST_CHECKS_NAMED ? census->failed[k]->check : "and more");
    if (question == ASK_OTHERS)
        return;
    if (question != ASK_CONVERGENCE && isfinite(census->failed_ratio))
        ADD_DETAIL(wording, "%.3g times the limit", census->failed_ratio);
    else if (census->counts[STANDS_FAILED] == 1 && census->failed[0] && *census->failed[0]->measured)
        ADD_DETAIL(wording, "%s", census->failed[0]->measured);
}

Wording wording_of(const Census *census, Question question)
{
    const Standing standing = census_standing(census);
    Wording wording = {.tone = STANDINGS[standing].tone};
    const size_t count = standing < STANDING_COUNT ? census->counts[standing] : 0;
    if (standing < STANDS_PASSED && census->total > 1)
        FORMAT(wording.word, "%s in %zu of %zu", STANDINGS[standing].alone, count, census->total);
    else if (question == ASK_OTHERS && standing > STANDS_PASSED && count > 0)
        FORMAT(wording.word, "%zu %s", count, STANDINGS[standing].counted);
    else
        FORMAT(wording.word, "%s", STANDINGS[standing].alone);
    if (standing == STANDS_FAILED)
        describe_failures(&wording, census, question);
    if (standing == STANDS_PASSED)
        describe_passes(&wording, census, question);
    for (Standing other = standing + 1; other < STANDING_COUNT; other++)
        if (other != STANDS_PASSED && census->counts[other] > 0)
            ADD_DETAIL(&wording, "%zu %s", census->counts[other], STANDINGS[other].counted);
    return wording;
}
