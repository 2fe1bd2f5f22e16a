"""The wrong routes to the exercises of hw03_parsimony.py."""

SMALL = "bookings ~ searches + discount"


JOINT = "bookings ~ searches * discount"


OVERLAP = "searches ~ discount + page_views + rain_mm + events + rival_price + review_score"


def ols(formula, rows):
    return smf.ols(formula, data=rows).fit()


def misses_of(fit, rows):
    return rows["bookings"] - fit.predict(rows)


def rmse_of(fit, rows):
    return np.sqrt(np.mean(misses_of(fit, rows) ** 2))


# big_fit ------------------------------------------------------------------------------------------


@big_fit.mistake
def fitted_to_all_days(train, test, feeds):
    """You fitted to all the days, which leaves none for a fair test."""
    return ols("bookings ~ " + " + ".join(feeds), pd.concat([train, test]))


@big_fit.mistake
def fitted_to_test_days(test, feeds):
    """You fitted to the test days. They are only for scoring."""
    return ols("bookings ~ " + " + ".join(feeds), test)


@big_fit.mistake
def no_intercept(train, feeds):
    """Your model has no intercept. A formula adds one; `sm.OLS` does not."""
    return ols("bookings ~ " + " + ".join(feeds) + " - 1", train)


@big_fit.mistake
def forecast_the_searches(train):
    """Your model forecasts `searches`. The outcome, `bookings`, goes on the left of `~`."""
    return ols(OVERLAP + " + bookings", train)


@big_fit.mistake
def only_the_extra_feeds(train, feeds):
    """You used only the five extra feeds. The big model has `searches` and `discount` too."""
    return ols("bookings ~ " + " + ".join(feeds[2:]), train)


# adjusted_gain ------------------------------------------------------------------------------------


@adjusted_gain.mistake
def used_plain_r2(train, big_fit):
    """That is the gain in plain R², which charges nothing for the extra terms."""
    return big_fit.rsquared - ols(SMALL, train).rsquared


@adjusted_gain.mistake
def gave_one_adjusted_r2(big_fit):
    """That is the big model's adjusted R². Subtract the small model's."""
    return big_fit.rsquared_adj


@adjusted_gain.mistake(credit=0.5)
def small_minus_big(train, big_fit):
    """That is the small model's minus the big model's."""
    return ols(SMALL, train).rsquared_adj - big_fit.rsquared_adj


@adjusted_gain.mistake
def small_model_unadjusted(train, big_fit):
    """You subtracted the small model's plain R². Use `.rsquared_adj` for both."""
    return big_fit.rsquared_adj - ols(SMALL, train).rsquared


@adjusted_gain.mistake
def big_model_unadjusted(train, big_fit):
    """You started from the big model's plain R². Use `.rsquared_adj` for both."""
    return big_fit.rsquared - ols(SMALL, train).rsquared_adj


@adjusted_gain.mistake
def gave_small_adjusted_r2(big_fit, adjusted_gain):
    """That is the small model's adjusted R². Subtract it from the big model's."""
    return big_fit.rsquared_adj - adjusted_gain


@adjusted_gain.mistake
def gave_relative_gain(big_fit, adjusted_gain):
    """You divided by the small model's score. Give the plain difference."""
    return adjusted_gain / (big_fit.rsquared_adj - adjusted_gain)


@adjusted_gain.mistake
def divided_the_scores(big_fit, adjusted_gain):
    """That is a ratio. Give the difference."""
    return big_fit.rsquared_adj / (big_fit.rsquared_adj - adjusted_gain)


@adjusted_gain.mistake
def small_model_on_all_days(train, test, big_fit):
    """Your small model was fitted to all the days. Fit every model to `train`."""
    return big_fit.rsquared_adj - ols(SMALL, pd.concat([train, test])).rsquared_adj


@adjusted_gain.mistake
def small_model_on_test_days(test, big_fit):
    """Your small model was fitted to the test days. Fit every model to `train`."""
    return big_fit.rsquared_adj - ols(SMALL, test).rsquared_adj


@adjusted_gain.mistake
def small_model_with_product(train, big_fit):
    """Your small model has an interaction. Join its two feeds with `+`."""
    return big_fit.rsquared_adj - ols(JOINT, train).rsquared_adj


