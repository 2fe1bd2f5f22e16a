"""The wrong routes to the exercises of 06_cross_validation.py."""

FITS, RUNS = {}, {}  # Many mistakes share one fit, or one run of cross-validation.


def fit_of(formula, rows, kind=smf.logit):
    task = formula, tuple(rows.index)
    if task not in FITS:
        FITS[task] = kind(formula, data=rows).fit(disp=0)
    return FITS[task]


def accuracy_of(formula, fitted_to, scored):
    p = fit_of(formula, fitted_to).predict(scored)
    return ((p > 0.5) == scored["bought"]).mean()


def ad_misses(fitted_to, scored):
    b = fit_of("sales ~ youtube + facebook", fitted_to, smf.ols).params
    from_ads = b["youtube"] * scored["youtube"] + b["facebook"] * scored["facebook"]
    return scored["sales"] - b["Intercept"] - from_ads


def ad_rmse(fitted_to, scored):
    return np.sqrt(np.mean(ad_misses(fitted_to, scored) ** 2))


def second_split(customers):
    return train_test_split(customers, test_size=0.2, random_state=2, stratify=customers["bought"])


def rounds_of(ads):
    return [(ads[ads["fold"] != k], ads[ads["fold"] == k]) for k in range(1, 6)]


def cv_of(formula, rows, **options):
    task = formula, tuple(rows.index), tuple(options.items())
    if task not in RUNS:
        RUNS[task] = labkit.cross_validate(formula, rows, **options)
    return RUNS[task]


def cv_means_of(formulas, rows, score, **options):
    return [cv_of(formula, rows, **options).scores[score].mean() for formula in formulas]


def both_errors(rows, formula="sales ~ youtube * facebook * newspaper", **options):
    return list(cv_of(formula, rows, **options).summary.loc["rmse", ["train_mean", "mean"]])


# another_split ------------------------------------------------------------------------------------


@another_split.mistake
def kept_first_split(test_matrix):
    """That is the score of the first split. Check `random_state`, and that you used the new
    sets."""
    return test_matrix.accuracy


@another_split.mistake
def scored_training_set(customers, shop_formula):
    """That is the accuracy on the new training set. Score the rows that the model has not seen."""
    train, _ = train_test_split(
        customers, test_size=0.2, random_state=2, stratify=customers["bought"]
    )
    return accuracy_of(shop_formula, train, train)


@another_split.mistake
def did_not_stratify(customers, shop_formula):
    """Your split is not stratified. Pass `stratify=` as before."""
    return accuracy_of(shop_formula, *train_test_split(customers, test_size=0.2, random_state=2))


@another_split.mistake
def held_out_a_quarter(customers, shop_formula):
    """You held out a quarter of the rows. Keep `test_size` as it was."""
    parts = train_test_split(customers, random_state=2, stratify=customers["bought"])
    return accuracy_of(shop_formula, *parts)


@another_split.mistake
def kept_first_fit(customers, shop_train, shop_formula):
    """That is what the old training set gives, and it holds most of the new test rows. Fit to the
    new one."""
    return accuracy_of(shop_formula, shop_train, second_split(customers)[1])


@another_split.mistake
def kept_first_predictions(customers, test_p):
    """You compared the old `test_p` with the new customers. Predict afresh."""
    return ((test_p.to_numpy() > 0.5) == second_split(customers)[1]["bought"]).mean()


@another_split.mistake
def swapped_the_sets(customers, shop_formula):
    """That is what fitting to the smaller part gives. The training set is returned first."""
    return accuracy_of(shop_formula, *second_split(customers)[::-1])


@another_split.mistake
def fitted_to_new_test_set(customers, shop_formula):
    """Did you score the old `shop_test`, or fit to the new test set? Fit to the new training set,
    and score the new test set."""
    _, test = second_split(customers)
    return accuracy_of(shop_formula, test, test)


@another_split.mistake
def gave_share_flagged(customers, shop_formula):
    """That is the share who were flagged. Compare each flag with what happened."""
    train, test = second_split(customers)
    return (fit_of(shop_formula, train).predict(test) > 0.5).mean()


@another_split.mistake
def gave_baseline(shop_test):
    """That is the share who bought, which is the baseline. Score the model's flags."""
    return shop_test["bought"].mean()


@another_split.mistake
def split_error_rate(another_split):
    """That is the share that the model gets wrong. Check your `>` and your `==`."""
    return 1 - another_split


@another_split.mistake
def never_thresholded():
    """Nothing matched. Compare predicted classes, not probabilities, with the 0/1 column
    `bought`."""
    return 0.0


@another_split.mistake
def fitted_before_splitting(customers, shop_formula):
    """That is what fitting to all of `customers` gives. Fit to the new training set alone."""
    return accuracy_of(shop_formula, customers, second_split(customers)[1])


@another_split.mistake
def kept_shop_threshold(customers, shop_formula):
    """That is the accuracy at a threshold of 0.7. Use 0.5."""
    train, test = second_split(customers)
    return ((fit_of(shop_formula, train).predict(test) > 0.7) == test["bought"]).mean()


