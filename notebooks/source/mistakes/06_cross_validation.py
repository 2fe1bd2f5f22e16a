"""The wrong routes to the exercises of 06_cross_validation.py."""

from labkit.mistakes import (
    costs,
    counts,
    errors,
    folds,
    formulas,
    inputs,
    ranking,
    rates,
    rows,
    summaries,
)

# another_split ------------------------------------------------------------------------------------


@another_split.mistake
def auc_for_accuracy(test, p):
    """That is the AUC. Accuracy is the share of predicted classes that are right."""
    return labkit.roc(actual=test["bought"], score=p).auc


another_split.knows(
    rows.another_seed(
        "test_matrix.accuracy",
        say="That is the score of the first split. Check `random_state`, and that you used the new "
        "sets.",
    ),
    rates.confusion_rates(
        asked="accuracy",
        matrix='counts.tally(test["bought"], p > 0.5)',
        cases="customers",
        positives="the buyers",
        negatives="the non-buyers",
        flagged="the flagged customers",
    ),
    counts.never_thresholded("0.0", outcome="the 0/1 column `bought`"),
    costs.used_other_threshold(
        '((p > 0.7) == test["bought"]).mean()', used="a threshold of 0.7", wanted="0.5"
    ),
    rows.scored_training_rows({"test": "train"}, wanted="the new test set"),
    rows.did_not_stratify({'stratify=customers["bought"]': "stratify=None"}),
    rows.another_test_size({"test_size=0.2": "test_size=0.25"}),
    rows.used_other_rows(
        {"train": "shop_train"},
        used="the old training set, which holds most of the new test rows",
        wanted="a fit to the new one",
    ),
    rows.swapped_the_sets({"train": "test", "test": "train"}),
    rows.fitted_to_test_rows(
        {"train": "test"},
        say="Did you score the old `shop_test`, or fit to the new test set? Fit to the new "
        "training set, and score the new test set.",
    ),
    rows.fitted_to_all_rows({"train": "customers"}, wanted="the new training set"),
)


@another_split.mistake
def kept_first_predictions(test_p, test):
    """You compared the old `test_p` with the new customers. Predict afresh."""
    return ((test_p.to_numpy() > 0.5) == test["bought"]).mean()


# first_fold_rmse ----------------------------------------------------------------------------------

ROUND = {"held_out": "fold 1", "wanted": "the other four folds"}
SWAPPED = {"rest": "held_out", "held_out": "rest"}

first_fold_rmse.knows(
    errors.error_measures(
        actual='held_out["sales"]', forecast="fit.predict(held_out)", all_rows="len(ads)"
    ),
    rows.fitted_to_all_rows({"rest": "ads"}, **ROUND),
    rows.scored_training_rows({"held_out": "rest"}, wanted="fold 1, which `.resid` leaves out"),
    folds.swapped_fold_and_rest(SWAPPED, fold="fold 1"),
    rows.fitted_to_test_rows({"rest": "held_out"}, **ROUND),
    rows.scored_all_rows({"held_out": "ads"}, wanted="fold 1"),
    rows.never_split({"rest": "ads", "held_out": "ads"}),
    folds.held_out_other_fold({"1": "2"}, used="2", wanted="1"),
    rows.used_other_rows(
        {"rest": "ads.iloc[len(held_out) :]", "held_out": "ads.head(len(held_out))"},
        used="holding out the first rows of the table",
        wanted="the rows picked by their `fold`",
    ),
)

# fold_rmses ---------------------------------------------------------------------------------------

fold_rmses.knows(folds.collected(values="fold_rmses"))


@fold_rmses.mistake
def counted_from_zero(fold_rmses):
    """You looped from 0 to 4. There is no fold 0, and fold 5 is missing."""
    return [np.nan, *fold_rmses[:-1]]


@fold_rmses.mistake
def gave_mse(fold_rmses):
    """Those are the MSEs. Take the root of each."""
    return np.square(fold_rmses)


fold_rmses.knows(
    folds.reused_one_fit({"rest": "ads"}, fit="one fit to all of the rows", seen="every fold"),
    folds.reused_one_fit({"!= k": "!= 1"}, fit="the fit from round 1", seen="the other four folds"),
    rows.scored_training_rows({"held_out": "rest"}, wanted="the held-out fold"),
    folds.swapped_fold_and_rest(SWAPPED),
    rows.fitted_to_test_rows({"rest": "held_out"}, held_out="each fold", wanted="the other four"),
    folds.held_out_other_fold(
        {"== k": "== 1"}, say="You refitted in each round, but always scored fold 1."
    ),
    folds.dealt_new_folds(
        'list(labkit.cross_validate(fit.model.formula, ads, folds=5).scores["rmse"])'
    ),
)