@adjusted_gain.mistake
def small_model_lacks_discount(train, big_fit):
    """Your small model has `searches` alone. It needs `discount` too."""
    return big_fit.rsquared_adj - ols("bookings ~ searches", train).rsquared_adj


# criteria_gaps ------------------------------------------------------------------------------------


@criteria_gaps.mistake(credit=0.5)
def gaps_backwards(train, big_fit):
    """You subtracted the big model's scores from the small model's, or dropped the signs."""
    small_fit = ols(SMALL, train)
    return [small_fit.aic - big_fit.aic, small_fit.bic - big_fit.bic]


@criteria_gaps.mistake
def gave_the_criteria(big_fit):
    """Those are the big model's own AIC and BIC. Only the gaps mean anything."""
    return [big_fit.aic, big_fit.bic]


@criteria_gaps.mistake
def compared_different_rows(train, test, big_fit):
    """Your small model was fitted to all the days. Criteria compare only on the same rows."""
    small_fit = ols(SMALL, pd.concat([train, test]))
    return [big_fit.aic - small_fit.aic, big_fit.bic - small_fit.bic]


@criteria_gaps.mistake
def bic_minus_aic(train, big_fit, criteria_gaps):
    """The AIC gap is right. For the second, you subtracted an AIC from a BIC."""
    return [criteria_gaps[0], big_fit.bic - ols(SMALL, train).aic]


@criteria_gaps.mistake
def aic_gap_twice(criteria_gaps):
    """The AIC gap is right, and you gave it twice. The second uses `.bic`."""
    return [criteria_gaps[0]] * 2


@criteria_gaps.mistake
def gave_small_criteria(big_fit, criteria_gaps):
    """Those are the small model's own AIC and BIC. Only the gaps mean anything."""
    return [big_fit.aic - criteria_gaps[0], big_fit.bic - criteria_gaps[1]]


@criteria_gaps.mistake
def counted_only_the_fees(train):
    """Those are only the extra fees. The big model's lower MSE counts too."""
    return [5 * 2.0, 5 * np.log(len(train))]


@criteria_gaps.mistake
def gaps_within_each_model(train, big_fit):
    """You compared each model's AIC with its own BIC. Compare the models, one criterion at a
    time."""
    return [fit.aic - fit.bic for fit in (big_fit, ols(SMALL, train))]


@criteria_gaps.mistake
def criteria_on_test_days(test, big_fit):
    """Your small model was fitted to the test days. Criteria compare only on the same rows."""
    small_fit = ols(SMALL, test)
    return [big_fit.aic - small_fit.aic, big_fit.bic - small_fit.bic]


@criteria_gaps.mistake
def criteria_with_product(train, big_fit):
    """Your small model has an interaction. Join its two feeds with `+`."""
    small_fit = ols(JOINT, train)
    return [big_fit.aic - small_fit.aic, big_fit.bic - small_fit.bic]


@criteria_gaps.mistake
def divided_the_criteria(train, big_fit):
    """Those are ratios. Criteria are compared by their differences."""
    small_fit = ols(SMALL, train)
    return [big_fit.aic / small_fit.aic, big_fit.bic / small_fit.bic]


# extra_feeds_f ------------------------------------------------------------------------------------


@extra_feeds_f.mistake
def tested_against_baseline(big_fit):
    """That F compares the big model with the baseline. Compare it with the small model."""
    return big_fit.fvalue


@extra_feeds_f.mistake(credit=0.5)
def gave_p_value(train, big_fit):
    """That is the p-value. F comes first in the result."""
    return big_fit.compare_f_test(ols(SMALL, train))[1]


@extra_feeds_f.mistake
def called_on_small_model(train, big_fit):
    """The two models have changed places. Call `compare_f_test` on the big one."""
    return ols(SMALL, train).compare_f_test(big_fit)[0]


@extra_feeds_f.mistake
def never_divided_by_q(train, big_fit):
    """You did not divide the fall in SSE by the number of extra slopes."""
    return 5 * big_fit.compare_f_test(ols(SMALL, train))[0]


@extra_feeds_f.mistake
def kept_the_lessons_q(extra_feeds_f):
    """You took q to be 3, as in the lesson. Count the extra slopes here."""
    return extra_feeds_f * 5 / 3


@extra_feeds_f.mistake
def counted_every_slope(extra_feeds_f):
    """You divided by all seven slopes. q counts only the extra ones."""
    return extra_feeds_f * 5 / 7