@another_split.mistake
def auc_for_accuracy(customers, shop_formula):
    """That is the AUC. Accuracy is the share of predicted classes that are right."""
    train, test = second_split(customers)
    return labkit.roc(actual=test["bought"], score=fit_of(shop_formula, train).predict(test)).auc


# first_fold_rmse ----------------------------------------------------------------------------------


@first_fold_rmse.mistake
def fitted_to_every_row(ads):
    """You fitted to all of the rows, so the model had already seen fold 1."""
    return ad_rmse(ads, ads[ads["fold"] == 1])


@first_fold_rmse.mistake
def scored_the_rest(ads):
    """That is the error on the rows that you fitted to. `.resid` knows nothing of fold 1."""
    return ad_rmse(ads[ads["fold"] != 1], ads[ads["fold"] != 1])


@first_fold_rmse.mistake
def swapped_roles(ads):
    """You fitted to fold 1 and scored the rest. The larger part is for learning."""
    return ad_rmse(ads[ads["fold"] == 1], ads[ads["fold"] != 1])


@first_fold_rmse.mistake
def stayed_in_the_fold(ads):
    """You both fitted and scored on fold 1. Fit to the other four."""
    return ad_rmse(ads[ads["fold"] == 1], ads[ads["fold"] == 1])


@first_fold_rmse.mistake
def fold_mse(ads):
    """That is the MSE. One more step brings it back to the units of `sales`."""
    return ad_rmse(ads[ads["fold"] != 1], ads[ads["fold"] == 1]) ** 2


@first_fold_rmse.mistake
def fold_mae(ads):
    """That is the mean absolute error. Square, average, and then take the root."""
    return ad_misses(ads[ads["fold"] != 1], ads[ads["fold"] == 1]).abs().mean()


@first_fold_rmse.mistake
def scored_every_row(ads):
    """You scored all of `ads`. Score fold 1 alone."""
    return ad_rmse(ads[ads["fold"] != 1], ads)


@first_fold_rmse.mistake
def nothing_held_out(ads):
    """You fitted and scored on all of `ads`. Nothing was held out."""
    return ad_rmse(ads, ads)


@first_fold_rmse.mistake
def root_of_sum(ads):
    """You summed the squares. Take their mean before the root."""
    return np.sqrt(np.sum(ad_misses(*rounds_of(ads)[0]) ** 2))


@first_fold_rmse.mistake
def squared_the_mean(ads):
    """You averaged before you squared, so the misses cancelled."""
    return abs(ad_misses(*rounds_of(ads)[0]).mean())


@first_fold_rmse.mistake
def divided_by_every_row(ads):
    """You divided by all of the rows. Average over fold 1 alone."""
    return np.sqrt(np.sum(ad_misses(*rounds_of(ads)[0]) ** 2) / len(ads))


@first_fold_rmse.mistake
def held_out_second_fold(ads):
    """That is fold 2. Positions count from 0, but `fold` counts from 1."""
    return ad_rmse(*rounds_of(ads)[1])


@first_fold_rmse.mistake
def first_rows_for_fold(ads):
    """You held out the first rows of the table. Pick the rows by their `fold`."""
    return ad_rmse(ads.iloc[40:], ads.iloc[:40])


# fold_rmses ---------------------------------------------------------------------------------------


@fold_rmses.mistake
def one_fit_to_all_rows(ads):
    """One model, fitted to all of the rows, scored every fold. Each round needs its own fit."""
    return [ad_rmse(ads, fold) for _, fold in ads.groupby("fold")]


@fold_rmses.mistake
def reused_first_fit(ads):
    """You kept the fit from round 1, which has seen the other four folds. Refit inside the loop."""
    return [ad_rmse(ads[ads["fold"] != 1], fold) for _, fold in ads.groupby("fold")]


@fold_rmses.mistake
def five_training_errors(ads):
    """Those are the errors on the rows that each model was fitted to. Score the held-out fold."""
    return [ad_rmse(ads[ads["fold"] != k], ads[ads["fold"] != k]) for k in range(1, 6)]


@fold_rmses.mistake
def stopped_at_four(ads):
    """Fold 5 is missing. `range` stops one short of its second number."""
    return [ad_rmse(ads[ads["fold"] != k], ads[ads["fold"] == k]) for k in range(1, 5)]


@fold_rmses.mistake
def averaged_already(ads):
    """That is their mean, which comes next. Give the five scores themselves."""
    return np.mean([ad_rmse(ads[ads["fold"] != k], ads[ads["fold"] == k]) for k in range(1, 6)])


@fold_rmses.mistake
def same_fold_each_time(first_fold_rmse):
    """Every round held out fold 1. Use the loop's variable to pick the rows."""
    return [first_fold_rmse] * 5


@fold_rmses.mistake
def last_fold_only(fold_rmses):
    """That is fold 5 alone. Start the list before the loop, and append inside it."""
    return fold_rmses[-1]


