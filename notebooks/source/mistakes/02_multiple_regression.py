"""The wrong routes to the exercises of 02_multiple_regression.py."""


def ols(formula, rows):
    return smf.ols(formula, data=rows).fit()


def split(rows, test_size=0.25, seed=1):
    return train_test_split(rows, test_size=test_size, random_state=seed)


def misses_of(fit, rows):
    return rows[fit.model.endog_names] - fit.predict(rows)


def rmse_of(fit, rows):
    return np.sqrt(np.mean(misses_of(fit, rows) ** 2))


def percent_errors_of(fit, rows):
    return 100 * misses_of(fit, rows) / rows[fit.model.endog_names]


def mape_of(fit, rows):
    return percent_errors_of(fit, rows).abs().mean()


# print_promise ------------------------------------------------------------------------------------


@print_promise.mistake
def gave_newspaper_slope(newspaper_fit):
    """That is the gap for one thousand dollars. The contract is larger."""
    return newspaper_fit.params["newspaper"]


@print_promise.mistake
def gave_whole_forecast(newspaper_fit):
    """That is the whole forecast. Take away what the line forecasts with no newspaper at all."""
    return newspaper_fit.params @ [1, 50]


@print_promise.mistake
def budget_in_dollars(newspaper_fit):
    """You are out by a thousand. The budget and the answer are both counted in thousands."""
    return 50_000 * newspaper_fit.params["newspaper"]


@print_promise.mistake
def multiplied_the_intercept(newspaper_fit):
    """You multiplied the intercept by the budget. Sales per thousand dollars is the slope."""
    return 50 * newspaper_fit.params["Intercept"]


@print_promise.mistake
def gave_forecast_without_print(newspaper_fit):
    """That is the forecast with no newspaper. How much does the contract add to it?"""
    return newspaper_fit.params["Intercept"]


@print_promise.mistake
def compared_with_mean_sales(ads, newspaper_fit):
    """You compared with average sales. Compare with the forecast for no newspaper."""
    return newspaper_fit.params @ [1, 50] - ads["sales"].mean()


@print_promise.mistake
def divided_the_forecasts(newspaper_fit):
    """That is one forecast divided by the other. Give their difference."""
    return newspaper_fit.params @ [1, 50] / newspaper_fit.params["Intercept"]


@print_promise.mistake
def gave_percent_rise(newspaper_fit):
    """That is the rise in percent. Give it in thousands of units."""
    return 100 * 50 * newspaper_fit.params["newspaper"] / newspaper_fit.params["Intercept"]


@print_promise.mistake
def forecast_in_dollars(newspaper_fit):
    """That is a whole forecast, for a budget in dollars. Count in thousands, and give the gap."""
    return newspaper_fit.params @ [1, 50_000]


@print_promise.mistake
def scaled_both_coefficients(newspaper_fit):
    """You multiplied the intercept by the budget too. It drops out of a gap."""
    return 50 * newspaper_fit.params.sum()


@print_promise.mistake
def used_the_correlation(ads):
    """You used the correlation, which has no units. Use the slope."""
    return 50 * ads["newspaper"].corr(ads["sales"])


@print_promise.mistake
def used_youtube_line(ads):
    """That comes from YouTube's line. Use `newspaper_fit`."""
    return 50 * ols("sales ~ youtube", ads).params["youtube"]


@print_promise.mistake
def adjusted_too_soon(ads):
    """That slope comes from a model with all three channels. For now, use `newspaper_fit`."""
    return 50 * ols("sales ~ youtube + facebook + newspaper", ads).params["newspaper"]


# plan_by_hand -------------------------------------------------------------------------------------


@plan_by_hand.mistake
def forgot_intercept(plane_fit):
    """You added up what the two budgets contribute. A forecast starts from the intercept."""
    return plane_fit.params @ [0, 200, 35]


@plan_by_hand.mistake
def swapped_budgets(plane_fit):
    """The budgets have changed places. Each slope multiplies its own channel's budget."""
    return plane_fit.params @ [1, 35, 200]


@plan_by_hand.mistake
def left_out_facebook(plane_fit):
    """That is the forecast with nothing spent on Facebook. The plane has two slopes."""
    return plane_fit.params @ [1, 200, 0]


@plan_by_hand.mistake
def left_out_youtube(plane_fit):
    """That is the forecast with nothing spent on YouTube. The plane has two slopes."""
    return plane_fit.params @ [1, 0, 35]


@plan_by_hand.mistake
def budgets_in_dollars(plane_fit):
    """You entered dollars. The model learnt from budgets in thousands of dollars."""
    return plane_fit.params @ [1, 200_000, 35_000]


@plan_by_hand.mistake
def added_print_promise(print_promise, plan_by_hand):
    """You added the newspaper's promise. That comes from another model, and the plane has no place
    for it."""
    return plan_by_hand + print_promise


@plan_by_hand.mistake
def coefficients_out_of_step(plane_fit):
    """You multiplied the intercept by a budget. Pick each coefficient by its name."""
    return plane_fit.params @ [200, 35, 0]


