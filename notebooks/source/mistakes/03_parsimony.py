"""The wrong routes to the exercises of 03_parsimony.py."""


def ols(formula, rows):
    return smf.ols(formula, data=rows).fit()


def misses_of(fit, rows):
    # Each formula is read again on every `predict`, which is slow with the vendor's 64 terms.
    slopes = fit.params.drop("Intercept")
    if slopes.index.isin(rows.columns).all():
        return rows[fit.model.endog_names] - fit.params["Intercept"] - rows[slopes.index] @ slopes
    return rows[fit.model.endog_names] - fit.predict(rows)


def rmse_of(fit, rows):
    return np.sqrt(np.mean(misses_of(fit, rows) ** 2))


# vendor_harm --------------------------------------------------------------------------------------


@vendor_harm.mistake
def scored_training_rows(shares_trained, vendor_trained):
    """That is the gap on the training rows, where more columns always win. Use the test rows."""
    return np.sqrt(np.mean(vendor_trained.resid**2)) - np.sqrt(np.mean(shares_trained.resid**2))


@vendor_harm.mistake
def used_fits_to_all_rows(shares_fit, vendor_fit, store_test):
    """You used the models fitted to every row, which have seen the test set."""
    return rmse_of(vendor_fit, store_test) - rmse_of(shares_fit, store_test)


@vendor_harm.mistake
def gave_vendor_rmse(vendor_trained, store_test):
    """That is the vendor's test RMSE. Subtract the other model's."""
    return rmse_of(vendor_trained, store_test)


@vendor_harm.mistake
def subtracted_mses(shares_trained, vendor_trained, store_test):
    """That is a difference of MSEs. Take each root before you subtract."""
    return rmse_of(vendor_trained, store_test) ** 2 - rmse_of(shares_trained, store_test) ** 2


@vendor_harm.mistake
def subtracted_backwards(shares_trained, vendor_trained, store_test):
    """You subtracted the other way round. Start from the vendor's RMSE."""
    return rmse_of(shares_trained, store_test) - rmse_of(vendor_trained, store_test)


@vendor_harm.mistake
def refitted_on_test_rows(store_test, shares, indicators):
    """You fitted the models to the test set, so they saw the answers. Only `predict` may see it."""
    revenue, columns = store_test["total_revenue"], sm.add_constant(store_test[shares + indicators])
    big, small = (sm.OLS(revenue, columns.iloc[:, :end]).fit() for end in (None, 5))
    return np.sqrt(big.ssr / big.nobs) - np.sqrt(small.ssr / small.nobs)


@vendor_harm.mistake
def scored_every_row(stores, shares_trained, vendor_trained):
    """You scored all of `stores`, and most of those rows trained the models. Score `store_test`."""
    return rmse_of(vendor_trained, stores) - rmse_of(shares_trained, stores)


@vendor_harm.mistake
def never_split(stores, shares_fit, vendor_fit):
    """You used the residuals of the models fitted to every row. Score the two trained ones."""
    return rmse_of(vendor_fit, stores) - rmse_of(shares_fit, stores)


@vendor_harm.mistake
def gave_shares_rmse(store_test, shares_trained):
    """That is the test RMSE of `shares_trained`. Subtract it from the vendor's."""
    return rmse_of(shares_trained, store_test)


@vendor_harm.mistake
def vendor_test_minus_training(store_train, store_test, vendor_trained):
    """That is the vendor's test RMSE minus its training RMSE. Compare the two models."""
    return rmse_of(vendor_trained, store_test) - rmse_of(vendor_trained, store_train)


@vendor_harm.mistake
def shares_scored_on_training(store_train, store_test, shares_trained, vendor_trained):
    """You subtracted the *training* RMSE of `shares_trained`. Score both on the test set."""
    return rmse_of(vendor_trained, store_test) - rmse_of(shares_trained, store_train)


@vendor_harm.mistake
def shares_saw_test_rows(store_test, shares_fit, vendor_trained):
    """You used `shares_fit`, which has seen the test set. Use `shares_trained`."""
    return rmse_of(vendor_trained, store_test) - rmse_of(shares_fit, store_test)


@vendor_harm.mistake
def vendor_saw_test_rows(store_test, vendor_fit, shares_trained):
    """You used `vendor_fit`, which has seen the test set. Use `vendor_trained`."""
    return rmse_of(vendor_fit, store_test) - rmse_of(shares_trained, store_test)


@vendor_harm.mistake
def root_of_mse_gap(store_test, shares_trained, vendor_harm):
    """You subtracted the MSEs and then took the root. Take each root first."""
    return np.sqrt(vendor_harm * (vendor_harm + 2 * rmse_of(shares_trained, store_test)))


