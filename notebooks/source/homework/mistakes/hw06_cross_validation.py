"""The wrong routes to the exercises of hw06_cross_validation.py."""


def misses_of(fitted_to, scored, formula="price ~ age + km"):
    return scored["price"] - smf.ols(formula, data=fitted_to).fit().predict(scored)


def rmse_of(fitted_to, scored, formula="price ~ age + km"):
    return np.sqrt(np.mean(misses_of(fitted_to, scored, formula) ** 2))


def split_of(cars):
    return train_test_split(cars, test_size=0.25, random_state=1)


def round_of(cars, fold=3):
    return cars[cars["fold"] != fold], cars[cars["fold"] == fold]


def mean_and_worst(errors):
    return [np.mean(errors), np.max(errors)]


def lot_errors(rows, formula="price ~ age * km * engine", folds=4, seed=0, score="rmse"):
    cv = labkit.cross_validate(formula, rows, folds=folds, seed=seed)
    return [cv.train_scores[score].mean(), cv.scores[score].mean()]


def gains_of(cars, folds, larger="price ~ age + km + engine", score="rmse"):
    before, after = (
        labkit.cross_validate(formula, cars, folds=folds).scores[score]
        for formula in ["price ~ age + km", larger]
    )
    return list(before - after)


def price_cv(cars, formula="price ~ age + km"):
    return labkit.cross_validate(formula, cars, folds=cars["fold"])


def quick_cv(cars, positive="Yes", threshold=0.4, folds=4):
    formula = "quick ~ age + km"
    return labkit.cross_validate(formula, cars, folds=folds, positive=positive, threshold=threshold)


def sensor_score(table, cars, scoring="roc_auc", shuffle=True, k=4, n_folds=3):
    steps = make_pipeline(SelectKBest(k=k), LogisticRegression(C=np.inf))
    folds = StratifiedKFold(n_folds, shuffle=True, random_state=0) if shuffle else n_folds
    return cross_val_score(steps, table, cars["quick"] == "Yes", cv=folds, scoring=scoring).mean()


# split_rmse ---------------------------------------------------------------------------------------


@split_rmse.mistake
def scored_training_set(cars):
    """That is the RMSE on the rows that the model was fitted to."""
    train, _ = train_test_split(cars, test_size=0.25, random_state=1)
    return rmse_of(train, train)


@split_rmse.mistake(credit=0.5)
def split_mse(cars):
    """That is the MSE, in dollars squared."""
    return rmse_of(*train_test_split(cars, test_size=0.25, random_state=1)) ** 2


@split_rmse.mistake
def fitted_before_splitting(cars):
    """You fitted to all of `cars`, so the model had seen the rows that scored it."""
    return rmse_of(cars, train_test_split(cars, test_size=0.25, random_state=1)[1])


@split_rmse.mistake
def split_mae(cars):
    """That is the mean absolute error. Square, average, and then take the root."""
    return misses_of(*split_of(cars)).abs().mean()


@split_rmse.mistake(credit=0.5)
def held_out_a_fifth(cars):
    """You held out a fifth of the rows. Check `test_size`."""
    return rmse_of(*train_test_split(cars, test_size=0.2, random_state=1))


@split_rmse.mistake(credit=0.5)
def another_seed(cars):
    """That split comes from another `random_state`."""
    return rmse_of(*train_test_split(cars, test_size=0.25, random_state=0))


@split_rmse.mistake
def swapped_parts(cars):
    """You fitted to the smaller part. `train_test_split` returns the training set first."""
    return rmse_of(*split_of(cars)[::-1])


@split_rmse.mistake
def fitted_to_smaller_part(cars):
    """You both fitted and scored on the smaller part."""
    return rmse_of(split_of(cars)[1], split_of(cars)[1])


@split_rmse.mistake
def never_split(cars):
    """You fitted and scored on all of `cars`. Nothing was held out."""
    return rmse_of(cars, cars)


@split_rmse.mistake(credit=0.5)
def stratified_split(cars):
    """You stratified by `quick`. This split is a plain one."""
    return rmse_of(*train_test_split(cars, test_size=0.25, random_state=1, stratify=cars["quick"]))


@split_rmse.mistake
def opened_test_set(cars, new_cars):
    """You scored `new_cars`, which is kept for the end."""
    return rmse_of(split_of(cars)[0], new_cars)