@plan_by_hand.mistake
def added_the_coefficients(plane_fit):
    """You added the coefficients as they stand. Multiply each slope by its budget first."""
    return plane_fit.params.sum()


@plan_by_hand.mistake
def intercept_twice(plane_fit):
    """You counted the intercept once for each channel. A forecast contains it once."""
    return plane_fit.params @ [2, 200, 35]


@plan_by_hand.mistake
def used_print_budget(plane_fit):
    """You put the newspaper's budget in Facebook's place."""
    return plane_fit.params @ [1, 200, 50]


@plan_by_hand.mistake
def one_slope_for_both(plane_fit):
    """You used YouTube's slope for both budgets. Each channel has its own."""
    return plane_fit.params @ [1, 235, 0]


@plan_by_hand.mistake
def used_separate_lines(ads, plane_fit):
    """Your slopes come from the separate lines. Take all three coefficients from `plane_fit`."""
    slopes = [ols(f"sales ~ {c}", ads).params[c] for c in ["youtube", "facebook"]]
    return plane_fit.params["Intercept"] + np.dot(slopes, [200, 35])


@plan_by_hand.mistake
def took_print_intercept(newspaper_fit, plane_fit):
    """Your intercept comes from `newspaper_fit`. Take all three coefficients from `plane_fit`."""
    return newspaper_fit.params["Intercept"] + plane_fit.params @ [0, 200, 35]


# two_plans ----------------------------------------------------------------------------------------


@two_plans.mistake
def a_plan_in_each_column(plane_fit):
    """You typed one plan into each *column*. A column holds one channel's budgets for both plans."""
    return plane_fit.predict({"youtube": [220, 15], "facebook": [180, 55]})


@two_plans.mistake
def swapped_channels(plane_fit):
    """The YouTube budgets went into the Facebook column, and the other way round."""
    return plane_fit.predict({"youtube": [15, 55], "facebook": [220, 180]})


@two_plans.mistake
def forecast_the_old_markets(plane_fit):
    """Those are forecasts for the markets in `ads`. Hand `predict` a table of the new plans."""
    return plane_fit.fittedvalues


@two_plans.mistake
def only_plan_a(plane_fit):
    """That is plan A alone. Add a second row for plan B."""
    return plane_fit.params @ [1, 220, 15]


@two_plans.mistake
def plans_without_intercept(plane_fit):
    """Both forecasts lack the intercept. `predict` would have added it."""
    return [plane_fit.params @ [0, 220, 15], plane_fit.params @ [0, 180, 55]]


@two_plans.mistake
def crossed_the_plans(plane_fit):
    """Each plan has the other's Facebook budget. Keep A first in both columns."""
    return plane_fit.predict({"youtube": [220, 180], "facebook": [55, 15]})


@two_plans.mistake
def plans_in_dollars(plane_fit):
    """You entered dollars. The model learnt from budgets in thousands of dollars."""
    return plane_fit.predict({"youtube": [220_000, 180_000], "facebook": [15_000, 55_000]})


@two_plans.mistake
def plan_b_swapped(plane_fit):
    """Plan A is right. Plan B's two budgets have changed places."""
    return plane_fit.predict({"youtube": [220, 55], "facebook": [15, 180]})


@two_plans.mistake
def only_plan_b(plane_fit):
    """That is plan B alone. Give both forecasts, A first."""
    return plane_fit.params @ [1, 180, 55]


@two_plans.mistake
def gap_between_plans(plane_fit):
    """That is the gap between the plans. Give the two forecasts themselves."""
    return plane_fit.params @ [0, -40, 40]


@two_plans.mistake
def forecast_the_example(plane_fit):
    """Those are the forecasts for the example above. Put in the budgets of A and B."""
    return plane_fit.predict({"youtube": [100, 100], "facebook": [10, 20]})


@two_plans.mistake
def plans_without_facebook(plane_fit):
    """Those forecasts spend nothing on Facebook. Each plan has two budgets."""
    return plane_fit.predict({"youtube": [220, 180], "facebook": [0, 0]})


@two_plans.mistake
def same_facebook_twice(plane_fit):
    """Plan A is right. Plan B has a Facebook budget of its own."""
    return plane_fit.predict({"youtube": [220, 180], "facebook": [15, 15]})


# three_channels -----------------------------------------------------------------------------------


@three_channels.mistake
def left_out_newspaper(ads):
    """That is the plane again. Add the third channel."""
    return ols("sales ~ youtube + facebook", ads)


@three_channels.mistake
def newspaper_alone(ads):
    """That model has the newspaper alone. To adjust its slope, the others must be in it too."""
    return ols("sales ~ newspaper", ads)


@three_channels.mistake
def no_intercept(ads):
    """Your model has no intercept. A formula adds one; `sm.OLS` does not."""
    return ols("sales ~ youtube + facebook + newspaper - 1", ads)