@vendor_harm.mistake
def gap_in_absolute_error(store_test, shares_trained, vendor_trained):
    """That is the gap in mean absolute error. For RMSE, square, average and take the root."""
    big, small = (misses_of(fit, store_test) for fit in (vendor_trained, shares_trained))
    return big.abs().mean() - small.abs().mean()


@vendor_harm.mistake
def gap_in_sd(store_test, shares_trained, vendor_trained):
    """That is the gap between the SDs of the misses. RMSE is a plain mean of the squares."""
    return misses_of(vendor_trained, store_test).std() - misses_of(shares_trained, store_test).std()


@vendor_harm.mistake
def compared_the_forecasts(store_test, shares_trained, vendor_trained):
    """You compared one model's forecasts with the other's. Compare each with the actual revenue."""
    gaps = misses_of(vendor_trained, store_test) - misses_of(shares_trained, store_test)
    return np.sqrt(np.mean(gaps**2))


@vendor_harm.mistake
def summed_the_squares(store_test, vendor_harm):
    """You summed the squares. Take their mean before the root."""
    return vendor_harm * np.sqrt(len(store_test))


# adjusted_r2 --------------------------------------------------------------------------------------


@adjusted_r2.mistake
def forgot_the_intercept(r2, n, k):
    """You divided by n - k. The intercept uses up one more degree of freedom."""
    return 1 - (1 - r2) * (n - 1) / (n - k)


@adjusted_r2.mistake
def fraction_upside_down(r2, n, k):
    """Your fraction is upside down, so it rewards extra slopes."""
    return 1 - (1 - r2) * (n - k - 1) / (n - 1)


@adjusted_r2.mistake
def gave_share_left(r2, n, k):
    """That is the adjusted share of the error that is left. One step remains."""
    return (1 - r2) * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def inflated_r2_itself(r2, n, k):
    """You scaled R² itself. The fraction multiplies the share that is *left*."""
    return r2 * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def n_on_top(r2, n, k):
    """You have n on top of the fraction. The baseline has a coefficient too: its mean."""
    return 1 - (1 - r2) * n / (n - k - 1)


@adjusted_r2.mistake
def lost_the_brackets(r2, n, k):
    """You divided by n alone, and subtracted afterwards. Bracket the whole denominator."""
    return 1 - (1 - r2) * (n - 1) / n - k - 1


@adjusted_r2.mistake
def squared_r2(r2, n, k):
    """You squared `r2`, which is squared already."""
    return 1 - (1 - r2**2) * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def bare_fraction(r2, n, k):
    """Python multiplies and divides first. Put brackets round `n - 1` and round `n - k - 1`."""
    return 1 - (1 - r2) * n - 1 / n - k - 1


@adjusted_r2.mistake
def bare_numerator(r2, n, k):
    """Python multiplies first. Put brackets round `n - 1`."""
    return 1 - (1 - r2) * n - 1 / (n - k - 1)


@adjusted_r2.mistake
def bare_share_left(r2, n, k):
    """Python multiplies first. Put brackets round `1 - r2`."""
    return 1 - 1 - r2 * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def intercept_added_back(r2, n, k):
    """You divided by n - k + 1. The intercept is one more coefficient to *subtract*."""
    return 1 - (1 - r2) * (n - 1) / (n - k + 1)


@adjusted_r2.mistake
def intercept_counted_twice(r2, n, k):
    """You counted the intercept twice. `k` is the slopes, and the formula's - 1 is the
    intercept."""
    return 1 - (1 - r2) * (n - 1) / (n - k - 2)


@adjusted_r2.mistake
def no_ones_in_fraction(r2, n, k):
    """Your fraction is n over n - k. Both top and bottom lose one more, for the intercept."""
    return 1 - (1 - r2) * n / (n - k)


@adjusted_r2.mistake
def r2_as_share_left(r2, n, k):
    """You used R² where the formula has the share that is left, 1 - R²."""
    return 1 - r2 * (n - 1) / (n - k - 1)


@adjusted_r2.mistake
def shrank_r2_itself(r2, n, k):
    """You shrank R² itself. The formula inflates the share that is *left*."""
    return r2 * (n - k - 1) / (n - 1)


@adjusted_r2.mistake
def swapped_n_and_k(r2, n, k):
    """`n` and `k` have changed places. The rows come first, and then the slopes."""
    return 1 - (1 - r2) * (k - 1) / (k - n - 1)


@adjusted_r2.mistake
def r2_unchanged(r2, n, k):
    """That is R² unchanged, with no charge for the slopes."""
    return r2


# bic_gap ------------------------------------------------------------------------------------------


@bic_gap.mistake
def used_aic(shares_fit, vendor_fit):
    """That is the gap in AIC, whose fee is smaller."""
    return vendor_fit.aic - shares_fit.aic


@bic_gap.mistake
def bic_backwards(shares_fit, vendor_fit):
    """You subtracted the other way round. Start from the vendor's BIC."""
    return shares_fit.bic - vendor_fit.bic