@fold_rmses.mistake
def counted_from_zero(fold_rmses):
    """You looped from 0 to 4. There is no fold 0, and fold 5 is missing."""
    return [np.nan, *fold_rmses[:4]]


@fold_rmses.mistake
def five_mses(fold_rmses):
    """Those are the MSEs. Take the root of each."""
    return np.square(fold_rmses)


@fold_rmses.mistake
def five_maes(ads):
    """Those are mean absolute errors. Square, average, and then take the root."""
    return [ad_misses(*parts).abs().mean() for parts in rounds_of(ads)]


@fold_rmses.mistake
def five_swapped_roles(ads):
    """You fitted to one fold and scored the rest. The larger part is for learning."""
    return [ad_rmse(fold, rest) for rest, fold in rounds_of(ads)]


@fold_rmses.mistake
def five_own_folds(ads):
    """You both fitted and scored on each fold. Fit to the other four."""
    return [ad_rmse(fold, fold) for _, fold in rounds_of(ads)]


@fold_rmses.mistake
def always_scored_first_fold(ads):
    """You refitted in each round, but always scored fold 1."""
    return [ad_rmse(rest, ads[ads["fold"] == 1]) for rest, _ in rounds_of(ads)]


@fold_rmses.mistake
def dealt_new_folds(ads):
    """`folds=5` deals new folds. Use the `fold` column."""
    return list(cv_of("sales ~ youtube + facebook", ads, folds=5).scores["rmse"])


# choosy_precision ---------------------------------------------------------------------------------


@choosy_precision.mistake
def default_threshold(shop_cv):
    """That is the precision at the default threshold of 0.5."""
    return shop_cv.scores["precision"].mean()


@choosy_precision.mistake
def training_precision(customers, shop_formula):
    """That is what the training rows give, and so does lesson 05's single split. Use the
    held-out folds."""
    return cv_of(shop_formula, customers, threshold=0.7).train_scores["precision"].mean()


@choosy_precision.mistake
def gave_sensitivity(customers, shop_formula):
    """That is the sensitivity, which is out of the buyers. Precision is out of the flagged."""
    return cv_of(shop_formula, customers, threshold=0.7).scores["sensitivity"].mean()


@choosy_precision.mistake
def precision_for_non_buyers(customers, shop_formula):
    """That is the precision for the customers who do *not* buy."""
    return cv_of(shop_formula, customers, threshold=0.7, positive=0).scores["precision"].mean()


@choosy_precision.mistake
def ten_precisions(customers, shop_formula):
    """Those are the scores of the ten folds. Take their mean."""
    return cv_of(shop_formula, customers, threshold=0.7).scores["precision"]


@choosy_precision.mistake
def precision_on_other_folds(customers, shop_formula):
    """Those are not the default folds. Leave out `folds=` and `seed=`."""
    return cv_of(shop_formula, customers, threshold=0.7, folds=5).scores["precision"].mean()


@choosy_precision.mistake
def precision_on_old_training_set(shop_train, shop_formula):
    """You cross-validated on `shop_train`. Use all of `customers`."""
    return cv_of(shop_formula, shop_train, threshold=0.7).scores["precision"].mean()


@choosy_precision.mistake
def gave_accuracy(customers, shop_formula):
    """That is the accuracy. Use the column `precision`."""
    return cv_of(shop_formula, customers, threshold=0.7).scores["accuracy"].mean()


@choosy_precision.mistake
def gave_specificity(customers, shop_formula):
    """That is the specificity, which is out of the non-buyers. Precision is out of the flagged."""
    return cv_of(shop_formula, customers, threshold=0.7).scores["specificity"].mean()


@choosy_precision.mistake
def gave_npv(customers, shop_formula):
    """That is the NPV, which is out of the customers who were *not* flagged."""
    return cv_of(shop_formula, customers, threshold=0.7).scores["npv"].mean()


@choosy_precision.mistake
def best_fold_precision(customers, shop_formula):
    """That is the best fold, which is the luckiest. Take the mean of all ten."""
    return cv_of(shop_formula, customers, threshold=0.7).scores["precision"].max()


@choosy_precision.mistake
def first_fold_precision(customers, shop_formula):
    """That is fold 1 alone. Take the mean of all ten."""
    return cv_of(shop_formula, customers, threshold=0.7).scores["precision"].iloc[0]


@choosy_precision.mistake
def averaged_the_summary(customers, shop_formula):
    """You averaged a whole row of `.summary`. Take its column `mean`."""
    return cv_of(shop_formula, customers, threshold=0.7).summary.loc["precision"].mean()


# auc_bar ------------------------------------------------------------------------------------------


@auc_bar.mistake
def bar_for_accuracy(shop_cv):
    """That bar is for accuracy. Use the column `auc`."""
    scores = shop_cv.scores["accuracy"]
    return [scores.mean() - scores.std(), scores.mean() + scores.std()]


@auc_bar.mistake
def bar_for_training(shop_cv):
    """That bar is for the training rows, which barely change from round to round."""
    aucs = shop_cv.train_scores["auc"]
    return [aucs.mean() - aucs.std(), aucs.mean() + aucs.std()]