@three_channels.mistake
def joined_with_stars(ads):
    """In a formula, `*` also adds products of the predictors. Join them with `+`."""
    return ols("sales ~ youtube * facebook * newspaper", ads)


@three_channels.mistake
def summed_the_budgets(ads):
    """You added the budgets into one column, which forces them to share a slope."""
    return ols("sales ~ I(youtube + facebook + newspaper)", ads)


@three_channels.mistake
def forecast_the_newspaper(ads):
    """Your model forecasts the newspaper budget. The outcome, `sales`, goes on the left of `~`."""
    return ols("newspaper ~ youtube + facebook + sales", ads)


@three_channels.mistake
def forecast_youtube(ads):
    """Your model forecasts the YouTube budget. The outcome, `sales`, goes on the left of `~`."""
    return ols("youtube ~ facebook + newspaper + sales", ads)


@three_channels.mistake
def joined_with_colons(ads):
    """In a formula, `:` multiplies the predictors into one column. Join them with `+`."""
    return ols("sales ~ youtube:facebook:newspaper", ads)


# runner_up ----------------------------------------------------------------------------------------


@runner_up.mistake
def ranked_by_sign(stores, shares):
    """That is the next *highest* correlation with revenue, and it is the nearest to zero. A
    negative correlation can be strong."""
    return stores[shares[1:]].corrwith(stores["total_revenue"]).idxmax()


@runner_up.mistake
def gave_the_strongest():
    """That one comes first. Which comes second?"""
    return "fuel_share"


@runner_up.mistake
def gave_the_third():
    """One of the other shares has a correlation with revenue that lies further from zero."""
    return "lottery_share"


@runner_up.mistake
def gave_the_outcome():
    """That is the outcome, whose correlation with itself is always 1. Pick a share."""
    return "total_revenue"


@runner_up.mistake
def shortened_juice():
    """Give the whole column name. And judge strength by distance from zero, whatever the sign."""
    return "juice"


@runner_up.mistake
def shortened_lottery():
    """Give the whole column name. And another share's correlation lies further from zero."""
    return "lottery"


@runner_up.mistake
def shortened_the_name():
    """Give the whole column name, as the plot spells it."""
    return "cold_drink"


@runner_up.mistake
def used_everyday_name():
    """Give the column's name, as the plot spells it."""
    return "cold drinks"


# juice_gap ----------------------------------------------------------------------------------------


@juice_gap.mistake
def used_simple_slope(juice_fit):
    """That is the simple slope, which lets fuel fall as juice rises. These stores match on fuel."""
    return juice_fit.params["juice_share"] * 0.01


@juice_gap.mistake
def gave_whole_slope(pair_fit):
    """That is the gap between no juice and nothing but juice. Scale it to these two stores."""
    return pair_fit.params["juice_share"]


@juice_gap.mistake
def gave_whole_simple_slope(juice_fit):
    """That is the simple slope, for a whole unit. Hold fuel fixed, and scale to the stores' gap."""
    return juice_fit.params["juice_share"]


@juice_gap.mistake
def used_fuel_slope(pair_fit):
    """You used fuel's slope. The stores differ in juice."""
    return pair_fit.params["fuel_share"] * 0.01


@juice_gap.mistake
def used_share_of_a(pair_fit):
    """You multiplied by store A's share. Use the *difference* between the two shares."""
    return pair_fit.params["juice_share"] * 0.02


@juice_gap.mistake
def kept_intercept(pair_fit):
    """You included the intercept. Both forecasts contain it, so it drops out of their gap."""
    return pair_fit.params @ [1, 0.01, 0]


@juice_gap.mistake
def simple_slope_backwards(juice_fit):
    """That is the simple slope, with B first. Hold fuel fixed, and start from A."""
    return -0.01 * juice_fit.params["juice_share"]


@juice_gap.mistake
def simple_slope_times_a(juice_fit):
    """You used the simple slope, and A's whole share. Hold fuel fixed, and use the gap in
    shares."""
    return 0.02 * juice_fit.params["juice_share"]


@juice_gap.mistake
def added_the_shares(pair_fit):
    """You added the two stores' shares. Use their difference."""
    return 0.03 * pair_fit.params["juice_share"]


@juice_gap.mistake
def gap_of_a_tenth(pair_fit):
    """That is ten times too large. Check the gap between the two shares."""
    return 0.1 * pair_fit.params["juice_share"]


@juice_gap.mistake
def moved_fuel_too(pair_fit):
    """You raised fuel as well as juice. The stores have the same fuel share."""
    return pair_fit.params @ [0, 0.01, 0.01]


@juice_gap.mistake
def forecast_a_without_fuel(pair_fit):
    """That is A's forecast with no fuel at all. Subtract B's, at the same fuel share."""
    return pair_fit.params @ [1, 0.02, 0]


@juice_gap.mistake
def forecast_a_alone(juice_fit):
    """That is A's forecast by `juice_fit`. Choose the model that holds fuel fixed, and subtract
    B's."""
    return juice_fit.params @ [1, 0.02]