@bic_gap.mistake
def used_training_fits(shares_trained, vendor_trained):
    """Those models were fitted to the training set. Use the two that were fitted to every row."""
    return vendor_trained.bic - shares_trained.bic


@bic_gap.mistake
def gave_one_bic(vendor_fit):
    """That is one BIC, which means nothing alone. Subtract the other."""
    return vendor_fit.bic


@bic_gap.mistake
def counted_only_the_fees(vendor_fit):
    """That is only the extra fees. The vendor's lower MSE wins a little of them back."""
    return 60 * np.log(vendor_fit.nobs)


@bic_gap.mistake
def bic_minus_aic(shares_fit, vendor_fit):
    """You subtracted an AIC from a BIC. Use `.bic` for both."""
    return vendor_fit.bic - shares_fit.aic


@bic_gap.mistake
def aic_minus_bic(shares_fit, vendor_fit):
    """You subtracted a BIC from an AIC. Use `.bic` for both."""
    return vendor_fit.aic - shares_fit.bic


@bic_gap.mistake
def one_models_two_scores(vendor_fit):
    """That is the vendor's BIC minus its own AIC. Compare the two models."""
    return vendor_fit.bic - vendor_fit.aic


@bic_gap.mistake
def vendor_on_fewer_rows(shares_fit, vendor_trained):
    """`vendor_trained` has fewer rows than `shares_fit`. BICs compare only on the same rows."""
    return vendor_trained.bic - shares_fit.bic


@bic_gap.mistake
def shares_on_fewer_rows(vendor_fit, shares_trained):
    """`shares_trained` has fewer rows than `vendor_fit`. BICs compare only on the same rows."""
    return vendor_fit.bic - shares_trained.bic


@bic_gap.mistake
def used_log_base_ten(bic_gap):
    """You used logs to base ten. The formula's ln is `np.log`."""
    return bic_gap / np.log(10)


@bic_gap.mistake
def counted_only_the_misfit(vendor_fit, bic_gap):
    """That is only the change in misfit. Add the fees for the extra slopes."""
    return bic_gap - 60 * np.log(vendor_fit.nobs)


@bic_gap.mistake
def used_rmse_in_bic(vendor_fit, bic_gap):
    """You took the log of the RMSE. The formula has the MSE."""
    return (bic_gap + 60 * np.log(vendor_fit.nobs)) / 2


@bic_gap.mistake
def divided_the_bics(shares_fit, vendor_fit):
    """That is a ratio. BICs are compared by their difference."""
    return vendor_fit.bic / shares_fit.bic


@bic_gap.mistake
def gave_shares_bic(shares_fit):
    """That is one BIC, which means nothing alone. Subtract it from the vendor's."""
    return shares_fit.bic


# quarter_f ----------------------------------------------------------------------------------------


WIDENED = {}  # several mistakes need the same fit


def widened(fit, term, rows):
    key = (f"{fit.model.formula} + {term}", len(rows))
    if key not in WIDENED:
        WIDENED[key] = ols(key[0], rows)
    return WIDENED[key]


@quarter_f.mistake
def counted_four_dummies(lean_fit, stores):
    """You divided by four. The reference level has no dummy of its own."""
    return widened(lean_fit, "quarter", stores).compare_f_test(lean_fit)[0] * 3 / 4


@quarter_f.mistake
def counted_one_slope(lean_fit, stores):
    """You took q to be 1. One category column brings several slopes."""
    return widened(lean_fit, "quarter", stores).compare_f_test(lean_fit)[0] * 3


@quarter_f.mistake
def gave_overall_f(lean_fit, stores):
    """That F compares the big model with the baseline. Compare it with `lean_fit`."""
    return widened(lean_fit, "quarter", stores).fvalue


@quarter_f.mistake
def gave_p_value(lean_fit, stores):
    """That is the p-value. The question asks for F."""
    return widened(lean_fit, "quarter", stores).compare_f_test(lean_fit)[1]


@quarter_f.mistake
def tested_region_again(lean_fit, stores):
    """That is the F for the regions. Fit a new big model, with `quarter`."""
    return widened(lean_fit, "region", stores).compare_f_test(lean_fit)[0]


@quarter_f.mistake
def small_model_underneath(stores, lean_fit):
    """The small model is in your denominator. Use the big one's SSE, or call the test on the big
    one."""
    return lean_fit.compare_f_test(widened(lean_fit, "quarter", stores))[0]


@quarter_f.mistake
def small_degrees_of_freedom(lean_fit, quarter_f):
    """You used the small model's degrees of freedom. The denominator is all about the big one."""
    return quarter_f * lean_fit.df_resid / (lean_fit.df_resid - 3)


@quarter_f.mistake
def divided_sse_by_n(lean_fit, quarter_f):
    """You divided the big model's SSE by n. Use its residual degrees of freedom."""
    return quarter_f * lean_fit.nobs / (lean_fit.df_resid - 3)