@auc_bar.mistake
def bar_of_standard_error(shop_cv):
    """You divided the SD by the root of the number of folds. This bar shows the spread of single
    folds."""
    aucs = shop_cv.scores["auc"]
    return [aucs.mean() - aucs.sem(), aucs.mean() + aucs.sem()]


@auc_bar.mistake
def bar_of_two_sds(shop_cv):
    """Your bar reaches 1.96 SDs each way. This one reaches one."""
    aucs = shop_cv.scores["auc"]
    return [aucs.mean() - 1.96 * aucs.std(), aucs.mean() + 1.96 * aucs.std()]


@auc_bar.mistake
def bar_with_numpy_sd(shop_cv):
    """`np.std` divides by the number of folds, and pandas' `.std()` by one fewer. Use the
    second."""
    aucs = shop_cv.scores["auc"]
    return [aucs.mean() - aucs.std(ddof=0), aucs.mean() + aucs.std(ddof=0)]


@auc_bar.mistake
def mean_and_sd(shop_cv):
    """Those are the mean and the SD. Subtract and add to find the two ends."""
    return [shop_cv.scores["auc"].mean(), shop_cv.scores["auc"].std()]


@auc_bar.mistake
def bar_of_variance(shop_cv):
    """You used the variance. The SD is its square root."""
    aucs = shop_cv.scores["auc"]
    return [aucs.mean() - aucs.var(), aucs.mean() + aucs.var()]


@auc_bar.mistake
def bar_round_training_mean(shop_cv):
    """Your bar is centred on `train_mean`. Use the held-out `mean`."""
    row = shop_cv.summary.loc["auc"]
    return [row["train_mean"] - row["sd"], row["train_mean"] + row["sd"]]


@auc_bar.mistake
def bar_of_double_sd(shop_cv):
    """Your bar reaches two SDs each way. This one reaches one."""
    aucs = shop_cv.scores["auc"]
    return [aucs.mean() - 2 * aucs.std(), aucs.mean() + 2 * aucs.std()]


@auc_bar.mistake
def bar_of_half_sd(shop_cv):
    """Your bar is one SD long in all. It should reach one SD each way."""
    aucs = shop_cv.scores["auc"]
    return [aucs.mean() - aucs.std() / 2, aucs.mean() + aucs.std() / 2]


@auc_bar.mistake
def range_of_folds(shop_cv):
    """Those are the worst and the best fold. Start from the mean."""
    return [shop_cv.scores["auc"].min(), shop_cv.scores["auc"].max()]


# small_sample_errors ------------------------------------------------------------------------------


@small_sample_errors.mistake
def used_every_budget(ads):
    """Those errors are for all of `ads`. Keep only its first rows."""
    cv = cv_of("sales ~ youtube * facebook * newspaper", ads)
    return [cv.train_scores["rmse"].mean(), cv.scores["rmse"].mean()]


@small_sample_errors.mistake
def held_out_first(ads):
    """The two have changed places. Which error should be the smaller?"""
    cv = cv_of("sales ~ youtube * facebook * newspaper", ads.head(20))
    return [cv.scores["rmse"].mean(), cv.train_scores["rmse"].mean()]


@small_sample_errors.mistake
def no_interactions(ads):
    """Your formula joins the predictors with `+`. Use `*` for the interactions."""
    cv = cv_of("sales ~ youtube + facebook + newspaper", ads.head(20))
    return [cv.train_scores["rmse"].mean(), cv.scores["rmse"].mean()]


@small_sample_errors.mistake
def took_mean_and_sd(ads):
    """Those are the held-out `mean` and `sd`. The training error is in another column."""
    cv = cv_of("sales ~ youtube * facebook * newspaper", ads.head(20))
    return [cv.scores["rmse"].mean(), cv.scores["rmse"].std()]


@small_sample_errors.mistake
def took_mae(ads):
    """Those are from the row `mae`, the mean absolute error. Use `rmse`."""
    cv = cv_of("sales ~ youtube * facebook * newspaper", ads.head(20))
    return [cv.train_scores["mae"].mean(), cv.scores["mae"].mean()]


@small_sample_errors.mistake
def one_row_too_many(ads):
    """`.loc[:20]` includes row 20, so it gives 21 rows. Use `.head`."""
    return both_errors(ads.head(21))


@small_sample_errors.mistake
def one_row_too_few(ads):
    """You took 19 rows. A slice stops one short of its second number."""
    return both_errors(ads.head(19))


@small_sample_errors.mistake
def skipped_first_row(ads):
    """You skipped the first row. Positions count from 0."""
    return both_errors(ads.iloc[1:21])


@small_sample_errors.mistake
def took_last_rows(ads):
    """Those are the last 20 rows. Use `.head`."""
    return both_errors(ads.tail(20))


@small_sample_errors.mistake
def small_sample_five_folds(ads):
    """You used five folds. Leave out `folds=` to get the default."""
    return both_errors(ads.head(20), folds=5)