@juice_gap.mistake
def change_in_slope(juice_fit, pair_fit):
    """You compared the two models. Choose one model, and compare the two stores."""
    return 0.01 * (pair_fit.params["juice_share"] - juice_fit.params["juice_share"])


@juice_gap.mistake
def used_all_four_shares(stores, shares):
    """That comes from a model with all four shares. Choose one of the two named."""
    return 0.01 * ols("total_revenue ~ " + " + ".join(shares), stores).params["juice_share"]


# lottery_t ----------------------------------------------------------------------------------------


@lottery_t.mistake
def standard_error_on_top(shares_fit):
    """The ratio is upside down. The standard error is the yardstick, so it goes underneath."""
    return 1 / shares_fit.tvalues["lottery_share"]


@lottery_t.mistake
def gave_p_value(shares_fit):
    """That is the p-value, which is worked out from t. Give t itself."""
    return shares_fit.pvalues["lottery_share"]


@lottery_t.mistake
def dropped_the_sign(shares_fit):
    """You dropped the sign. It says on which side of zero the coefficient lies."""
    return -shares_fit.tvalues["lottery_share"]


@lottery_t.mistake
def tested_lottery_alone(stores):
    """That is t for the simple slope. This test holds the other three shares fixed."""
    return ols("total_revenue ~ lottery_share", stores).tvalues["lottery_share"]


@lottery_t.mistake
def read_cold_drink_row(shares_fit):
    """That is t for cold drinks. Use the lottery's row."""
    return shares_fit.tvalues["cold_drink_share"]


@lottery_t.mistake
def divided_by_predictor_sd(stores, shares_fit):
    """You divided by the SD of the column. Use the *coefficient's* standard error, from the
    table."""
    return shares_fit.params["lottery_share"] / stores["lottery_share"].std()


@lottery_t.mistake
def divided_by_root_n(stores, lottery_t):
    """A standard error already allows for the number of rows. Do not divide it by the root of n."""
    return lottery_t * np.sqrt(len(stores))


@lottery_t.mistake
def gave_lottery_coefficient(shares_fit):
    """That is the coefficient. How many standard errors is that?"""
    return shares_fit.params["lottery_share"]


@lottery_t.mistake
def gave_lottery_error(shares_fit):
    """That is the standard error. How many of them fit into the coefficient?"""
    return shares_fit.bse["lottery_share"]


@lottery_t.mistake
def multiplied_by_error(shares_fit):
    """You multiplied. To count standard errors, divide."""
    return shares_fit.params["lottery_share"] * shares_fit.bse["lottery_share"]


@lottery_t.mistake
def divided_by_two_errors(lottery_t):
    """You divided by two standard errors. Two is the bar that t is held to afterwards."""
    return lottery_t / 2


@lottery_t.mistake
def rooted_the_error(shares_fit, lottery_t):
    """You took the root of the standard error. Use it as it stands."""
    return lottery_t * np.sqrt(shares_fit.bse["lottery_share"])


@lottery_t.mistake
def squared_the_error(shares_fit, lottery_t):
    """You squared the standard error. Use it as it stands."""
    return lottery_t / shares_fit.bse["lottery_share"]


@lottery_t.mistake
def read_juice_row(shares_fit):
    """That is t for juice. Use the lottery's row."""
    return shares_fit.tvalues["juice_share"]


@lottery_t.mistake
def read_intercept_row(shares_fit):
    """That is t for the intercept. Use the lottery's row."""
    return shares_fit.tvalues["Intercept"]


@lottery_t.mistake
def gave_every_t(shares_fit):
    """That is t for every row. Pick out the lottery's."""
    return shares_fit.tvalues


# gentoo_mass --------------------------------------------------------------------------------------


@gentoo_mass.mistake
def left_out_the_dummy(bill_species_fit):
    """That is the forecast for an Adelie, the reference level. Add this bird's gap from it."""
    return bill_species_fit.params @ [1, 0, 0, 15]


@gentoo_mass.mistake
def dummy_replaced_intercept(bill_species_fit):
    """You left out the intercept. A dummy's coefficient is added to it, and does not replace it."""
    return bill_species_fit.params @ [0, 0, 1, 15]


@gentoo_mass.mistake
def added_both_dummies(bill_species_fit):
    """That is a few grams too heavy. Did you add the Chinstrap dummy too, or round the slope?
    A bird has one species, so the other dummy is 0."""
    return bill_species_fit.params @ [1, 1, 1, 15]


@gentoo_mass.mistake
def used_chinstrap_dummy(bill_species_fit):
    """That is the forecast for a Chinstrap. Pick the dummy by its name."""
    return bill_species_fit.params @ [1, 1, 0, 15]


@gentoo_mass.mistake
def left_out_the_bill(bill_species_fit):
    """That is the height of the Gentoo line at a depth of zero. Add the bill's part."""
    return bill_species_fit.params @ [1, 0, 1, 0]


