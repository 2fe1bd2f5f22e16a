"""The wrong routes to the exercises of hw05_model_evaluation.py."""

from labkit.mistakes import (
    base_rates,
    baselines,
    calibration,
    costs,
    counts,
    formulas,
    inputs,
    ranking,
    rates,
    rows,
    summaries,
)

CLASSES = {"positives": "the frauds", "negatives": "the honest claims"}
CLAIMS = {**CLASSES, "flagged": "the flagged claims", "cases": "claims"}
IS_TEXT = 'The column `fraud` holds "Yes" and "No", not 1 and 0'

# baseline_accuracy --------------------------------------------------------------------------------

baseline_accuracy.knows(
    baselines.majority_baseline(
        actual='trial["fraud"]', cases="claims", without=["gave_majority_class"]
    ),
    baselines.scored_the_model(
        'np.mean((trial["p_fraud"] > 0.5) == (trial["fraud"] == "Yes"))', model="the detector"
    ),
    baselines.baseline_from_predictions(
        'np.mean(trial["p_fraud"] <= 0.5)',
        used="the share of claims that the detector passes",
        outcome="the column `fraud`",
    ),
    baselines.baseline_from_predictions(
        '1 - trial["p_fraud"].mean()',
        used="the detector's probabilities",
        outcome="the column `fraud`",
    ),
    counts.nothing_matched("0.0", holds=IS_TEXT),
)

# four_counts --------------------------------------------------------------------------------------

four_counts.knows(
    counts.cell_counts(
        matrix="matrix",
        **CLASSES,
        cases="claims",
        credit={"gave_shares_for_counts": 0.5},
        say={
            "flagged_below_threshold": "You flagged the claims below the threshold, or paired the "
            'flags with `positive="No"`.'
        },
    ),
    counts.nothing_matched("[0, 0, 0, 0]", holds=IS_TEXT),
    counts.other_class_as_positive(
        "[matrix.fn, matrix.tp, matrix.tn, matrix.fp]",
        say='Your actual classes are reversed. Fraud, "Yes", is the positive class.',
    ),
    summaries.joined_with_or(
        "len(trial) - np.array(four_counts)[::-1]", kept="the claims that meet either condition"
    ),
)

# frauds_caught ------------------------------------------------------------------------------------

frauds_caught.knows(rates.confusion_rates(matrix="four_counts", **CLAIMS))


@frauds_caught.mistake
def averaged_the_probabilities(trial):
    """That is the frauds' mean probability. Apply the threshold first."""
    return trial.loc[trial["fraud"] == "Yes", "p_fraud"].mean()


# honest_flagged -----------------------------------------------------------------------------------

honest_flagged.knows(
    costs.kept_default_threshold({"threshold": "0.5"}, credit=0.5),
    rates.confusion_rates(
        matrix='counts.tally(trial["fraud"] == "Yes", flagged)', asked="FPR", **CLAIMS
    ),
)

# f1_from_counts -----------------------------------------------------------------------------------

f1_from_counts.knows(
    rates.f1_scores(precision="tp / (tp + fp)", recall="tp / (tp + fn)", credit={"halved_f1": 0.5})
)


@f1_from_counts.mistake
def doubled_top_only(tp, fp, fn):
    """You doubled the true positives on top, but not underneath."""
    return 2 * tp / (tp + fp + fn)


@f1_from_counts.mistake
def never_doubled(tp, fp, fn):
    """That is the true positives out of all three counts. Work out precision and recall first."""
    return tp / (tp + fp + fn)


@f1_from_counts.mistake
def added_on_top(tp, fp, fn):
    """Your fraction is upside down. The product of the two rates goes on top."""
    return 2 * (2 * tp + fp + fn) / tp


# break_even ---------------------------------------------------------------------------------------

break_even.knows(
    costs.break_even_thresholds(
        fp_cost="alarm_cost", fn_cost="miss_cost", alarm="a false alarm", miss="a miss"
    ),
    costs.used_other_threshold("0.7", used="the shop in the lesson", wanted="your own two costs"),
)


@break_even.mistake
def difference_below(alarm_cost, miss_cost):
    """You divided by the difference of the costs. The bottom of the fraction is their sum."""
    return alarm_cost / (miss_cost - alarm_cost)


# money_saved --------------------------------------------------------------------------------------