@small_sample_errors.mistake
def small_sample_hand_folds(ads):
    """You used our hand-made folds. Leave out `folds=` to get the default."""
    return both_errors(ads.head(20), folds=tuple(ads["fold"].head(20)))


@small_sample_errors.mistake
def left_out_newspaper(ads):
    """Your formula leaves out `newspaper`."""
    return both_errors(ads.head(20), "sales ~ youtube * facebook")


@small_sample_errors.mistake
def read_earlier_run(ads):
    """Those come from `ad_cv`, the earlier run. Cross-validate the new formula."""
    return both_errors(ads, "sales ~ youtube + facebook", folds=tuple(ads["fold"]))


@small_sample_errors.mistake
def one_fit_for_training_error(ads, small_sample_errors):
    """Your first number comes from one fit to all 20 rows. Use the mean over the rounds."""
    fit = smf.ols("sales ~ youtube * facebook * newspaper", data=ads.head(20)).fit()
    return [np.sqrt(np.mean(fit.resid**2)), small_sample_errors[1]]


# ad_scores ----------------------------------------------------------------------------------------


@ad_scores.mistake
def ranked_by_training(ads, ad_formulas):
    """Those are the training errors, which always favour the largest formula."""
    return [cv_of(f, ads).train_scores["rmse"].mean() for f in ad_formulas]


@ad_scores.mistake
def used_hand_folds(ads, ad_formulas):
    """You used our five hand-made folds. Leave out `folds=` to get the default."""
    return [
        labkit.cross_validate(f, ads, folds=ads["fold"]).scores["rmse"].mean() for f in ad_formulas
    ]


@ad_scores.mistake
def never_held_out(ads, ad_formulas):
    """Those come from one fit to all of the rows, scored on those rows. Nothing was held out."""
    return [np.sqrt(np.mean(smf.ols(f, data=ads).fit().resid ** 2)) for f in ad_formulas]


@ad_scores.mistake
def compared_mae(ads, ad_formulas):
    """Those are from the column `mae`, the mean absolute error. Use `rmse`."""
    return [cv_of(f, ads).scores["mae"].mean() for f in ad_formulas]


@ad_scores.mistake
def kept_twenty_rows(ads, ad_formulas):
    """Those are for the first 20 rows. Use all of `ads`."""
    return cv_means_of(ad_formulas, ads.head(20), "rmse")


@ad_scores.mistake
def compared_on_five_folds(ads, ad_formulas):
    """You used five folds. Leave out `folds=` to get the default."""
    return cv_means_of(ad_formulas, ads, "rmse", folds=5)


@ad_scores.mistake
def compared_on_another_seed(ads, ad_formulas):
    """You changed the seed. Leave out `seed=`."""
    return cv_means_of(ad_formulas, ads, "rmse", seed=1)


@ad_scores.mistake
def same_formula_each_time(ad_scores):
    """Every run used the first formula. Pass the loop's variable."""
    return [ad_scores[0]] * 3


@ad_scores.mistake
def last_formula_each_time(ad_scores):
    """Every score is the last formula's. Cross-validate and append inside the loop."""
    return [ad_scores[-1]] * 3


@ad_scores.mistake
def last_formula_only(ad_scores):
    """That is the last formula alone. Start the list before the loop, and append inside it."""
    return ad_scores[-1]


@ad_scores.mistake
def compared_r2(ads, ad_formulas):
    """Those are from the column `r2`. Use `rmse`."""
    return cv_means_of(ad_formulas, ads, "r2")


@ad_scores.mistake
def compared_sds(ads, ad_formulas):
    """Those are the SDs of the folds. Give their means."""
    return [cv_of(f, ads).scores["rmse"].std() for f in ad_formulas]


@ad_scores.mistake
def compared_best_folds(ads, ad_formulas):
    """Those are each formula's best fold. Take the mean of all ten."""
    return [cv_of(f, ads).scores["rmse"].min() for f in ad_formulas]


@ad_scores.mistake
def compared_first_folds(ads, ad_formulas):
    """Those are for fold 1 alone. Take the mean of all ten."""
    return [cv_of(f, ads).scores["rmse"].iloc[0] for f in ad_formulas]


@ad_scores.mistake
def averaged_summary_rows(ads, ad_formulas):
    """You averaged a whole row of `.summary`. Take its column `mean`."""
    return [cv_of(f, ads).summary.loc["rmse"].mean() for f in ad_formulas]


# steps_gain ---------------------------------------------------------------------------------------


@steps_gain.mistake
def subtracted_backwards(fold_auc):
    """You took the steps away from the older model. A gain should be positive."""
    gain = fold_auc["lesson 05"] - fold_auc["steps"]
    return [gain.mean(), gain.min()]


@steps_gain.mistake
def unpaired_minimums(fold_auc):
    """You subtracted one model's worst fold from the other's. Subtract within each fold first."""
    new, old = fold_auc["steps"], fold_auc["lesson 05"]
    return [new.mean() - old.mean(), new.min() - old.min()]


@steps_gain.mistake
def largest_gain(fold_auc):
    """Your second number is the largest difference. We want the least favourable fold."""
    gain = fold_auc["steps"] - fold_auc["lesson 05"]
    return [gain.mean(), gain.max()]