@split_rmse.mistake
def split_sd(cars):
    """That is the SD of the residuals, which leaves out any bias in the forecasts."""
    return misses_of(*split_of(cars)).std()


@split_rmse.mistake
def split_root_of_sum(cars):
    """You summed the squares. Take their mean before the root."""
    return np.sqrt(np.sum(misses_of(*split_of(cars)) ** 2))


# third_fold_rmse ----------------------------------------------------------------------------------


@third_fold_rmse.mistake
def fitted_to_every_row(cars):
    """You fitted to all of the rows, so the model had already seen fold 3."""
    return rmse_of(cars, cars[cars["fold"] == 3])


@third_fold_rmse.mistake
def scored_the_rest(cars):
    """That is the error on the rows that you fitted to."""
    return rmse_of(cars[cars["fold"] != 3], cars[cars["fold"] != 3])


@third_fold_rmse.mistake
def swapped_roles(cars):
    """You fitted to fold 3 and scored the rest. The larger part is for learning."""
    return rmse_of(cars[cars["fold"] == 3], cars[cars["fold"] != 3])


@third_fold_rmse.mistake(credit=0.5)
def fourth_fold(cars):
    """That is fold 4. Positions, as in `.iloc[3]`, count from 0."""
    return rmse_of(*round_of(cars, 4))


@third_fold_rmse.mistake
def first_fold(cars):
    """That is fold 1. Hold out fold 3."""
    return rmse_of(*round_of(cars, 1))


@third_fold_rmse.mistake
def stayed_in_the_fold(cars):
    """You both fitted and scored on fold 3. Fit to the other folds."""
    return rmse_of(round_of(cars)[1], round_of(cars)[1])


@third_fold_rmse.mistake
def reused_split_fit(cars):
    """You kept the fit from the single split, which has seen much of fold 3."""
    return rmse_of(split_of(cars)[0], round_of(cars)[1])


@third_fold_rmse.mistake
def fitted_to_earlier_folds(cars):
    """You fitted to folds 1 and 2 only. Fold 4 is for learning too."""
    return rmse_of(cars[cars["fold"] < 3], round_of(cars)[1])


@third_fold_rmse.mistake
def scored_every_row(cars):
    """You scored all of `cars`. Score fold 3 alone."""
    return rmse_of(round_of(cars)[0], cars)


@third_fold_rmse.mistake
def fold_mae(cars):
    """That is the mean absolute error. Square, average, and then take the root."""
    return misses_of(*round_of(cars)).abs().mean()


@third_fold_rmse.mistake
def dealt_three_folds(cars):
    """`folds=3` deals three new folds. Hold out the rows whose `fold` is 3."""
    return labkit.cross_validate("price ~ age + km", cars, folds=3).scores["rmse"].mean()


@third_fold_rmse.mistake
def dealt_own_third_fold(cars):
    """`folds=4` deals new folds. Use the `fold` column."""
    return labkit.cross_validate("price ~ age + km", cars, folds=4).scores.loc[3, "rmse"]


@third_fold_rmse.mistake
def mean_of_all_folds(cars):
    """That is the mean over all four folds. Give fold 3 alone."""
    return price_cv(cars).scores["rmse"].mean()


# cv_rmse ------------------------------------------------------------------------------------------


@cv_rmse.mistake
def mean_training_error(cars):
    """Those are the errors on the training rows."""
    return mean_and_worst(price_cv(cars).train_scores["rmse"])


@cv_rmse.mistake(credit=0.5)
def default_folds(cars):
    """You used the default ten folds. Pass the `fold` column as `folds=`."""
    return mean_and_worst(labkit.cross_validate("price ~ age + km", cars).scores["rmse"])


@cv_rmse.mistake(credit=0.5)
def dealt_four_folds(cars):
    """`folds=4` deals new folds. Pass the `fold` column itself."""
    return mean_and_worst(labkit.cross_validate("price ~ age + km", cars, folds=4).scores["rmse"])


@cv_rmse.mistake
def best_fold(cars, cv_rmse):
    """Your second number is the smallest RMSE, from the luckiest fold."""
    return [cv_rmse[0], price_cv(cars).scores["rmse"].min()]


@cv_rmse.mistake
def named_worst_fold(cars, cv_rmse):
    """Your second number says which fold is worst. Give its RMSE."""
    return [cv_rmse[0], price_cv(cars).scores["rmse"].idxmax()]