@quarter_f.mistake
def forgot_degrees_of_freedom(lean_fit, quarter_f):
    """You divided by the big model's whole SSE. Divide that by its degrees of freedom first."""
    return quarter_f / (lean_fit.df_resid - 3)


@quarter_f.mistake
def gave_only_the_top(stores, lean_fit):
    """That is the top of the fraction. Divide it by what a useless slope would remove."""
    return (lean_fit.ssr - widened(lean_fit, "quarter", stores).ssr) / 3


@quarter_f.mistake
def counted_every_slope(quarter_f):
    """You divided by all of the big model's slopes. q counts only the extra ones."""
    return quarter_f / 2


@quarter_f.mistake
def started_from_four_shares(stores, shares_fit):
    """You added `quarter` to the four shares. Start from `lean_terms`."""
    return widened(shares_fit, "quarter", stores).compare_f_test(shares_fit)[0]


@quarter_f.mistake
def lottery_came_back(stores, shares_fit, lean_fit):
    """Your big model has lottery too. Add only `quarter` to `lean_terms`."""
    return widened(shares_fit, "quarter", stores).compare_f_test(lean_fit)[0]


@quarter_f.mistake
def region_stayed_in(stores, lean_fit):
    """Your big model has `region` too. Add only `quarter` to `lean_terms`."""
    return widened(lean_fit, "region + quarter", stores).compare_f_test(lean_fit)[0]


@quarter_f.mistake
def quarter_as_a_number(stores, lean_fit):
    """You turned the quarters into numbers, which gives one slope. Leave them as text."""
    return widened(lean_fit, "quarter.str[1].astype('int')", stores).compare_f_test(lean_fit)[0]


@quarter_f.mistake
def tested_quarter_alone(stores):
    """That tests `quarter` with no shares in the model. Add it to `lean_terms`."""
    return ols("total_revenue ~ quarter", stores).fvalue


@quarter_f.mistake
def tested_on_training_rows(store_train, lean_fit):
    """That is F on the training set. Use all of `stores`."""
    small = ols(lean_fit.model.formula, store_train)
    return widened(lean_fit, "quarter", store_train).compare_f_test(small)[0]


@quarter_f.mistake
def big_model_on_fewer_rows(store_train, lean_fit):
    """Your big model was fitted to the training set. Both models need the same rows: all of
    `stores`."""
    return widened(lean_fit, "quarter", store_train).compare_f_test(lean_fit)[0]


@quarter_f.mistake
def gave_whole_result(stores, lean_fit):
    """That is the whole result: F, the p-value and q. Pick out F."""
    return list(widened(lean_fit, "quarter", stores).compare_f_test(lean_fit))


# vendor_p -----------------------------------------------------------------------------------------


@vendor_p.mistake
def gave_f(shares_fit, vendor_fit):
    """That is F itself. The p-value comes next in the result."""
    return vendor_fit.compare_f_test(shares_fit)[0]


@vendor_p.mistake
def gave_all_three(shares_fit, vendor_fit):
    """That is the whole result: F, the p-value and q. Pick out the p-value."""
    return list(vendor_fit.compare_f_test(shares_fit))


@vendor_p.mistake
def tested_against_baseline(vendor_fit):
    """That p-value is about zero, as in the overall F test, where the shares get the credit.
    Compare the vendor's model with the one that has the shares."""
    return vendor_fit.f_pvalue


@vendor_p.mistake
def called_on_small_model(shares_fit, vendor_fit):
    """You get `nan` when the two models change places. Call the method on the *big* one."""
    return shares_fit.compare_f_test(vendor_fit)[1]


@vendor_p.mistake
def compared_with_lean_model(lean_fit, vendor_fit):
    """Your small model lacks lottery, so that test covers lottery too. Use `shares_fit`."""
    return vendor_fit.compare_f_test(lean_fit)[1]


@vendor_p.mistake
def took_smallest_t_test(vendor_fit, indicators):
    """That is the best of the separate t tests. Among so many, one is bound to look good."""
    return vendor_fit.pvalues[indicators].min()


@vendor_p.mistake
def tested_training_fits(shares_trained, vendor_trained):
    """Those models were fitted to the training set. Use the two that were fitted to every row."""
    return vendor_trained.compare_f_test(shares_trained)[1]


@vendor_p.mistake
def gave_q(shares_fit, vendor_fit):
    """That is q, the number of extra slopes. Python counts positions from 0."""
    return vendor_fit.compare_f_test(shares_fit)[2]


@vendor_p.mistake
def averaged_the_t_tests(indicators, vendor_fit):
    """That is the mean of the separate p-values. A group needs one test of its own."""
    return vendor_fit.pvalues[indicators].mean()