@steps_gain.mistake
def wrong_rival(fold_auc):
    """That compares the steps with the model that has every interaction."""
    gain = fold_auc["steps"] - fold_auc["every interaction"]
    return [gain.mean(), gain.min()]


@steps_gain.mistake
def named_the_fold(fold_auc, steps_gain):
    """Your second number says which fold it is. Give the difference in that fold."""
    return [steps_gain[0], (fold_auc["steps"] - fold_auc["lesson 05"]).idxmin()]


@steps_gain.mistake
def three_folds_only(fold_auc):
    """You used only the three folds that were printed. `fold_auc` has ten."""
    gain = (fold_auc["steps"] - fold_auc["lesson 05"]).head(3)
    return [gain.mean(), gain.min()]


@steps_gain.mistake
def never_subtracted(fold_auc):
    """Those are the steps model's own AUCs. Subtract the other model's first."""
    return [fold_auc["steps"].mean(), fold_auc["steps"].min()]


@steps_gain.mistake
def worst_against_best(fold_auc, steps_gain):
    """You set one model's worst fold against the other's best. Subtract within each fold first."""
    return [steps_gain[0], fold_auc["steps"].min() - fold_auc["lesson 05"].max()]


@steps_gain.mistake
def gain_sd(fold_auc, steps_gain):
    """Your second number is the SD of the differences. Give the smallest."""
    return [steps_gain[0], (fold_auc["steps"] - fold_auc["lesson 05"]).std()]


@steps_gain.mistake
def median_gain(fold_auc, steps_gain):
    """Your first number is the median. Give the mean."""
    return [(fold_auc["steps"] - fold_auc["lesson 05"]).median(), steps_gain[1]]


@steps_gain.mistake
def total_gain(fold_auc, steps_gain):
    """Your first number is the sum of the differences. Give their mean."""
    return [steps_gain[0] * len(fold_auc), steps_gain[1]]


@steps_gain.mistake
def weakest_rival(fold_auc):
    """That compares the steps with engagement alone."""
    gain = fold_auc["steps"] - fold_auc["engagement only"]
    return [gain.mean(), gain.min()]


@steps_gain.mistake
def ratio_for_difference(fold_auc):
    """You divided one AUC by the other. Subtract."""
    ratio = fold_auc["steps"] / fold_auc["lesson 05"]
    return [ratio.mean(), ratio.min()]


def pipeline_scores(k, table, outcome, cv, scoring="roc_auc"):
    steps = make_pipeline(SelectKBest(k=k), LogisticRegression(C=np.inf))
    return cross_val_score(steps, table.to_numpy(), outcome, cv=cv, scoring=scoring)


# five_facts_auc -----------------------------------------------------------------------------------


@five_facts_auc.mistake
def picked_before_folding(broker, broker_bought, five_folds):
    """You picked the columns on all of the rows. Put the selector inside a pipeline."""
    picked = pd.DataFrame(SelectKBest(k=5).fit_transform(broker, broker_bought))
    return pipeline_scores(5, picked, broker_bought, five_folds).mean()


@five_facts_auc.mistake
def started_from_best_facts(broker_bought, best_facts, five_folds):
    """`best_facts` was picked with every row's help, so the leak is already in it. Start from
    `broker`."""
    return pipeline_scores(5, pd.DataFrame(best_facts), broker_bought, five_folds).mean()


@five_facts_auc.mistake
def default_scoring(broker, broker_bought, five_folds):
    """That is the accuracy, which is what you get without `scoring=`."""
    return pipeline_scores(5, broker, broker_bought, five_folds, "accuracy").mean()


@five_facts_auc.mistake
def kept_twenty(broker, broker_bought, five_folds):
    """That is the pipeline with 20 columns. Change `k`."""
    return pipeline_scores(20, broker, broker_bought, five_folds).mean()


@five_facts_auc.mistake
def unshuffled_folds(broker, broker_bought):
    """Those are scikit-learn's default folds, which are not shuffled. Pass `cv=five_folds`."""
    return pipeline_scores(5, broker, broker_bought, 5).mean()


@five_facts_auc.mistake
def first_five_columns(broker, broker_bought, five_folds):
    """You took the first 5 columns. Let `SelectKBest` find the best."""
    return pipeline_scores(5, broker.iloc[:, :5], broker_bought, five_folds).mean()


@five_facts_auc.mistake
def five_of_best_facts(broker_bought, best_facts, five_folds):
    """You took 5 columns of `best_facts`, which was picked with every row's help. Start from
    `broker`."""
    return pipeline_scores(5, pd.DataFrame(best_facts[:, :5]), broker_bought, five_folds).mean()


@five_facts_auc.mistake
def gave_leaky_score(leaky_aucs):
    """That is the leaky score from above. Build a new pipeline."""
    return leaky_aucs.mean()