@gentoo_mass.mistake
def ignored_species(bill_fit):
    """That comes from `bill_fit`, which knows nothing of species."""
    return bill_fit.params @ [1, 15]


@gentoo_mass.mistake
def dummy_from_groups_fit(penguins, bill_species_fit):
    """Your Gentoo gap comes from `groups_fit`. Take every coefficient from `bill_species_fit`."""
    means = penguins.groupby("species")["body_mass_g"].mean()
    return bill_species_fit.params @ [1, 0, 0, 15] + means["Gentoo"] - means["Adelie"]


@gentoo_mass.mistake
def picked_by_position(bill_species_fit):
    """You multiplied the Chinstrap dummy by the depth. `params` lists dummies first, so pick by
    name."""
    return bill_species_fit.params @ [1, 15, 0, 1]


@gentoo_mass.mistake
def slope_by_position(bill_species_fit):
    """You multiplied the Chinstrap dummy by the depth. `params` lists dummies first, so pick by
    name."""
    return bill_species_fit.params @ [1, 15, 1, 0]


@gentoo_mass.mistake
def dummy_times_depth(bill_species_fit):
    """You multiplied the dummy by the depth too. It shifts the line, and is added once."""
    return bill_species_fit.params @ [1, 0, 15, 15]


@gentoo_mass.mistake
def gentoo_coded_as_two(bill_species_fit):
    """You counted the Gentoo dummy twice. A dummy is only ever 0 or 1."""
    return bill_species_fit.params @ [1, 0, 2, 15]


@gentoo_mass.mistake
def gentoo_coded_as_three(bill_species_fit):
    """You counted the Gentoo dummy three times. A dummy is only ever 0 or 1."""
    return bill_species_fit.params @ [1, 0, 3, 15]


@gentoo_mass.mistake
def slope_without_depth(bill_species_fit):
    """You added the bill's slope as it stands. Multiply it by the depth."""
    return bill_species_fit.params @ [1, 0, 1, 1]


@gentoo_mass.mistake
def mixed_the_columns(bill_fit, bill_species_fit):
    """You added the dummy to the line of `bill_fit`. Take every coefficient from one model."""
    return bill_fit.params @ [1, 15] + bill_species_fit.params["species[T.Gentoo]"]


@gentoo_mass.mistake
def took_slope_from_bill_fit(bill_fit, bill_species_fit):
    """Your slope comes from `bill_fit`. Take every coefficient from one model."""
    return bill_species_fit.params @ [1, 0, 1, 0] + 15 * bill_fit.params["bill_depth_mm"]


@gentoo_mass.mistake
def lost_intercept_sign(bill_species_fit):
    """You dropped the intercept's minus sign."""
    return bill_species_fit.params @ [-1, 0, 1, 15]


# plane_test_rmse ----------------------------------------------------------------------------------


@plane_test_rmse.mistake
def scored_training_rows(trained_fit, ads_train):
    """That is the RMSE on the training rows, which the model has seen. Forecast the test rows."""
    return rmse_of(trained_fit, ads_train)


@plane_test_rmse.mistake
def refitted_on_test_rows(ads_test):
    """You fitted a new model to the test set, so it saw the answers. Only `predict` may see it."""
    return rmse_of(ols("sales ~ youtube + facebook", ads_test), ads_test)


@plane_test_rmse.mistake
def used_fit_to_all_rows(plane_fit, ads_test):
    """You used `plane_fit`, which was fitted to every row, the test rows included."""
    return rmse_of(plane_fit, ads_test)


@plane_test_rmse.mistake
def gave_mse(trained_fit, ads_test):
    """That is the MSE. One more step brings it back to thousands of units."""
    return rmse_of(trained_fit, ads_test) ** 2


@plane_test_rmse.mistake
def gave_mean_absolute_error(trained_fit, ads_test):
    """That is the mean absolute error. For RMSE the root comes last, after the averaging."""
    return misses_of(trained_fit, ads_test).abs().mean()


@plane_test_rmse.mistake
def gave_sd_of_misses(trained_fit, ads_test):
    """That is the SD of the misses, which ignores any bias. RMSE is a plain mean of the squares."""
    return misses_of(trained_fit, ads_test).std()


@plane_test_rmse.mistake
def scored_every_market(ads, trained_fit):
    """You scored all of `ads`, and most of those rows trained the model. Score `ads_test` alone."""
    return rmse_of(trained_fit, ads)


@plane_test_rmse.mistake
def gave_old_rmse(ads, plane_fit):
    """That is the RMSE of `plane_fit` on its own rows. Score `trained_fit` on the test set."""
    return rmse_of(plane_fit, ads)


@plane_test_rmse.mistake
def averaged_before_squaring(ads_test, trained_fit):
    """You averaged the misses as they stand, so they cancelled. Square each one first."""
    return abs(misses_of(trained_fit, ads_test).mean())