@vendor_p.mistake
def indicators_without_shares(stores, indicators):
    """That tests the indicators with no shares in the model. Ask what they *add* to the shares."""
    return sm.OLS(stores["total_revenue"], sm.add_constant(stores[indicators])).fit().f_pvalue


@vendor_p.mistake
def used_likelihood_ratio(shares_fit, vendor_fit):
    """That is the likelihood ratio test. Use `compare_f_test`."""
    return vendor_fit.compare_lr_test(shares_fit)[1]


@vendor_p.mistake
def gave_region_p(stores, lean_fit):
    """That is the p-value for the regions. Test the vendor's model."""
    return widened(lean_fit, "region", stores).compare_f_test(lean_fit)[1]


@vendor_p.mistake
def gave_overall_f_statistic(vendor_fit):
    """That is the overall F of `vendor_fit`. Compare the two models, and give the p-value."""
    return vendor_fit.fvalue


# temperature_vif ----------------------------------------------------------------------------------


OVERLAP = "temperature ~ feels_like + humidity + wind_speed"


@temperature_vif.mistake
def used_r2_of_rentals(bikes):
    """You used the R² for rentals. A VIF is about the predictors only: forecast `temperature`."""
    return 1 / (
        1 - ols(OVERLAP.replace("temperature ~", "rentals ~ temperature +"), bikes).rsquared
    )


@temperature_vif.mistake
def used_only_the_twin(bikes):
    """You used `feels_like` alone. Forecast `temperature` from all three other readings."""
    return 1 / (1 - bikes["temperature"].corr(bikes["feels_like"]) ** 2)


@temperature_vif.mistake
def stopped_at_r2(bikes):
    """That is the right R². Now put it into the formula."""
    return ols(OVERLAP, bikes).rsquared


@temperature_vif.mistake
def squared_r2_again(bikes):
    """You squared `.rsquared`, which is squared already."""
    return 1 / (1 - ols(OVERLAP, bikes).rsquared ** 2)


@temperature_vif.mistake
def vif_of_feels_like(bikes):
    """That is the VIF of `feels_like`. Put `temperature` on the left of the formula."""
    return 1 / (1 - ols("feels_like ~ temperature + humidity + wind_speed", bikes).rsquared)


@temperature_vif.mistake
def vif_without_intercept(bikes):
    """Your model for `temperature` has no intercept. Use a formula, or `sm.add_constant`."""
    return 1 / (1 - ols(OVERLAP + " - 1", bikes).rsquared)


@temperature_vif.mistake
def left_out_the_twin(bikes):
    """You left out `feels_like`. Forecast `temperature` from all three other readings."""
    return 1 / (1 - ols("temperature ~ humidity + wind_speed", bikes).rsquared)


@temperature_vif.mistake
def rentals_among_predictors(bikes):
    """You counted `rentals` among the predictors. The outcome plays no part in a VIF."""
    return 1 / (1 - ols(OVERLAP + " + rentals", bikes).rsquared)


@temperature_vif.mistake
def used_adjusted_r2(bikes):
    """You used adjusted R². The formula takes plain `.rsquared`."""
    return 1 / (1 - ols(OVERLAP, bikes).rsquared_adj)


@temperature_vif.mistake
def used_r_for_r2(bikes):
    """You used the correlation with `feels_like`. Use the R² from all three other readings."""
    return 1 / (1 - bikes["temperature"].corr(bikes["feels_like"]))


@temperature_vif.mistake
def gave_share_not_shared(temperature_vif):
    """That is 1 - R². Divide 1 by it, with brackets round the whole denominator."""
    return 1 / temperature_vif


@temperature_vif.mistake
def divided_by_r2(bikes):
    """You divided by R². Divide by the share that is left."""
    return 1 / ols(OVERLAP, bikes).rsquared


@temperature_vif.mistake
def gave_root_of_vif(temperature_vif):
    """That is the factor for the standard error: the square root of the VIF."""
    return np.sqrt(temperature_vif)


@temperature_vif.mistake
def rentals_on_temperature(bikes):
    """You used an R² for rentals. A VIF is about the predictors only: forecast `temperature`."""
    return 1 / (1 - bikes["rentals"].corr(bikes["temperature"]) ** 2)


@temperature_vif.mistake
def used_single_fit(bikes):
    """You used an R² for rentals. A VIF is about the predictors only: forecast `temperature`."""
    return 1 / (1 - ols("rentals ~ temperature + humidity + wind_speed", bikes).rsquared)


@temperature_vif.mistake
def vif_of_the_constant(bikes, readings):
    """That is the VIF of the column of ones, at position 0. `temperature` comes after it."""
    return variance_inflation_factor(sm.add_constant(bikes[readings]).to_numpy(), 0)


# bike_survivors -----------------------------------------------------------------------------------


@bike_survivors.mistake
def dropped_all_at_once():
    """You dropped every large p-value in one go, and lost both twins. Refit after each drop."""
    return {"humidity", "wind_speed"}