@five_facts_auc.mistake
def scored_own_rows(broker, broker_bought):
    """You fitted and scored on all of the rows. Nothing was held out."""
    steps = make_pipeline(SelectKBest(k=5), LogisticRegression(C=np.inf))
    table = broker.to_numpy()
    p = steps.fit(table, broker_bought).predict_proba(table)[:, 1]
    return labkit.roc(actual=broker_bought, score=p).auc


# new_profit ---------------------------------------------------------------------------------------


@new_profit.mistake
def profit_at_one_half(new_customers, final_p):
    """That is the profit at a threshold of 0.5. The shop fixed a higher one."""
    return (20 * new_customers["bought"][final_p > 0.5] - 14).sum()


@new_profit.mistake
def boxes_were_free(new_customers, final_p):
    """That is the money coming in. Take off the cost of the boxes."""
    return 20 * new_customers["bought"][final_p > 0.7].sum()


@new_profit.mistake
def paid_for_wasted_boxes_only(new_customers, final_p):
    """You paid only for the wasted boxes. A buyer's box costs just as much."""
    sent = new_customers["bought"][final_p > 0.7]
    return 20 * sent.sum() - 14 * (sent == 0).sum()


@new_profit.mistake
def sales_without_a_box(new_customers, final_p):
    """You counted sales to customers who got no box. Nobody buys without one."""
    return 20 * new_customers["bought"].sum() - 14 * (final_p > 0.7).sum()


@new_profit.mistake
def boxes_for_everybody(new_customers):
    """That is the result of sending a box to everybody. Apply the threshold."""
    return (20 * new_customers["bought"] - 14).sum()


@new_profit.mistake
def charged_for_misses(new_customers, final_p):
    """You also took off the missed sales. A customer who gets no box costs no money."""
    matrix = labkit.confusion_matrix(actual=new_customers["bought"], predicted=final_p > 0.7)
    return 6 * matrix.tp - 14 * matrix.fp - 6 * matrix.fn


@new_profit.mistake
def cost_of_errors(new_customers, final_p):
    """That is the cost of the errors, as in lesson 05. Profit is sales less the cost of the
    boxes."""
    matrix = labkit.confusion_matrix(actual=new_customers["bought"], predicted=final_p > 0.7)
    return 14 * matrix.fp + 6 * matrix.fn


@new_profit.mistake
def ignored_wasted_boxes(new_customers, final_p):
    """That is the profit on the buyers alone. The wasted boxes cost money too."""
    return 6 * new_customers["bought"][final_p > 0.7].sum()


@new_profit.mistake
def everyone_boxed_buys(final_p):
    """You assumed that every box leads to a sale. Use the column `bought`."""
    return 6 * (final_p > 0.7).sum()


@new_profit.mistake
def paid_for_boxes_twice(new_customers, final_p):
    """You paid for each buyer's box twice."""
    matrix = labkit.confusion_matrix(actual=new_customers["bought"], predicted=final_p > 0.7)
    return 6 * matrix.tp - 14 * (matrix.tp + matrix.fp)


@new_profit.mistake
def paid_for_unsent_boxes(new_customers, final_p):
    """You paid for a box for every customer. Only the flagged get one."""
    return 20 * new_customers["bought"][final_p > 0.7].sum() - 14 * len(new_customers)


@new_profit.mistake
def expected_profit(final_p):
    """That is the profit that the probabilities promise. Use what actually happened."""
    return (20 * final_p[final_p > 0.7] - 14).sum()


@new_profit.mistake
def old_customers_outcomes(customers, final_p):
    """You took the outcomes from `customers`. `final_p` belongs to `new_customers`."""
    return (20 * customers["bought"][final_p > 0.7] - 14).sum()


@new_profit.mistake
def boxes_below_threshold(new_customers, final_p):
    """You sent the boxes to the customers *below* the threshold."""
    return (20 * new_customers["bought"][final_p <= 0.7] - 14).sum()


@new_profit.mistake
def profit_per_box(final_p, new_profit):
    """That is the profit per box. Give the total."""
    return new_profit / (final_p > 0.7).sum()


def heart_p(formula, fitted_to, scored):
    return fit_of(formula, fitted_to).predict(scored)


def heart_auc(formula, fitted_to, scored):
    return labkit.roc(actual=scored["ill"], score=heart_p(formula, fitted_to, scored)).auc


# heart_aucs ---------------------------------------------------------------------------------------


@heart_aucs.mistake
def chose_on_all_patients(heart, heart_formulas):
    """You cross-validated on all of `heart`, so the test patients had a say in the choice."""
    return [cv_of(f, heart, folds=5).scores["auc"].mean() for f in heart_formulas]


@heart_aucs.mistake
def heart_training_aucs(heart_train, heart_formulas):
    """Those are the training scores, which reward the largest model."""
    runs = [cv_of(f, heart_train, folds=5) for f in heart_formulas]
    return [run.train_scores["auc"].mean() for run in runs]


@heart_aucs.mistake
def heart_accuracies(heart_train, heart_formulas):
    """Those are accuracies. Use the column `auc`."""
    runs = [cv_of(f, heart_train, folds=5) for f in heart_formulas]
    return [run.scores["accuracy"].mean() for run in runs]