@fold_rmses.mistake
def gave_mae(ads, fit):
    """Those are mean absolute errors. Square, average, and then take the root."""
    return list(labkit.cross_validate(fit.model.formula, ads, folds=ads["fold"]).scores["mae"])


# choosy_precision ---------------------------------------------------------------------------------


@choosy_precision.mistake
def first_fold_precision(cv):
    """That is fold 1 alone. Take the mean of all ten."""
    return cv.scores["precision"].iloc[0]


choosy_precision.knows(
    costs.kept_default_threshold('shop_cv.scores["precision"].mean()'),
    folds.mean_scores(
        cv="cv",
        score="'precision'",
        say={
            "scored_training_rows": "That is what the training rows give, and so does lesson 05's "
            "single split. Use the held-out folds."
        },
    ),
    folds.other_scores(asked="precision", then="cv.scores[value].mean()"),
    counts.other_class_as_positive(
        {"customers,": "customers, positive=0,"}, negatives="the customers who do *not* buy"
    ),
    folds.another_number_of_folds(
        {"customers,": "customers, folds=5,"},
        say="Those are not the default folds. Leave out `folds=` and `seed=`.",
    ),
    rows.used_other_rows(
        {"customers": "shop_train"}, used="`shop_train`", wanted="all of `customers`"
    ),
)

# auc_bar ------------------------------------------------------------------------------------------

auc_bar.knows(
    summaries.one_sd(scores="aucs"),
    inputs.used_other_column({'"auc"': '"accuracy"'}, old="auc", new="accuracy"),
    rows.scored_training_rows(
        {"shop_cv.scores": "shop_cv.train_scores"},
        say="That bar is for the training rows, which barely change from round to round.",
    ),
)


@auc_bar.mistake
def bar_round_training_mean(shop_cv, aucs):
    """Your bar is centred on `train_mean`. Use the held-out `mean`."""
    return shop_cv.train_scores["auc"].mean() + np.array([-1, 1]) * aucs.std()


@auc_bar.mistake
def bar_of_half_sd(aucs):
    """Your bar is one SD long in all. It should reach one SD each way."""
    return [aucs.mean() - aucs.std() / 2, aucs.mean() + aucs.std() / 2]


@auc_bar.mistake
def range_of_folds(aucs):
    """Those are the worst and the best fold. Start from the mean."""
    return [aucs.min(), aucs.max()]


# small_sample_errors ------------------------------------------------------------------------------

FIRST_ROWS = "ads.head(20)"

small_sample_errors.knows(
    folds.held_out_score_first("small_sample_errors[::-1]"),
    folds.read_mean_and_sd('list(cv.summary.loc["rmse", ["mean", "sd"]])'),
    folds.other_scores(asked="rmse", then='list(cv.summary.loc[value, ["train_mean", "mean"]])'),
    rows.kept_every_row({FIRST_ROWS: "ads"}),
    formulas.left_out_interaction(
        {"*": "+"}, say="Your formula joins the predictors with `+`. Use `*` for the interactions."
    ),
    rows.one_row_too_many({"20": "21"}),
    rows.skipped_first_row({"head(20)": "iloc[1:21]"}),
    folds.another_number_of_folds({FIRST_ROWS: f"{FIRST_ROWS}, folds=5"}, used="five"),
    folds.used_fold_column({FIRST_ROWS: f'{FIRST_ROWS}, folds={FIRST_ROWS}["fold"]'}),
    formulas.left_out_predictor({" * newspaper": ""}, term="`newspaper`"),
    inputs.used_other_model(
        {
            "youtube * facebook * newspaper": "youtube + facebook",
            FIRST_ROWS: 'ads, folds=ads["fold"]',
        },
        used="`ad_cv`, the earlier run",
        wanted="a new run, with the new formula",
    ),
    rows.used_other_rows(
        {"20": "19"}, say="You took 19 rows. A slice stops one short of its second number."
    ),
)


@small_sample_errors.mistake
def one_fit_for_training_error(ads, cv, small_sample_errors):
    """Your first number comes from one fit to all 20 rows. Use the mean over the rounds."""
    fit = smf.ols(cv.formula, data=ads.loc[cv.predictions.index]).fit()
    return [np.sqrt(np.mean(fit.resid**2)), small_sample_errors[1]]


# ad_scores ----------------------------------------------------------------------------------------