@bike_survivors.mistake
def kept_the_other_twin():
    """You kept the other twin. Use all of `bikes`, and let the p-values choose."""
    return {"temperature", "humidity", "wind_speed"}


@bike_survivors.mistake
def gave_the_dropped():
    """Those are the terms that were dropped. Give the ones that stay."""
    return {"temperature", "working_day", "holiday"}


@bike_survivors.mistake
def stopped_with_both_twins(readings):
    """Both twins are still in, and neither is significant. The routine has not finished."""
    return set(readings)


@bike_survivors.mistake
def gave_every_candidate(readings):
    """Those are all the candidates. Hand them to `backward`."""
    return {*readings, "working_day", "holiday"}


@bike_survivors.mistake
def selected_for_casual(bikes, readings, backward):
    """That is the selection for `casual`. The outcome is `rentals`."""
    return set(backward(bikes, "casual", [*readings, "working_day", "holiday"]))


@bike_survivors.mistake
def selected_for_registered(bikes, readings, backward):
    """That is the selection for `registered`. The outcome is `rentals`."""
    return set(backward(bikes, "registered", [*readings, "working_day", "holiday"]))


@bike_survivors.mistake
def nothing_survived():
    """Nothing survived. Did you offer only the two dummies? The four `readings` are candidates
    too."""
    return set()


@bike_survivors.mistake
def gave_store_survivors(lean_terms):
    """Those are the stores' survivors. Run the routine on `bikes`."""
    return set(lean_terms)


# youtube_slope ------------------------------------------------------------------------------------


@youtube_slope.mistake
def ignored_the_interaction(synergy_fit):
    """That is YouTube's slope where Facebook is zero. Here it is not."""
    return synergy_fit.params["youtube"]


@youtube_slope.mistake
def gave_only_the_boost(synergy_fit):
    """That is what Facebook adds to the slope. YouTube has a coefficient of its own too."""
    return synergy_fit.params["youtube:facebook"] * 40


@youtube_slope.mistake
def forgot_facebook_budget(synergy_fit):
    """You added the two coefficients as they stand. Multiply the product's by Facebook's budget."""
    return synergy_fit.params @ [0, 1, 0, 1]


@youtube_slope.mistake
def started_from_facebook(synergy_fit):
    """You started from Facebook's coefficient. Gather only the terms that contain `youtube`."""
    return synergy_fit.params @ [0, 0, 1, 40]


@youtube_slope.mistake
def added_facebook_term(synergy_fit):
    """Facebook's own term lifts the line, and does not tilt it. Leave it out of the slope."""
    return synergy_fit.params @ [0, 1, 40, 40]


@youtube_slope.mistake
def used_the_plane(plane_fit):
    """That is the plane's slope, which is the same at every Facebook budget."""
    return plane_fit.params["youtube"]


@youtube_slope.mistake
def facebook_slope_for_product(synergy_fit):
    """You multiplied Facebook's own coefficient by its budget. Use the product's coefficient."""
    return synergy_fit.params @ [0, 1, 40, 0]


@youtube_slope.mistake
def slope_with_intercept(synergy_fit):
    """You included the intercept. It lifts the line, and is no part of a slope."""
    return synergy_fit.params @ [1, 1, 0, 40]


@youtube_slope.mistake
def gave_height_of_line(synergy_fit):
    """That is the line's height where YouTube is zero. Gather the terms that contain `youtube`."""
    return synergy_fit.params @ [1, 0, 40, 0]


@youtube_slope.mistake
def gave_a_forecast(synergy_fit):
    """That is a forecast, at `youtube` = 1. A slope is the gap between two forecasts."""
    return synergy_fit.params @ [1, 1, 40, 40]


@youtube_slope.mistake
def gave_product_coefficient(synergy_fit):
    """That is how much the slope rises per unit of Facebook. Build the slope itself from it."""
    return synergy_fit.params["youtube:facebook"]


@youtube_slope.mistake
def scaled_both_terms(synergy_fit):
    """You multiplied YouTube's own coefficient by the budget too. Only the product contains
    Facebook."""
    return synergy_fit.params @ [0, 40, 0, 40]


@youtube_slope.mistake
def scaled_the_wrong_term(synergy_fit):
    """You multiplied the wrong coefficient by the budget. It is the product that contains
    Facebook."""
    return synergy_fit.params @ [0, 40, 0, 1]


@youtube_slope.mistake
def youtube_times_budget(synergy_fit):
    """You multiplied YouTube's own coefficient by Facebook's budget. Use the product's
    coefficient."""
    return synergy_fit.params @ [0, 40, 0, 0]


@youtube_slope.mistake
def facebook_in_dollars(synergy_fit):
    """You entered dollars. The model learnt from budgets in thousands of dollars."""
    return synergy_fit.params @ [0, 1, 0, 40_000]