@cv_rmse.mistake
def folds_sd(cars, cv_rmse):
    """Your second number is the SD of the folds. Give the largest RMSE."""
    return [cv_rmse[0], price_cv(cars).scores["rmse"].std()]


@cv_rmse.mistake
def gave_mae(cars):
    """Those are mean absolute errors. Use `rmse`."""
    return mean_and_worst(price_cv(cars).scores["mae"])


@cv_rmse.mistake
def stopped_at_three(cars):
    """Fold 4 is missing. `range` stops one short of its second number."""
    return mean_and_worst(price_cv(cars).scores["rmse"].head(3))


@cv_rmse.mistake
def one_fit_to_all_rows(cars):
    """One model, fitted to all of the rows, scored every fold. Each round needs its own fit."""
    return mean_and_worst([rmse_of(cars, fold) for _, fold in cars.groupby("fold")])


@cv_rmse.mistake
def reused_third_fit(cars):
    """You kept the fit that held out fold 3, which has seen the other folds. Refit in each
    round."""
    return mean_and_worst([rmse_of(round_of(cars)[0], fold) for _, fold in cars.groupby("fold")])


# error_bar ----------------------------------------------------------------------------------------


@error_bar.mistake(credit=0.5)
def divided_by_k(scores):
    """numpy's `.std()` divides by the number of folds unless you pass `ddof=1`."""
    return [scores.mean() - scores.std(), scores.mean() + scores.std()]


@error_bar.mistake
def used_standard_error(scores):
    """You divided the SD by the root of the number of folds. This bar shows the spread of single
    folds."""
    return scores.mean() + np.array([-1, 1]) * scores.std(ddof=1) / np.sqrt(len(scores))


@error_bar.mistake
def mean_and_sd(scores):
    """Those are the mean and the SD. Subtract and add to find the two ends."""
    return [scores.mean(), scores.std(ddof=1)]


@error_bar.mistake
def two_sds(scores):
    """Your bar reaches 1.96 SDs each way. This one reaches one."""
    return scores.mean() + np.array([-1.96, 1.96]) * scores.std(ddof=1)


@error_bar.mistake
def used_variance(scores):
    """You used the variance. The SD is its square root."""
    return scores.mean() + np.array([-1, 1]) * scores.var(ddof=1)


@error_bar.mistake(credit=0.5)
def upper_end_first(scores):
    """The ends have changed places. The lower comes first."""
    return scores.mean() + np.array([1, -1]) * scores.std(ddof=1)


@error_bar.mistake
def gave_range(scores):
    """Those are the lowest and highest scores. Start from the mean."""
    return [scores.min(), scores.max()]


@error_bar.mistake
def never_averaged(scores):
    """You moved every score by the SD. Start from their mean."""
    return [scores - scores.std(ddof=1), scores + scores.std(ddof=1)]


# small_lot_errors ---------------------------------------------------------------------------------


@small_lot_errors.mistake(credit=0.5)
def held_out_first(cars):
    """The two have changed places. The training error comes first."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars.head(24), folds=4)
    return [cv.scores["rmse"].mean(), cv.train_scores["rmse"].mean()]


@small_lot_errors.mistake
def used_every_car(cars):
    """Those errors are for all of `cars`. Keep only its first rows."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars, folds=4)
    return [cv.train_scores["rmse"].mean(), cv.scores["rmse"].mean()]