@plane_test_rmse.mistake
def summed_the_squares(ads_test, plane_test_rmse):
    """You summed the squares. Take their mean before the root."""
    return plane_test_rmse * np.sqrt(len(ads_test))


@plane_test_rmse.mistake
def divided_after_the_root(ads_test, plane_test_rmse):
    """You divided by the number of rows after the root. Average first."""
    return plane_test_rmse / np.sqrt(len(ads_test))


@plane_test_rmse.mistake
def divided_by_all_rows(ads, ads_test, plane_test_rmse):
    """You divided by the number of rows in `ads`. Average over the test rows."""
    return plane_test_rmse * np.sqrt(len(ads_test) / len(ads))


@plane_test_rmse.mistake
def gave_numpy_sd(ads_test, trained_fit):
    """That is the SD of the misses, which ignores any bias. RMSE is a plain mean of the squares."""
    return misses_of(trained_fit, ads_test).std(ddof=0)


@plane_test_rmse.mistake
def gave_residual_error(trained_fit):
    """That is statsmodels' residual standard error, from the training rows. Forecast the test
    rows."""
    return np.sqrt(trained_fit.mse_resid)


@plane_test_rmse.mistake
def scored_the_baseline(ads_train, ads_test):
    """That is the baseline's test RMSE. Use the forecasts of `trained_fit`."""
    return np.sqrt(np.mean((ads_test["sales"] - ads_train["sales"].mean()) ** 2))


@plane_test_rmse.mistake
def rows_did_not_match():
    """You got `nan`: the sales and the forecasts belong to different rows. Use
    `predict(ads_test)`."""
    return np.nan


# mape ---------------------------------------------------------------------------------------------


@mape.mistake
def kept_the_signs(actual, forecast):
    """Misses above and below are cancelling. Drop each sign before you average."""
    return np.mean(100 * (actual - forecast) / actual)


@mape.mistake
def dropped_sign_after_averaging(actual, forecast):
    """You dropped the sign after averaging, when the misses had already cancelled."""
    return abs(np.mean(100 * (actual - forecast) / actual))


@mape.mistake
def divided_by_forecast(actual, forecast):
    """You divided by the forecast. A percent error is a share of what really happened."""
    return np.mean(np.abs(100 * (actual - forecast) / forecast))


@mape.mistake
def gave_a_fraction(actual, forecast):
    """That is a fraction. The answer should be in percent."""
    return np.mean(np.abs((actual - forecast) / actual))


@mape.mistake
def divided_the_totals(actual, forecast):
    """You divided the total miss by the total outcome. Divide row by row, and then average."""
    return 100 * np.abs(actual - forecast).sum() / actual.sum()


@mape.mistake
def never_divided(actual, forecast):
    """That is the mean absolute error, in the outcome's units. Make each miss a percentage."""
    return np.mean(np.abs(actual - forecast))


@mape.mistake
def summed_percent_errors(actual, forecast):
    """You added up the percent errors. Take their mean."""
    return np.sum(np.abs(100 * (actual - forecast) / actual))


@mape.mistake
def never_averaged(actual, forecast):
    """That is one percent error for each row. Return their mean."""
    return np.abs(100 * (actual - forecast) / actual)


@mape.mistake
def divided_before_subtracting(actual, forecast):
    """Python divides before it subtracts. Put brackets round `actual - forecast`."""
    return 100 * np.mean(np.abs(actual - forecast / actual))


@mape.mistake
def mean_miss_times_100(actual, forecast):
    """You multiplied the mean miss by 100. Divide each miss by its actual value too."""
    return 100 * np.mean(np.abs(actual - forecast))


@mape.mistake
def took_the_median(actual, forecast):
    """That is the median percent error. MAPE is the mean."""
    return np.median(np.abs(100 * (actual - forecast) / actual))


@mape.mistake
def root_mean_square_percent(actual, forecast):
    """You squared, averaged and took the root, as for RMSE. Here, just drop the signs."""
    return 100 * np.sqrt(np.mean(((actual - forecast) / actual) ** 2))


@mape.mistake
def squared_percent_errors(actual, forecast):
    """You squared the errors. Drop their signs with `np.abs`."""
    return 100 * np.mean(((actual - forecast) / actual) ** 2)


@mape.mistake
def signs_kept_backwards(actual, forecast):
    """Misses above and below are cancelling. Drop each sign before you average."""
    return np.mean(100 * (forecast - actual) / actual)


@mape.mistake
def averaged_the_ratios(actual, forecast):
    """That is the forecast as a percentage of the actual value. Use the *miss*."""
    return np.mean(100 * forecast / actual)


# species_fit --------------------------------------------------------------------------------------


TAPE = "body_mass_g ~ flipper_length_mm"


SPECIES = TAPE + " + species"


SEX = SPECIES + " + sex"


@species_fit.mistake
def fitted_to_all_birds(penguins):
    """You fitted to all the birds, which leaves none for a fair test."""
    return ols(SPECIES, penguins)