@youtube_slope.mistake
def added_facebook_coefficient(synergy_fit):
    """Facebook's own coefficient is no part of YouTube's slope. Leave it out."""
    return synergy_fit.params @ [0, 1, 1, 40]


@youtube_slope.mistake
def started_from_the_plane(plane_fit, synergy_fit):
    """You started from the plane's slope. Take both coefficients from `synergy_fit`."""
    return plane_fit.params["youtube"] + 40 * synergy_fit.params["youtube:facebook"]


# curve_fit ----------------------------------------------------------------------------------------


CURVE = "rentals ~ temperature + I(temperature**2) + humidity + wind_speed"


CHOSEN = CURVE + " + season + weather"


@curve_fit.mistake
def square_was_ignored(bike_train):
    """Your model has no square. Without `I()`, a formula reads `temperature**2` as `temperature`."""
    return ols("rentals ~ temperature + humidity + wind_speed", bike_train)


@curve_fit.mistake
def dropped_plain_term(bike_train):
    """You have the square but not `temperature` itself, which pins the curve's turn at 0 °C."""
    return ols("rentals ~ I(temperature**2) + humidity + wind_speed", bike_train)


@curve_fit.mistake
def fitted_to_all_days(bikes):
    """You fitted to all the days, which leaves none for a fair test."""
    return ols(CURVE, bikes)


@curve_fit.mistake
def fitted_to_test_days(bike_test):
    """You fitted to the test days. They are only for scoring."""
    return ols(CURVE, bike_test)


@curve_fit.mistake
def left_out_other_readings(bike_train):
    """The curve is right. Add the humidity and the wind."""
    return ols("rentals ~ temperature + I(temperature**2)", bike_train)


@curve_fit.mistake
def doubled_temperature(bike_train):
    """`temperature*2` doubles the column. A square is `**2`."""
    return ols(CURVE.replace("**", "*"), bike_train)


@curve_fit.mistake
def squared_feels_like(bike_train):
    """You used `feels_like`. Use `temperature`."""
    return ols(CURVE.replace("temperature", "feels_like"), bike_train)


@curve_fit.mistake
def squared_humidity(bike_train):
    """You squared the humidity. Square the temperature."""
    return ols(CURVE.replace("I(temperature", "I(humidity"), bike_train)


@curve_fit.mistake
def multiplied_by_humidity(bike_train):
    """That product is an interaction with humidity. Multiply `temperature` by itself, inside
    `I()`."""
    return ols("rentals ~ temperature * humidity + wind_speed", bike_train)


@curve_fit.mistake
def forecast_casual(bike_train):
    """Your model forecasts `casual`. The outcome is `rentals`."""
    return ols(CURVE.replace("rentals", "casual"), bike_train)


# bic_changes --------------------------------------------------------------------------------------


STRAIGHT = "rentals ~ temperature + humidity + wind_speed"


PILES = ["season", "season + weather", "season + weather + weekday"]


SCORED = {}  # several mistakes need the same fits


def with_each(rows, score="bic", extras=("season", "weather", "weekday"), start=CURVE):
    keys = [(f"{start} + {extra}", len(rows)) for extra in extras]
    SCORED.update({key: ols(key[0], rows) for key in keys if key not in SCORED})
    return np.array([getattr(SCORED[key], score) for key in keys])


@bic_changes.mistake
def gave_the_bics(bike_train):
    """Those are the three BICs. Subtract the BIC of `curve_fit` from each."""
    return with_each(bike_train)


@bic_changes.mistake
def changes_in_aic(bike_train, curve_fit):
    """Those are the changes in AIC. Use the criterion with the higher fee."""
    return with_each(bike_train, "aic") - curve_fit.aic


@bic_changes.mistake
def piled_the_terms_up(bike_train, curve_fit):
    """You kept each term as you added the next. Start from `curve_fit` every time."""
    return with_each(bike_train, extras=PILES) - curve_fit.bic


@bic_changes.mistake
def compared_different_rows(bikes, curve_fit):
    """Your bigger models use all the days. BICs compare only on the same rows."""
    return with_each(bikes) - curve_fit.bic


@bic_changes.mistake
def changes_from_step_to_step(bike_train, curve_fit):
    """You kept each term as you added the next. Start from `curve_fit` every time."""
    return np.diff([curve_fit.bic, *with_each(bike_train, extras=PILES)])


@bic_changes.mistake
def changes_from_last_model(bike_train, curve_fit):
    """You compared each model with the one before. Compare each with `curve_fit`."""
    return np.diff([curve_fit.bic, *with_each(bike_train)])


@bic_changes.mistake
def lost_the_square(bike_train, curve_fit):
    """Your bigger models lack the square. Keep every term of `curve_fit`, with its `I()`."""
    return with_each(bike_train, start=STRAIGHT) - curve_fit.bic