@heart_aucs.mistake
def heart_ten_folds(heart_train, heart_formulas):
    """Those come from the default of ten folds. Pass `folds=5`."""
    return [cv_of(f, heart_train).scores["auc"].mean() for f in heart_formulas]


@heart_aucs.mistake
def chose_on_test_scores(heart_train, heart_test, heart_formulas):
    """Those are scores on `heart_test`, which must have no say in the choice."""
    return [heart_auc(f, heart_train, heart_test) for f in heart_formulas]


@heart_aucs.mistake
def chose_without_folds(heart_train, heart_formulas):
    """Each model was scored on the rows that it was fitted to. Nothing was held out."""
    return [heart_auc(f, heart_train, heart_train) for f in heart_formulas]


@heart_aucs.mistake
def heart_first_folds(heart_train, heart_formulas):
    """Those are for fold 1 alone. Take the mean of all five."""
    return [cv_of(f, heart_train, folds=5).scores["auc"].iloc[0] for f in heart_formulas]


@heart_aucs.mistake
def heart_best_folds(heart_train, heart_formulas):
    """Those are each formula's best fold. Take the mean of all five."""
    return [cv_of(f, heart_train, folds=5).scores["auc"].max() for f in heart_formulas]


@heart_aucs.mistake
def heart_sds(heart_train, heart_formulas):
    """Those are the SDs of the folds. Give their means."""
    return [cv_of(f, heart_train, folds=5).scores["auc"].std() for f in heart_formulas]


@heart_aucs.mistake
def heart_same_formula(heart_aucs):
    """Every run used the first formula. Pass the loop's variable."""
    return [heart_aucs[0]] * 3


@heart_aucs.mistake
def heart_last_formula(heart_aucs):
    """That is the last formula alone. Start the list before the loop, and append inside it."""
    return heart_aucs[-1]


@heart_aucs.mistake
def chose_on_test_patients(heart_test, heart_formulas):
    """You cross-validated on `heart_test`, which must have no say in the choice."""
    return cv_means_of(heart_formulas, heart_test, "auc", folds=5)


# heart_final_auc ----------------------------------------------------------------------------------


@heart_final_auc.mistake
def published_cv_score(heart_train, heart_formulas):
    """That is the winner's CV score, which helped to choose it. Some patients have had no say
    yet."""
    return cv_of(heart_formulas[1], heart_train, folds=5).scores["auc"].mean()


@heart_final_auc.mistake
def published_training_score(heart_train, heart_formulas):
    """That is the score on the rows that the model was fitted to."""
    return heart_auc(heart_formulas[1], heart_train, heart_train)


@heart_final_auc.mistake
def tested_the_pairs(heart_train, heart_test, heart_formulas):
    """That is the model with every pair, which won only on its training rows."""
    return heart_auc(heart_formulas[2], heart_train, heart_test)


@heart_final_auc.mistake
def tested_the_check_up(heart_train, heart_test, heart_formulas):
    """That is the check-up alone. A higher AUC is better."""
    return heart_auc(heart_formulas[0], heart_train, heart_test)


@heart_final_auc.mistake
def refitted_with_test_patients(heart, heart_test, heart_formulas):
    """You refitted to all of `heart`, so the model had seen the test patients."""
    return heart_auc(heart_formulas[1], heart, heart_test)


@heart_final_auc.mistake
def fitted_to_test_patients(heart_test, heart_formulas):
    """You fitted the model to the test set. Fit to one set, and score on the other."""
    return heart_auc(heart_formulas[1], heart_test, heart_test)


@heart_final_auc.mistake
def folded_the_test_set(heart_test, heart_formulas):
    """You cross-validated within the test set. Fit to the training set, and score once."""
    return cv_of(heart_formulas[1], heart_test, folds=5).scores["auc"].mean()


@heart_final_auc.mistake
def folded_all_patients(heart, heart_formulas):
    """That is a CV score on all of `heart`, most of which helped to choose the model."""
    return cv_of(heart_formulas[1], heart, folds=5).scores["auc"].mean()


@heart_final_auc.mistake
def scored_all_patients(heart, heart_train, heart_formulas):
    """You scored all of `heart`. Score the test set alone."""
    return heart_auc(heart_formulas[1], heart_train, heart)


@heart_final_auc.mistake
def published_accuracy(heart_train, heart_test, heart_formulas):
    """That is the accuracy at 0.5. The AUC uses no threshold."""
    return ((heart_p(heart_formulas[1], heart_train, heart_test) > 0.5) == heart_test["ill"]).mean()


@heart_final_auc.mistake
def published_auc_of_classes(heart_train, heart_test, heart_formulas):
    """You scored predicted classes. The AUC needs the probabilities."""
    classes = (heart_p(heart_formulas[1], heart_train, heart_test) > 0.5).astype(float)
    return labkit.roc(actual=heart_test["ill"], score=classes).auc


@heart_final_auc.mistake
def published_shop_auc(final_roc):
    """That is the shop's AUC. Score the heart model."""
    return final_roc.auc