money_saved.knows(
    inputs.stopped_too_soon(
        "alarm_cost * lower.fp + miss_cost * lower.fn",
        reached="the total at 0.2",
        then="Subtract it from the total at 0.5.",
    ),
    inputs.stopped_too_soon(
        "alarm_cost * fp + miss_cost * fn",
        reached="the total at 0.5",
        then="Take away the total at 0.2.",
    ),
    costs.used_other_threshold(
        {"threshold": "break_even"},
        used="a second total at the break-even threshold",
        wanted="0.2",
        credit=0.5,
    ),
    costs.used_other_threshold(
        {"threshold": "0.3"}, used="a second total at 0.3", wanted="0.2", credit=0.5
    ),
    costs.kept_default_threshold(
        "0", say="Your two totals are the same. Each threshold needs its own confusion matrix."
    ),
    # The saving is the cost of the errors that go, less the cost of those that come.
    costs.error_costs(
        matrix="np.subtract(four_counts, counts.of(lower))",
        fp_cost="alarm_cost",
        fn_cost="miss_cost",
        total="the change in cost",
        alarms="the false alarms",
        misses="the missed frauds",
        without=["gave_cost_per_case"],
    ),
)


@money_saved.mistake(credit=0.5)
def gave_cost_per_case(trial, money_saved):
    """That is the saving per claim. Give the total."""
    return money_saved / len(trial)


# auc_interval -------------------------------------------------------------------------------------

auc_interval.knows(
    ranking.auc_intervals(roc="roc", negatives="honest claims"),
    ranking.flags_as_actual("[1.0, 1.0]"),
    ranking.ranked_by_classes({'trial["p_fraud"]': '(trial["p_fraud"] > 0.5) * 1.0'}),
    inputs.used_other_column(
        {"p_fraud": "amount"},
        say="You ranked the claims by `amount`. The detector's score is `p_fraud`.",
    ),
    rows.used_other_rows(
        {
            "trial": 'train_test_split(trial, test_size=0.25, random_state=1, stratify=trial["fraud"])[1]'
        },
        used="a quarter of the claims",
        wanted="all of `trial`, which is a test set for the detector",
    ),
)


# promised_and_seen --------------------------------------------------------------------------------

promised_and_seen.knows(
    calibration.promised_and_seen(
        actual='trial["fraud"] == "Yes"',
        score='trial["p_fraud"]',
        chosen="chosen",
        cases="claims",
        positives="frauds",
    ),
    counts.nothing_matched("[promised_and_seen[0], 0.0]", holds=IS_TEXT),
    costs.kept_default_threshold({"threshold": "0.5"}),
    counts.other_class_as_positive(
        {"Yes": "No"}, say="Your second number is the share that is honest."
    ),
)


@promised_and_seen.mistake
def promised_for_everyone(trial, promised_and_seen):
    """Your first mean is over all of the claims. Use the same group for both."""
    return [trial["p_fraud"].mean(), promised_and_seen[1]]


# rare_precision -----------------------------------------------------------------------------------

rare_precision.knows(
    base_rates.new_precision(
        matrix="four_counts", base_rate="branch_rate", **CLASSES, sample="the trial"
    ),
    inputs.used_other_number(
        {"branch_rate": "0.2"}, used="0.2, which is 20%,", what="the base rate", credit=0.5
    ),
    inputs.used_other_number(
        {"branch_rate": "0.04"}, used="the lesson's 4%", what="the base rate", credit=0.5
    ),
    costs.used_other_threshold(
        {"tp / (tp + fn)": "frauds_caught", "fp / (fp + tn)": "honest_flagged"},
        used="the FPR at 0.3",
        wanted="the same threshold for both rates",
    ),
    counts.other_class_as_positive(
        {"branch_rate": "(1 - branch_rate)"},
        say="You gave the 2% to the honest claims. It is fraud that is rare.",
    ),
)
rare_precision.also("branch_rate * frauds_caught / (branch_rate * frauds_caught + false_alarms)")

# home_made_auc ------------------------------------------------------------------------------------

home_made_auc.knows(
    ranking.aucs(actual='test["y"]', score="p", negatives="the honest claims"),
    inputs.used_other_model(
        'labkit.roc(actual=test["y"], score=test["p_fraud"]).auc',
        used="the seller's `p_fraud`",
        wanted="your own model's probabilities",
    ),
    rows.scored_training_rows('labkit.roc(actual=train["y"], score=fit.predict(train)).auc'),
    rows.did_not_stratify({', stratify=coded["y"]': ""}, credit=0.5),
    rows.another_test_size({"test_size=0.25": "test_size=0.2"}, credit=0.5),
    rows.never_split({"train": "coded", "test": "coded"}),
    formulas.added_a_predictor({"months_insured": "months_insured + p_fraud"}, term="`p_fraud`"),
    formulas.left_out_predictor({" + months_insured": ""}, term="`months_insured`"),
)