@species_fit.mistake
def fitted_to_test_birds(penguins):
    """You fitted to the test set. `train_test_split` returns the training set first."""
    return ols(SPECIES, split(penguins)[1])


@species_fit.mistake
def left_out_species(penguins):
    """That is the flipper alone. Add the species."""
    return ols(TAPE, split(penguins)[0])


@species_fit.mistake
def left_out_flipper(penguins):
    """That is the species alone. Keep the flipper too."""
    return ols("body_mass_g ~ species", split(penguins)[0])


@species_fit.mistake
def numbered_the_species(penguins):
    """You coded the species as numbers, which forces equal steps between them. Leave it as text."""
    codes = penguins["species"].astype("category").cat.codes
    return ols(SPECIES, split(penguins.assign(species=codes))[0])


@species_fit.mistake
def held_out_a_fifth(penguins):
    """You kept back a fifth of the birds. Check `test_size`."""
    return ols(SPECIES, split(penguins, 0.2)[0])


@species_fit.mistake
def used_seed_42(penguins):
    """Those are other training birds. Split with `random_state=1`."""
    return ols(SPECIES, split(penguins, seed=42)[0])


@species_fit.mistake
def used_seed_0(penguins):
    """Those are other training birds. Split with `random_state=1`."""
    return ols(SPECIES, split(penguins, seed=0)[0])


@species_fit.mistake
def never_shuffled(penguins):
    """You took the first rows, which are sorted by species. Let `train_test_split` shuffle."""
    return ols(SPECIES, penguins.head(len(split(penguins)[0])))


@species_fit.mistake
def used_bill_depth(penguins):
    """You used the bill's depth. This team measures the flipper."""
    train, _ = split(penguins)
    return ols("body_mass_g ~ bill_depth_mm + species", train)


@species_fit.mistake
def used_bill_length(penguins):
    """You used the bill's length. This team measures the flipper."""
    train, _ = split(penguins)
    return ols("body_mass_g ~ bill_length_mm + species", train)


@species_fit.mistake
def forecast_the_flipper(penguins):
    """Your model forecasts the flipper. The outcome goes on the left of `~`."""
    train, _ = split(penguins)
    return ols("flipper_length_mm ~ body_mass_g + species", train)


@species_fit.mistake
def slope_for_each_species(penguins):
    """`*` gives each species a slope of its own. Join the predictors with `+`."""
    train, _ = split(penguins)
    return ols(TAPE + " * species", train)


@species_fit.mistake
def used_island(penguins):
    """You used the island. Use the species."""
    train, _ = split(penguins)
    return ols(TAPE + " + island", train)


# grams_saved --------------------------------------------------------------------------------------


@grams_saved.mistake
def compared_on_training_birds(penguins, species_fit):
    """That is the gain on the training set. Score both models on the birds that were kept back."""
    train, _ = split(penguins)
    return rmse_of(ols(TAPE, train), train) - rmse_of(species_fit, train)


@grams_saved.mistake
def line_saw_test_birds(penguins, species_fit):
    """Your flipper-only line was fitted to all the birds. Both models get only the training set."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, penguins), test) - rmse_of(species_fit, test)


@grams_saved.mistake
def never_split(penguins):
    """You fitted and scored on all the birds. Fit to the training set, and score the test set."""
    return rmse_of(ols(TAPE, penguins), penguins) - rmse_of(ols(SPECIES, penguins), penguins)


@grams_saved.mistake
def gave_one_rmse(penguins, species_fit):
    """That is the test RMSE of `species_fit`. How much lower is it than the line's?"""
    return rmse_of(species_fit, split(penguins)[1])


@grams_saved.mistake
def subtracted_mses(penguins, species_fit):
    """That is a difference of MSEs. Take each root before you subtract."""
    train, test = split(penguins)
    return rmse_of(ols(TAPE, train), test) ** 2 - rmse_of(species_fit, test) ** 2


@grams_saved.mistake
def compared_with_baseline(penguins, species_fit):
    """You compared with the mean. The model to beat here is the flipper-only line."""
    train, test = split(penguins)
    return rmse_of(ols("body_mass_g ~ 1", train), test) - rmse_of(species_fit, test)


@grams_saved.mistake
def line_scored_on_training(penguins, species_fit):
    """You scored the line on the training set, where `.resid` comes from. Score both on the test
    set."""
    train, test = split(penguins)
    return rmse_of(ols(TAPE, train), train) - rmse_of(species_fit, test)


@grams_saved.mistake
def species_scored_on_training(penguins, species_fit):
    """You scored `species_fit` on the training set. Score both models on the test set."""
    train, test = split(penguins)
    return rmse_of(ols(TAPE, train), test) - rmse_of(species_fit, train)


@grams_saved.mistake
def took_line_from_lesson_01(penguins, species_fit):
    """Your line was fitted and scored on all the birds. Give it the same split as `species_fit`."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, penguins), penguins) - rmse_of(species_fit, test)


@grams_saved.mistake
def both_refitted_on_test(penguins):
    """You fitted both models to the test set, so they saw the answers."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, test), test) - rmse_of(ols(SPECIES, test), test)