ad_scores.knows(
    folds.mean_scores(cv="runs", score="'rmse'"),
    folds.other_scores(asked="rmse", then="[run.scores[value].mean() for run in runs]"),
    folds.collected(values="ad_scores", item="formula"),
    rows.never_split(
        "[np.sqrt(np.mean(smf.ols(f, data=ads).fit().resid ** 2)) for f in ad_formulas]",
        remedy="Cross-validate.",
    ),
    folds.used_fold_column({"ads": 'ads, folds=ads["fold"]'}),
    rows.used_other_rows({"ads": FIRST_ROWS}, used="the first 20 rows", wanted="all of `ads`"),
    folds.another_number_of_folds({"ads": "ads, folds=5"}, used="five"),
    folds.another_fold_seed({"ads": "ads, seed=1"}),
)

# steps_gain ---------------------------------------------------------------------------------------

steps_gain.knows(
    inputs.subtracted_backwards(
        "[-gain.mean(), -gain.max()]", wanted="the steps model minus the older one"
    ),
    summaries.took_other_extreme(
        "[gain.mean(), gain.max()]",
        used="the largest difference",
        wanted="the least favourable fold's as your second number",
    ),
    summaries.gave_label_for_value(
        "[gain.mean(), gain.idxmin()]",
        item="fold",
        wanted="the difference in that fold as your second number",
    ),
    summaries.averages(
        values="gain",
        then="[value, gain.min()]",
        say={
            "took_the_median": "Your first number is the median. Give the mean.",
            "took_the_total": "Your first number is the sum of the differences. Give their mean.",
        },
    ),
    inputs.used_other_model(
        {"lesson 05": "every interaction"},
        used="the model with every interaction",
        wanted='`"lesson 05"` as the rival',
    ),
    rows.used_other_rows(
        {"fold_auc": "fold_auc.head(3)"},
        used="the three folds that were printed",
        wanted="all ten in `fold_auc`",
    ),
    inputs.stopped_too_soon(
        {' - fold_auc["lesson 05"]': ""},
        reached="a summary of the steps model's own AUCs",
        then="Subtract the other model's first.",
    ),
    folds.unpaired_folds(
        '[gain.mean(), fold_auc["steps"].min() - fold_auc["lesson 05"].min()]',
        say="You subtracted one model's worst fold from the other's. Subtract within each fold "
        "first.",
    ),
    inputs.used_other_model(
        {"lesson 05": "engagement only"},
        used="the model with engagement alone",
        wanted='`"lesson 05"` as the rival',
    ),
    folds.unpaired_folds(
        '[gain.mean(), fold_auc["steps"].min() - fold_auc["lesson 05"].max()]',
        say="You set one model's worst fold against the other's best. Subtract within each fold first.",
    ),
)


@steps_gain.mistake
def gave_mean_and_sd(gain):
    """Your second number is the SD of the differences. Give the smallest."""
    return [gain.mean(), gain.std()]


# five_facts_auc -----------------------------------------------------------------------------------

ARRAY = {"broker": "broker.to_numpy()"}  # With 1,000 columns, it is far quicker than a table.
LEAKY_START = "`best_facts` was picked in that way, so start from `broker`."

five_facts_auc.knows(
    inputs.used_other_model(
        "leaky_aucs.mean()", used="the leaky model above", wanted="a new pipeline"
    ),
    folds.selected_before_folding({"broker": "steps[0].fit_transform(broker, broker_bought)"}),
    folds.selected_before_folding(
        {"broker": "best_facts"}, {"broker": "best_facts[:, :5]"}, remedy=LEAKY_START
    ),
    folds.left_out_scoring({'"roc_auc"': "None", **ARRAY}),
    folds.selected_another_number({"k=5": "k=20", **ARRAY}, used="20 columns"),
    folds.unshuffled_folds({"five_folds": "5", **ARRAY}, remedy="Pass `cv=five_folds`."),
    rows.never_split(
        "labkit.roc(actual=broker_bought, "
        "score=steps.fit(broker, broker_bought).predict_proba(broker)[:, 1]).auc",
        remedy="Cross-validate.",
    ),
    inputs.used_other_column(
        {"broker": "broker.to_numpy()[:, :5]"},
        say="You took the first 5 columns. Let `SelectKBest` find the best.",
    ),
)

# new_profit ---------------------------------------------------------------------------------------

new_profit.knows(
    costs.kept_default_threshold({"box_threshold": "0.5"}, wanted="the shop's higher one"),
    costs.flagged_below_threshold({">": "<="}, flagged="sent boxes to", cases="customers"),
    rows.used_other_rows(
        {"new_customers": "customers"},
        used="the outcomes in `customers`",
        wanted="`new_customers`, to whom `final_p` belongs",
    ),
)


@new_profit.mistake
def used_expected_outcomes(final_p, sent, sales, sale_value, new_profit):
    """That is the profit that the probabilities promise. Use what actually happened."""
    return new_profit + sale_value * (final_p[sent.index].sum() - sales)