@bic_changes.mistake
def each_term_alone(bike_train, curve_fit):
    """Your models have the new term and nothing else. Add it to the terms of `curve_fit`."""
    return with_each(bike_train, start="rentals ~ 1") - curve_fit.bic


@bic_changes.mistake
def changes_on_all_days(bikes):
    """You compared the models on all the days. The test days must have no say in the choice."""
    return with_each(bikes) - ols(CURVE, bikes).bic


@bic_changes.mistake
def fitted_bigger_to_test(bike_test, curve_fit):
    """Your bigger models use the test days. BICs compare only on the same rows."""
    return with_each(bike_test) - curve_fit.bic


@bic_changes.mistake
def changes_on_test_days(bike_test):
    """You compared the models on the test days, which must have no say in the choice."""
    return with_each(bike_test) - ols(CURVE, bike_test).bic


@bic_changes.mistake
def subtracted_the_aic(bike_train, curve_fit):
    """You subtracted the AIC of `curve_fit` from each BIC. Use `.bic` on both sides."""
    return with_each(bike_train) - curve_fit.aic


@bic_changes.mistake
def changes_in_adjusted_r2(bike_train, curve_fit):
    """Those are the changes in adjusted R². Use `.bic`."""
    return with_each(bike_train, "rsquared_adj") - curve_fit.rsquared_adj


# bike_rmse ----------------------------------------------------------------------------------------


@bike_rmse.mistake
def scored_training_days(bike_train):
    """That is the RMSE on the days that chose and fitted the model. Score the test days."""
    return rmse_of(ols(CHOSEN, bike_train), bike_train)


@bike_rmse.mistake
def kept_weekday(bike_train, bike_test):
    """You added all three terms. One of them raised BIC, and lower is better."""
    return rmse_of(ols(CHOSEN + " + weekday", bike_train), bike_test)


@bike_rmse.mistake
def took_higher_bic_as_better(bike_train, bike_test):
    """You added the term that *raised* BIC. Lower is better."""
    return rmse_of(ols(CURVE + " + weekday", bike_train), bike_test)


@bike_rmse.mistake
def added_only_season(bike_train, bike_test):
    """You added only the season. Another term lowered BIC too."""
    return rmse_of(ols(CURVE + " + season", bike_train), bike_test)


@bike_rmse.mistake
def added_nothing(curve_fit, bike_test):
    """That is `curve_fit` as it stood. Add the terms that lowered BIC, and fit again."""
    return rmse_of(curve_fit, bike_test)


@bike_rmse.mistake
def model_saw_test_days(bikes, bike_test):
    """Your model was fitted to all the days, so it had seen the test set."""
    return rmse_of(ols(CHOSEN, bikes), bike_test)


@bike_rmse.mistake
def added_only_weather(bike_train, bike_test):
    """You added only the weather. Another term lowered BIC too."""
    return rmse_of(ols(CURVE + " + weather", bike_train), bike_test)


@bike_rmse.mistake
def final_model_lost_square(bike_train, bike_test):
    """Your model lacks the square. Keep every term of `curve_fit`, with its `I()`."""
    return rmse_of(ols(STRAIGHT + " + season + weather", bike_train), bike_test)


@bike_rmse.mistake
def only_the_new_terms(bike_train, bike_test):
    """Your model has only the new terms. Keep those of `curve_fit` too."""
    return rmse_of(ols("rentals ~ season + weather", bike_train), bike_test)


@bike_rmse.mistake
def refitted_on_test_days(bike_test):
    """You fitted the model to the test days, so it saw the answers."""
    return rmse_of(ols(CHOSEN, bike_test), bike_test)


@bike_rmse.mistake
def scored_all_days(bikes, bike_train):
    """You scored all the days, and most of them trained the model. Score `bike_test` alone."""
    return rmse_of(ols(CHOSEN, bike_train), bikes)


@bike_rmse.mistake
def gave_mean_absolute_error(bike_train, bike_test):
    """That is the mean absolute error. For RMSE, square, average and take the root."""
    return misses_of(ols(CHOSEN, bike_train), bike_test).abs().mean()


@bike_rmse.mistake
def gave_sd_of_misses(bike_train, bike_test):
    """That is the SD of the misses, which ignores any bias. RMSE is a plain mean of the squares."""
    return misses_of(ols(CHOSEN, bike_train), bike_test).std()


@bike_rmse.mistake
def averaged_before_squaring(bike_train, bike_test):
    """You averaged the misses as they stand, so they cancelled. Square each one first."""
    return abs(misses_of(ols(CHOSEN, bike_train), bike_test).mean())


@bike_rmse.mistake
def summed_squared_misses(bike_test, bike_rmse):
    """You summed the squares. Take their mean before the root."""
    return bike_rmse * np.sqrt(len(bike_test))