@extra_feeds_f.mistake
def counted_one_slope_fewer(extra_feeds_f):
    """You took q to be 4. These are numeric feeds, so none is a reference level."""
    return extra_feeds_f * 5 / 4


@extra_feeds_f.mistake
def gave_q():
    """That is q, the number of extra slopes. F comes first in the result."""
    return 5.0


@extra_feeds_f.mistake
def extra_feeds_alone(train, feeds):
    """That tests the five feeds in a model of their own. Ask what they *add* to the small model."""
    return ols("bookings ~ " + " + ".join(feeds[2:]), train).fvalue


@extra_feeds_f.mistake
def gave_small_overall_f(train):
    """That F compares the small model with the baseline. Compare it with the big model."""
    return ols(SMALL, train).fvalue


@extra_feeds_f.mistake
def subtracted_overall_fs(train, big_fit):
    """You subtracted the two overall F statistics. The nested test compares the SSEs."""
    return big_fit.fvalue - ols(SMALL, train).fvalue


@extra_feeds_f.mistake
def divided_sse_by_n(big_fit, extra_feeds_f):
    """You divided the big model's SSE by n. Use its residual degrees of freedom."""
    return extra_feeds_f * big_fit.nobs / big_fit.df_resid


@extra_feeds_f.mistake
def small_degrees_of_freedom(big_fit, extra_feeds_f):
    """You used the small model's degrees of freedom. The denominator is all about the big one."""
    return extra_feeds_f * (big_fit.df_resid + 5) / big_fit.df_resid


@extra_feeds_f.mistake
def forgot_degrees_of_freedom(big_fit, extra_feeds_f):
    """You divided by the big model's whole SSE. Divide that by its degrees of freedom first."""
    return extra_feeds_f / big_fit.df_resid


@extra_feeds_f.mistake(credit=0.5)
def gave_whole_result(train, big_fit):
    """That is the whole result: F, the p-value and q. Pick out F."""
    return list(big_fit.compare_f_test(ols(SMALL, train)))


# searches_vif -------------------------------------------------------------------------------------


@searches_vif.mistake
def used_r2_of_bookings(big_fit):
    """You used the R² for bookings. A VIF forecasts one predictor from the other predictors."""
    return 1 / (1 - big_fit.rsquared)


@searches_vif.mistake
def used_only_the_twin(train):
    """You used `page_views` alone. Forecast `searches` from all six other feeds."""
    return 1 / (1 - train["searches"].corr(train["page_views"]) ** 2)


@searches_vif.mistake(credit=0.5)
def stopped_at_r2(train):
    """That is the right R². It still has to go into the formula."""
    return ols(OVERLAP, train).rsquared


@searches_vif.mistake
def vif_without_intercept(train):
    """Your model for `searches` has no intercept. Use a formula, or `sm.add_constant`."""
    return 1 / (1 - ols(OVERLAP + " - 1", train).rsquared)


@searches_vif.mistake
def included_the_outcome(train):
    """You counted `bookings` among the predictors."""
    return 1 / (1 - ols(OVERLAP + " + bookings", train).rsquared)


@searches_vif.mistake
def vif_of_the_constant(train, feeds):
    """That is the VIF of the column of ones, at position 0. `searches` comes after it."""
    return variance_inflation_factor(sm.add_constant(train[feeds]).to_numpy(), 0)


@searches_vif.mistake
def vif_of_discount(train, feeds):
    """That is the VIF of `discount`. Check the column's position, counting from 0."""
    return variance_inflation_factor(sm.add_constant(train[feeds]).to_numpy(), 2)


@searches_vif.mistake
def vif_of_page_views(train, feeds):
    """That is the VIF of `page_views`. Forecast `searches`."""
    return variance_inflation_factor(sm.add_constant(train[feeds]).to_numpy(), 3)


@searches_vif.mistake
def vif_in_small_model(train):
    """You used `discount` alone. Forecast `searches` from all six other feeds."""
    return 1 / (1 - train["searches"].corr(train["discount"]) ** 2)


@searches_vif.mistake(credit=0.5)
def vif_on_all_days(train, test):
    """You used all the days. The question asks about `train`."""
    return 1 / (1 - ols(OVERLAP, pd.concat([train, test])).rsquared)