@new_profit.mistake
def left_out_the_price(sales, sale_value):
    """That is the money coming in. Take off the cost of the boxes."""
    return sale_value * sales


@new_profit.mistake
def paid_only_when_wasted(sales, box_cost, new_profit):
    """You paid only for the wasted boxes. One that leads to a sale costs just as much."""
    return new_profit + box_cost * sales


@new_profit.mistake
def left_out_wasted_boxes(sales, sale_value, box_cost):
    """That is the profit on the buyers alone. The wasted boxes cost money too."""
    return (sale_value - box_cost) * sales


@new_profit.mistake
def counted_missed_sales(new_customers, sent, sale_value, box_cost):
    """You counted sales to those who got no box. Nobody buys without one."""
    return sale_value * new_customers["bought"].sum() - box_cost * len(sent)


@new_profit.mistake
def boxes_for_everybody(new_customers, sale_value, box_cost):
    """That is the result of sending a box to everybody. Apply the threshold."""
    return (sale_value * new_customers["bought"] - box_cost).sum()


@new_profit.mistake
def charged_for_misses(new_customers, sales, sale_value, box_cost, new_profit):
    """You also took off the missed sales. A customer who gets no box costs no money."""
    return new_profit - (sale_value - box_cost) * (new_customers["bought"].sum() - sales)


@new_profit.mistake
def cost_of_errors(new_customers, sent, sales, sale_value, box_cost):
    """That is the cost of the errors, as in lesson 05. Profit is sales less the cost of the
    boxes."""
    return box_cost * (len(sent) - sales) + (sale_value - box_cost) * (
        new_customers["bought"].sum() - sales
    )


@new_profit.mistake
def everyone_boxed_buys(sent, sale_value, box_cost):
    """You assumed that every box leads to a sale. Use the column `bought`."""
    return (sale_value - box_cost) * len(sent)


@new_profit.mistake
def paid_for_boxes_twice(sales, box_cost, new_profit):
    """You paid for each buyer's box twice."""
    return new_profit - box_cost * sales


@new_profit.mistake
def paid_for_unsent_boxes(new_customers, sales, sale_value, box_cost):
    """You paid for a box for every customer. Only the flagged get one."""
    return sale_value * sales - box_cost * len(new_customers)


# heart_aucs ---------------------------------------------------------------------------------------


def fitted_aucs(candidates, fitted_to, scored):
    fits = [smf.logit(formula, data=fitted_to).fit(disp=0) for formula in candidates]
    return [labkit.roc(actual=scored["ill"], score=fit.predict(scored)).auc for fit in fits]


heart_aucs.knows(
    folds.mean_scores(cv="runs", score="'auc'"),
    folds.other_scores(asked="auc", then="[run.scores[value].mean() for run in runs]"),
    folds.collected(values="heart_aucs", item="formula"),
    folds.folded_in_test_rows({"heart_train": "heart"}, table="heart"),
    folds.kept_default_folds({"folds=5": "folds=10"}, wanted="`folds=5`"),
    folds.chose_on_test_rows("fitted_aucs(heart_formulas, heart_train, heart_test)"),
    rows.never_split(
        "fitted_aucs(heart_formulas, heart_train, heart_train)", remedy="Cross-validate."
    ),
    folds.folded_only_test_rows(
        {"heart_train": "heart_test"}, remedy="It must have no say in the choice."
    ),
)

# heart_final_auc ----------------------------------------------------------------------------------

HEART_CV = 'labkit.cross_validate(fit.model.formula, {}, folds=5).scores["auc"].mean()'

heart_final_auc.knows(
    ranking.aucs(
        actual='heart_test["ill"]',
        score="fit.predict(heart_test)",
        negatives="the patients who are well",
    ),
    inputs.used_other_model("final_roc.auc", used="the shop's model", wanted="the heart model"),
    folds.gave_cv_score(HEART_CV.format("heart_train"), rows="the training patients"),
    rows.scored_training_rows({"heart_test": "heart_train"}, wanted="patients who have had no say"),
    inputs.used_other_model(
        {"[1]": "[2]"},
        used="the model with every pair, which won only on its training rows",
        wanted="the winner on the held-out folds",
    ),
    inputs.used_other_model(
        {"[1]": "[0]"}, used="the check-up alone", wanted="the formula with the highest AUC"
    ),
    rows.fitted_to_all_rows({"heart_train": "heart"}, held_out="the test patients"),
    rows.fitted_to_test_rows({"heart_train": "heart_test"}),
    rows.scored_all_rows({"heart_test": "heart"}),
    folds.folded_only_test_rows(HEART_CV.format("heart_test")),
    folds.gave_cv_score(
        HEART_CV.format("heart"),
        say="That is a CV score on all of `heart`, most of which helped to choose the model.",
    ),
)