@small_lot_errors.mistake(credit=0.5)
def small_lot_ten_folds(cars):
    """You used the default ten folds. Pass `folds=4`."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars.head(24))
    return [cv.train_scores["rmse"].mean(), cv.scores["rmse"].mean()]


@small_lot_errors.mistake(credit=0.5)
def one_row_too_many(cars):
    """`.loc[:24]` includes row 24, so it gives 25 rows. Use `.head`."""
    return lot_errors(cars.head(25))


@small_lot_errors.mistake
def skipped_first_row(cars):
    """You skipped the first row. Positions count from 0."""
    return lot_errors(cars.iloc[1:25])


@small_lot_errors.mistake
def kept_twenty_rows(cars):
    """You took 20 rows, as in the lesson. This branch has 24."""
    return lot_errors(cars.head(20))


@small_lot_errors.mistake
def small_lot_fold_column(cars):
    """You used the `fold` column. Pass `folds=4`."""
    return lot_errors(cars.head(24), folds=cars["fold"].head(24))


@small_lot_errors.mistake
def no_interactions(cars):
    """Your formula joins the predictors with `+`. Use `*` for the interactions."""
    return lot_errors(cars.head(24), "price ~ age + km + engine")


@small_lot_errors.mistake(credit=0.5)
def small_lot_seed(cars):
    """You changed the seed. Leave out `seed=`."""
    return lot_errors(cars.head(24), seed=1)


@small_lot_errors.mistake
def small_lot_mae(cars):
    """Those are mean absolute errors. Use `rmse`."""
    return lot_errors(cars.head(24), score="mae")


@small_lot_errors.mistake
def took_mean_and_sd(cars):
    """Those are the held-out `mean` and `sd`. The training error is in another column."""
    cv = labkit.cross_validate("price ~ age * km * engine", cars.head(24), folds=4)
    return [cv.scores["rmse"].mean(), cv.scores["rmse"].std()]


# engine_gains -------------------------------------------------------------------------------------


@engine_gains.mistake(credit=0.5)
def subtracted_backwards(cars):
    """The subtraction is the wrong way round. A fold in which `engine` helps should be positive."""
    larger = price_cv(cars, "price ~ age + km + engine")
    return list(larger.scores["rmse"] - price_cv(cars).scores["rmse"])


@engine_gains.mistake
def training_gains(cars):
    """Those are the gains on the training rows, where another term always helps."""
    larger = price_cv(cars, "price ~ age + km + engine")
    return list(price_cv(cars).train_scores["rmse"] - larger.train_scores["rmse"])


@engine_gains.mistake
def averaged_the_gains(cars):
    """That is their mean. Give one difference for each fold."""
    larger = price_cv(cars, "price ~ age + km + engine")
    return (price_cv(cars).scores["rmse"] - larger.scores["rmse"]).mean()


@engine_gains.mistake(credit=0.5)
def gains_on_new_folds(cars):
    """`folds=4` deals new folds. Pass the `fold` column itself."""
    return gains_of(cars, 4)


@engine_gains.mistake
def gains_on_ten_folds(cars):
    """You used the default ten folds. Pass the `fold` column as `folds=`."""
    return gains_of(cars, 10)


@engine_gains.mistake
def gains_in_mae(cars):
    """Those are differences in mean absolute error. Use `rmse`."""
    return gains_of(cars, cars["fold"], score="mae")


@engine_gains.mistake
def gains_with_interactions(cars):
    """Your larger formula has every interaction. Add `engine` with `+`."""
    return gains_of(cars, cars["fold"], "price ~ age * km * engine")


@engine_gains.mistake
def never_subtracted(cars):
    """Those are the RMSEs with `engine`. Take each from the RMSE without it."""
    return list(price_cv(cars, "price ~ age + km + engine").scores["rmse"])


@engine_gains.mistake
def unpaired_folds(cars):
    """The two models had different folds. Pass the `fold` column to both."""
    larger = labkit.cross_validate("price ~ age + km + engine", cars, folds=4)
    return list(price_cv(cars).scores["rmse"] - larger.scores["rmse"])


# quick_rates --------------------------------------------------------------------------------------


@quick_rates.mistake
def scored_other_class(cars):
    """Those rates take "No" as the positive class."""
    return list(quick_cv(cars, positive="No").scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake(credit=0.5)
def default_threshold(cars):
    """Those rates are at the default threshold of 0.5."""
    return list(quick_cv(cars, threshold=0.5).scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake
def training_rates(cars):
    """Those are the means on the training rows."""
    return list(quick_cv(cars).train_scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake(credit=0.5)
def used_fold_column(cars):
    """You used the `fold` column, which is not stratified. Pass `folds=4`."""
    return list(quick_cv(cars, folds=cars["fold"]).scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake(credit=0.5)
def quick_ten_folds(cars):
    """You used the default ten folds. Pass `folds=4`."""
    return list(quick_cv(cars, folds=10).scores[["sensitivity", "specificity"]].mean())


@quick_rates.mistake
def precision_for_specificity(cars):
    """Your second rate is the precision. Specificity is out of the cars that were slow to sell."""
    return list(quick_cv(cars).scores[["sensitivity", "precision"]].mean())


@quick_rates.mistake
def precision_for_sensitivity(cars):
    """Your first rate is the precision. Sensitivity is out of the cars that sold quickly."""
    return list(quick_cv(cars).scores[["precision", "specificity"]].mean())


@quick_rates.mistake
def fpr_for_specificity(quick_rates):
    """Your second rate is the FPR, which is 1 - specificity."""
    return [quick_rates[0], 1 - quick_rates[1]]


@quick_rates.mistake
def first_fold_rates(cars):
    """Those are the rates in fold 1. Average all four folds."""
    return list(quick_cv(cars).scores[["sensitivity", "specificity"]].iloc[0])


# sensor_auc ---------------------------------------------------------------------------------------


@sensor_auc.mistake
def picked_before_folding(cars, sensors):
    """You picked the columns on all of the rows. Put the selector inside a pipeline."""
    return sensor_score(SelectKBest(k=4).fit_transform(sensors, cars["quick"]), cars)


@sensor_auc.mistake
def default_scoring(cars, sensors):
    """That is the accuracy, which is what you get without `scoring=`."""
    return sensor_score(sensors, cars, scoring="accuracy")


@sensor_auc.mistake(credit=0.5)
def unshuffled_folds(cars, sensors):
    """`cv=3` does not shuffle. Pass the folds that the question gives."""
    return sensor_score(sensors, cars, shuffle=False)


@sensor_auc.mistake
def kept_every_sensor(cars, sensors):
    """You fitted to all of the columns. The recipe picks the best 4 first."""
    return sensor_score(sensors, cars, k="all")


@sensor_auc.mistake
def first_four_sensors(cars, sensors):
    """You took the first 4 columns. Let `SelectKBest` find the best."""
    return sensor_score(sensors[:, :4], cars)


@sensor_auc.mistake
def kept_twenty(cars, sensors):
    """You kept 20 columns, as in the lesson. Change `k`."""
    return sensor_score(sensors, cars, k=20)


@sensor_auc.mistake
def kept_default_ten(cars, sensors):
    """Without `k=`, `SelectKBest` keeps 10 columns."""
    return sensor_score(sensors, cars, k=10)


@sensor_auc.mistake(credit=0.5)
def sensor_five_folds(cars, sensors):
    """You used five folds, as in the lesson. The question gives three."""
    return sensor_score(sensors, cars, n_folds=5)


@sensor_auc.mistake
def sensor_training_auc(cars, sensors):
    """You fitted and scored on all of the rows. Nothing was held out."""
    steps = make_pipeline(SelectKBest(k=4), LogisticRegression(C=np.inf))
    p = steps.fit(sensors, cars["quick"]).predict_proba(sensors)[:, 1]
    return labkit.roc(actual=cars["quick"] == "Yes", score=p).auc


# final_rmse ---------------------------------------------------------------------------------------


@final_rmse.mistake
def fitted_to_test_set(new_cars):
    """You fitted the model to `new_cars`. The test set only scores."""
    return rmse_of(new_cars, new_cars, "price ~ age + km + engine")


@final_rmse.mistake
def fitted_to_both(cars, new_cars):
    """You fitted to both tables, so the model had seen the test set."""
    return rmse_of(pd.concat([cars, new_cars]), new_cars, "price ~ age + km + engine")


@final_rmse.mistake
def final_training_error(cars):
    """That is the RMSE on `cars`, the rows that the model was fitted to."""
    return rmse_of(cars, cars, "price ~ age + km + engine")


@final_rmse.mistake
def fitted_to_larger_part(cars, new_cars):
    """You fitted to only part of `cars`. With a separate test set, all of it may be used."""
    return rmse_of(split_of(cars)[0], new_cars, "price ~ age + km + engine")


@final_rmse.mistake
def left_out_engine(cars, new_cars):
    """That is the model without `engine`."""
    return rmse_of(cars, new_cars)


@final_rmse.mistake
def final_with_interactions(cars, new_cars):
    """That is the model with every interaction. Join the predictors with `+`."""
    return rmse_of(cars, new_cars, "price ~ age * km * engine")


@final_rmse.mistake
def cross_validated_test_set(new_cars):
    """You cross-validated within `new_cars`. Fit to the past sales, and score once."""
    return labkit.cross_validate("price ~ age + km + engine", new_cars).scores["rmse"].mean()


@final_rmse.mistake
def gave_cv_score(cars):
    """That is the CV score on `cars`. The test set has not been used."""
    return price_cv(cars, "price ~ age + km + engine").scores["rmse"].mean()


@final_rmse.mistake
def final_mae(cars, new_cars):
    """That is the mean absolute error. Square, average, and then take the root."""
    return misses_of(cars, new_cars, "price ~ age + km + engine").abs().mean()