@searches_vif.mistake(credit=0.5)
def used_adjusted_r2(train):
    """You used adjusted R². The formula takes plain `.rsquared`."""
    return 1 / (1 - ols(OVERLAP, train).rsquared_adj)


@searches_vif.mistake
def squared_r2_again(searches_vif):
    """You squared `.rsquared`, which is squared already."""
    return 1 / (1 - (1 - 1 / searches_vif) ** 2)


@searches_vif.mistake
def used_r_for_r2(train):
    """You used the correlation with `page_views`. Use the R² from all six other feeds."""
    return 1 / (1 - train["searches"].corr(train["page_views"]))


# survivors ----------------------------------------------------------------------------------------


@survivors.mistake
def gave_the_dropped(train, feeds, backward):
    """Those are the feeds that were dropped."""
    return set(feeds) - set(backward(train, "bookings", feeds))


@survivors.mistake
def selected_on_test_days(test, feeds, backward):
    """You selected on the test days, which must have no say in the choice."""
    return set(backward(test, "bookings", feeds))


@survivors.mistake
def gave_every_feed(feeds):
    """Those are all the candidates. Some of them are not significant."""
    return set(feeds)


@survivors.mistake
def offered_only_extra_feeds(train, feeds, backward):
    """You offered only the five extra feeds. Start from all seven."""
    return set(backward(train, "bookings", feeds[2:]))


@survivors.mistake
def gave_the_small_model():
    """That is the small model. Run the selection from all seven feeds."""
    return {"searches", "discount"}


# joint_fit ----------------------------------------------------------------------------------------


@joint_fit.mistake
def product_alone(train):
    """You have only the product. Keep both plain terms beside it."""
    return ols("bookings ~ searches:discount", train)


@joint_fit.mistake
def no_product(train):
    """That is the small model as it stood. `+` adds no interaction."""
    return ols(SMALL, train)


@joint_fit.mistake
def interaction_on_all_days(train, test):
    """You fitted to all the days, which leaves none for a fair test."""
    return ols(JOINT, pd.concat([train, test]))


@joint_fit.mistake
def added_product_to_big(train, big_fit):
    """You added the interaction to the big model. Add it to the small one."""
    return ols(big_fit.model.formula + " + searches:discount", train)


@joint_fit.mistake
def interaction_on_test_days(test):
    """You fitted to the test days. They are only for scoring."""
    return ols(JOINT, test)


@joint_fit.mistake
def used_page_views(train):
    """You used `page_views`. The interaction is between `searches` and `discount`."""
    return ols("bookings ~ page_views * discount", train)


@joint_fit.mistake
def dropped_plain_discount(train):
    """You left out `discount` itself. Keep both plain terms beside their product."""
    return ols("bookings ~ searches + searches:discount", train)


# discount_gain ------------------------------------------------------------------------------------


@discount_gain.mistake
def ignored_the_interaction(joint_fit):
    """You used the discount's own coefficient, which is its slope on a day with no searches."""
    return 5 * joint_fit.params["discount"]


@discount_gain.mistake(credit=0.5)
def gain_for_one_point(joint_fit):
    """That is the slope: the gain for one point of discount."""
    return joint_fit.params @ [0, 0, 1, 70]


@discount_gain.mistake
def used_only_the_product(joint_fit):
    """That is the product's part. The discount has a coefficient of its own too."""
    return 5 * 70 * joint_fit.params["searches:discount"]


@discount_gain.mistake
def gain_from_no_discount(joint_fit):
    """That is the gain over no discount at all. The day starts with a discount of 10."""
    return 15 * joint_fit.params @ [0, 0, 1, 70]


@discount_gain.mistake
def started_from_searches(joint_fit):
    """You started from the coefficient of `searches`. Gather the terms that contain `discount`."""
    return 5 * joint_fit.params @ [0, 1, 0, 70]


@discount_gain.mistake
def forgot_the_searches(joint_fit):
    """You left out the day's searches. The product's coefficient is multiplied by them."""
    return 5 * joint_fit.params @ [0, 0, 1, 1]


@discount_gain.mistake
def scaled_only_the_plain_term(joint_fit):
    """The product's part is for one point of discount. Multiply the whole slope by the rise."""
    return joint_fit.params @ [0, 0, 5, 70]