@grams_saved.mistake
def line_fitted_to_test(penguins, species_fit):
    """You fitted the line to the test set, so it saw the answers."""
    _, test = split(penguins)
    return rmse_of(ols(TAPE, test), test) - rmse_of(species_fit, test)


@grams_saved.mistake
def scored_all_birds(penguins, species_fit):
    """You scored all the birds, and most of them trained the models. Score the test set alone."""
    train, _ = split(penguins)
    return rmse_of(ols(TAPE, train), penguins) - rmse_of(species_fit, penguins)


@grams_saved.mistake
def gave_line_rmse(penguins, species_fit, grams_saved):
    """That is the line's test RMSE. Subtract that of `species_fit`."""
    _, test = split(penguins)
    return grams_saved + rmse_of(species_fit, test)


@grams_saved.mistake
def root_of_mse_gap(penguins, species_fit, grams_saved):
    """You subtracted the MSEs and then took the root. Take each root first."""
    _, test = split(penguins)
    return np.sqrt(grams_saved * (grams_saved + 2 * rmse_of(species_fit, test)))


@grams_saved.mistake
def gap_in_absolute_error(penguins, species_fit):
    """That is the gap in mean absolute error. For RMSE, square, average and take the root."""
    train, test = split(penguins)
    return (
        misses_of(ols(TAPE, train), test).abs().mean() - misses_of(species_fit, test).abs().mean()
    )


@grams_saved.mistake
def gave_percent_saved(penguins, species_fit, grams_saved):
    """That is the saving in percent. Give it in grams."""
    _, test = split(penguins)
    return 100 * grams_saved / (grams_saved + rmse_of(species_fit, test))


# bird_mape ----------------------------------------------------------------------------------------


@bird_mape.mistake
def mape_on_training_birds(penguins):
    """That is the MAPE on the training set. Score the birds that were kept back."""
    train, _ = split(penguins)
    return mape_of(ols(SEX, train), train)


@bird_mape.mistake
def left_out_sex(penguins):
    """That is the model without `sex`. Fit a new one with all three predictors."""
    train, test = split(penguins)
    return mape_of(ols(SPECIES, train), test)


@bird_mape.mistake
def errors_cancelled(penguins):
    """You averaged the percent errors with their signs, so most of them cancelled."""
    train, test = split(penguins)
    return percent_errors_of(ols(SEX, train), test).mean()


@bird_mape.mistake
def model_saw_test_birds(penguins):
    """Your model was fitted to all the birds, so it had seen the test set."""
    return mape_of(ols(SEX, penguins), split(penguins)[1])


@bird_mape.mistake
def gave_rmse(penguins):
    """That is the test RMSE, in grams. The question asks for the miss in percent."""
    train, test = split(penguins)
    return rmse_of(ols(SEX, train), test)


@bird_mape.mistake
def swapped_actual_and_forecast(penguins):
    """You divided by the forecasts. Did the arguments of `mape` change places?"""
    train, test = split(penguins)
    return 100 * (test["body_mass_g"] / ols(SEX, train).predict(test) - 1).abs().mean()


@bird_mape.mistake
def sex_in_place_of_species(penguins):
    """Your model has sex in place of species. Use all three predictors."""
    train, test = split(penguins)
    return mape_of(ols(TAPE + " + sex", train), test)


@bird_mape.mistake
def sex_without_flipper(penguins):
    """Your model lacks the flipper. Use all three predictors."""
    train, test = split(penguins)
    return mape_of(ols("body_mass_g ~ species + sex", train), test)


@bird_mape.mistake
def mape_without_a_split(penguins):
    """You fitted and scored on all the birds. Fit to the training set, and score the test set."""
    return mape_of(ols(SEX, penguins), penguins)


@bird_mape.mistake
def mape_refitted_on_test(penguins):
    """You fitted the model to the test set, so it saw the answers."""
    _, test = split(penguins)
    return mape_of(ols(SEX, test), test)


@bird_mape.mistake
def mape_on_all_birds(penguins):
    """You scored all the birds, and most of them trained the model. Score the test set alone."""
    train, _ = split(penguins)
    return mape_of(ols(SEX, train), penguins)


@bird_mape.mistake
def gave_miss_in_grams(penguins):
    """That is the mean miss in grams. Make each miss a percentage of the bird's mass."""
    train, test = split(penguins)
    return misses_of(ols(SEX, train), test).abs().mean()


@bird_mape.mistake
def sign_dropped_last(penguins):
    """You dropped the sign after averaging, when the errors had already cancelled."""
    train, test = split(penguins)
    return abs(percent_errors_of(ols(SEX, train), test).mean())


@bird_mape.mistake
def mape_with_seed_42(penguins):
    """That comes from another split. Use `random_state=1`."""
    train, test = split(penguins, seed=42)
    return mape_of(ols(SEX, train), test)