@discount_gain.mistake
def scaled_only_the_product(joint_fit):
    """The discount's own part is for one point. Multiply the whole slope by the rise."""
    return joint_fit.params @ [0, 0, 1, 350]


@discount_gain.mistake
def gave_forecast_after(joint_fit):
    """That is the forecast at a discount of 15. Subtract the one at 10."""
    return joint_fit.params @ [1, 70, 15, 70 * 15]


@discount_gain.mistake
def gave_forecast_before(joint_fit):
    """That is the forecast at a discount of 10. Subtract it from the one at 15."""
    return joint_fit.params @ [1, 70, 10, 70 * 10]


@discount_gain.mistake
def forecast_at_the_gap(joint_fit):
    """That is the forecast at a discount of 5. The other terms drop out of a gap."""
    return joint_fit.params @ [1, 70, 5, 70 * 5]


@discount_gain.mistake
def searches_in_ones(joint_fit):
    """You entered 70,000 searches. The column is already in thousands."""
    return 5 * joint_fit.params @ [0, 0, 1, 70_000]


@discount_gain.mistake
def gain_in_small_model(train):
    """That comes from the small model, where the slope is the same every day. Use `joint_fit`."""
    return 5 * ols(SMALL, train).params["discount"]


@discount_gain.mistake
def gain_in_big_model(big_fit):
    """That comes from `big_fit`, where the slope is the same every day. Use `joint_fit`."""
    return 5 * big_fit.params["discount"]


# rmse_pair ----------------------------------------------------------------------------------------


@rmse_pair.mistake
def scored_training_days(train, big_fit, joint_fit):
    """Those are the RMSEs on the training days, which both models have seen."""
    return [rmse_of(big_fit, train), rmse_of(joint_fit, train)]


@rmse_pair.mistake(credit=0.5)
def gave_mses(test, big_fit, joint_fit):
    """Those are the MSEs. An RMSE is the square root."""
    return [rmse_of(big_fit, test) ** 2, rmse_of(joint_fit, test) ** 2]


@rmse_pair.mistake
def refitted_on_test_days(test, big_fit):
    """You fitted the models to the test days, so they saw the answers."""
    return [rmse_of(ols(formula, test), test) for formula in (big_fit.model.formula, JOINT)]


@rmse_pair.mistake
def scored_small_for_big(train, test, rmse_pair):
    """Your first RMSE is the small model's. Score `big_fit`."""
    return [rmse_of(ols(SMALL, train), test), rmse_pair[1]]


@rmse_pair.mistake
def scored_small_for_joint(train, test, rmse_pair):
    """Your second RMSE is the small model's, with no interaction. Score `joint_fit`."""
    return [rmse_pair[0], rmse_of(ols(SMALL, train), test)]


@rmse_pair.mistake
def scored_big_twice(rmse_pair):
    """You scored `big_fit` twice. The second RMSE is for `joint_fit`."""
    return [rmse_pair[0]] * 2


@rmse_pair.mistake
def gave_absolute_errors(test, big_fit, joint_fit):
    """Those are mean absolute errors. For RMSE, square, average and take the root."""
    return [misses_of(fit, test).abs().mean() for fit in (big_fit, joint_fit)]


@rmse_pair.mistake
def gave_sds_of_misses(test, big_fit, joint_fit):
    """Those are the SDs of the misses, which ignore any bias. RMSE is a plain mean of the
    squares."""
    return [misses_of(fit, test).std() for fit in (big_fit, joint_fit)]


@rmse_pair.mistake
def averaged_before_squaring(test, big_fit, joint_fit):
    """You averaged the misses before squaring, so they cancelled."""
    return [abs(misses_of(fit, test).mean()) for fit in (big_fit, joint_fit)]


@rmse_pair.mistake
def summed_the_squares(test, rmse_pair):
    """You summed the squares. Take their mean before the root."""
    return np.sqrt(len(test)) * np.array(rmse_pair)


@rmse_pair.mistake
def scored_all_days(train, test, big_fit, joint_fit):
    """You scored all the days, and most of them trained the models. Score `test` alone."""
    return [rmse_of(fit, pd.concat([train, test])) for fit in (big_fit, joint_fit)]


@rmse_pair.mistake
def gave_residual_errors(big_fit, joint_fit):
    """Those are residual standard errors, from the training days. Forecast the test days."""
    return [np.sqrt(fit.mse_resid) for fit in (big_fit, joint_fit)]
