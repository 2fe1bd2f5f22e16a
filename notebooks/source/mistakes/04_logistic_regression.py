"""The wrong routes to the exercises of 04_logistic_regression.py."""

from scipy.special import logit

from labkit.mistakes import (
    forecasts,
    formulas,
    inputs,
    likelihoods,
    logistic,
    odds,
    odds_ratios,
    rows,
)

# hot_log_odds -------------------------------------------------------------------------------------


@hot_log_odds.mistake
def used_rounded_share(failures, total):
    """Your method is right, but the share in the table is rounded. Work from the two counts."""
    return logit(round(failures / total, 2))


hot_log_odds.knows(odds.log_odds(p="failures / total", other="*no* failure"))


@hot_log_odds.mistake
def divided_two_logs(failures, total):
    """You divided two logarithms. Divide the counts first, and take one logarithm."""
    return np.log(failures) / np.log(total - failures)


@hot_log_odds.mistake
def divided_logged_probabilities(failures, total):
    """You divided two logarithms. Find the odds first, and take one logarithm."""
    return np.log(failures / total) / np.log(1 - failures / total)


@hot_log_odds.mistake
def exponentiated_the_odds(failures, total):
    """`np.exp` goes the other way, from log-odds to odds."""
    return np.exp(failures / (total - failures))


@hot_log_odds.mistake
def added_in_the_divisor(failures, total):
    """You divided by 1 + p, which belongs to the way back. Odds divide by the chance of no
    failure."""
    return np.log(failures / (total + failures))


# log_likelihood -----------------------------------------------------------------------------------

log_likelihood.knows(likelihoods.log_likelihood(y="y", p="p"))


@log_likelihood.mistake
def gave_likelihood(y, p):
    """That is the likelihood itself. Add up logarithms instead of multiplying."""
    return np.where(y == 1, p, 1 - p).prod()


@log_likelihood.mistake
def gave_log_loss(y, p):
    """That is the log loss: averaged, with its sign flipped. Do neither here."""
    return -np.log(np.where(y == 1, p, 1 - p)).mean()


@log_likelihood.mistake
def averaged_the_logs(y, p):
    """You took the mean. The log-likelihood is a sum."""
    return np.log(np.where(y == 1, p, 1 - p)).mean()


@log_likelihood.mistake
def never_summed_logs(y, p):
    """You gave one value for each row. Add them into a single number."""
    return np.log(np.where(y == 1, p, 1 - p))


@log_likelihood.mistake
def logged_the_sum(y, p):
    """You took the log of a sum. Take the logs first, and then add."""
    return np.log(np.where(y == 1, p, 1 - p).sum())


@log_likelihood.mistake
def multiplied_the_logs(y, p):
    """You multiplied the logarithms. Taking logs turns a product into a sum."""
    return np.log(np.where(y == 1, p, 1 - p)).prod()


@log_likelihood.mistake
def left_out_the_switch(y, p):
    """Every row got both terms. Let `y` pick the one that happened."""
    return np.sum(np.log(p) + np.log(1 - p))


@log_likelihood.mistake
def switched_only_the_ones(y, p):
    """Your second term counts for every row. It should count only where `y` is 0."""
    return np.sum(y * np.log(p) + np.log(1 - p))


# risk_at_85 ---------------------------------------------------------------------------------------

risk_at_85.knows(
    odds.probabilities(z="z", intercept='grid_fit.params["Intercept"]', other="*no* failure"),
    inputs.used_other_model(
        "straight_fit.params @ [1, tomorrow]", used="the straight line", wanted="the logistic fit"
    ),
    logistic.gave_group_shares(
        'bands["share"].loc[tomorrow]', group="a whole band of days", case="this temperature"
    ),
    forecasts.forecast_old_rows(
        "grid_fit.predict()[tomorrow]", used="the day in *row* 85", wanted="that temperature"
    ),
    inputs.used_other_model(
        {"grid_fit": "straight_fit"},
        say="Those coefficients belong to `straight_fit`, and are not log-odds. Use `grid_fit`.",
    ),
)


@risk_at_85.mistake
def retyped_rounded_slope(grid_fit, tomorrow):
    """The route is right, but a rounded slope drifts when multiplied by 85. Use `.params`."""
    intercept, slope = grid_fit.params
    return expit(intercept + round(slope, 3) * tomorrow)


# two_predictions ----------------------------------------------------------------------------------

two_predictions.knows(
    logistic.two_cases(z="logit(two_predictions)", first="no code"),
    odds.probabilities(
        z="logit(two_predictions)", intercept='shop_fit.params["Intercept"]', other="*not* buying"
    ),
    forecasts.left_out_a_term({"2": "0"}, term="the items in the cart"),
    forecasts.swapped_values({"10": "2", "2": "10"}, values="The pages and the items"),
    forecasts.used_other_case(
        {"[0, 1]": "[0, 0]"},
        say="Both of your cases are without a code. Change `promo_given` in the second.",
    ),
    forecasts.used_other_case(
        {"[0, 1]": "[1, 1]"},
        say="Both of your cases have a code. Change `promo_given` in the first.",
    ),
)


@two_predictions.mistake
def doubled_the_probability(two_predictions):
    """You doubled the probability. A code roughly doubles the *odds*: predict the second case
    too."""
    return [two_predictions[0], 2 * two_predictions[0]]


# oklahoma_invited ---------------------------------------------------------------------------------


@oklahoma_invited.mistake
def invited_likely_members(p_member):
    """That is the share above the threshold. The cashiers want those *unlikely* to be members."""
    return (p_member > 0.4).mean()


@oklahoma_invited.mistake
def used_whole_chain(loyalty_fit, new_sales):
    """That is the share for the whole chain. Keep only Oklahoma's rows."""
    return (loyalty_fit.predict(new_sales) < 0.4).mean()


@oklahoma_invited.mistake
def divided_by_whole_chain(p_member, new_sales):
    """You divided by all the chain's customers. Divide by Oklahoma's."""
    return (p_member < 0.4).sum() / len(new_sales)


@oklahoma_invited.mistake
def averaged_the_probabilities(p_member):
    """That is the mean probability of being a member. Compare each one with the threshold first."""
    return p_member.mean()


@oklahoma_invited.mistake
def kept_usual_threshold(p_member):
    """You used a threshold of 0.5. Head office's is lower."""
    return (p_member < 0.5).mean()


@oklahoma_invited.mistake
def gave_share_reached(oklahoma, p_member):
    """That is the share of invitations that reach a non-member. Find the share who are invited."""
    return 1 - oklahoma.loc[p_member < 0.4, "loyal"].mean()


# heart_fit ----------------------------------------------------------------------------------------

heart_fit.knows(
    logistic.fitted_a_line({"logit": "ols", "disp=0": ""}),
    formulas.left_out_predictor(
        {"sex + ": ""},
        term="`sex`",
        then="A formula makes the dummy column for a text predictor by itself.",
    ),
    formulas.left_out_predictor(
        {" + vessels": ""},
        term="`vessels`",
        then="A few gaps are no reason to drop the whole column.",
    ),
    formulas.left_out_predictor({" + max_heart_rate": ""}, term="`max_heart_rate`"),
)


@heart_fit.mistake
def vessels_as_labels(heart):
    """You gave each count of vessels a coefficient of its own. Use it as one number."""
    return smf.logit("ill ~ sex + max_heart_rate + C(vessels)", data=heart).fit(disp=0)


@heart_fit.mistake
def filled_gaps_with_zero(heart, heart_fit):
    """You filled the gaps with 0, which invents X-ray results. Let the formula drop those rows."""
    return smf.logit(heart_fit.model.formula, data=heart.fillna({"vessels": 0})).fit(disp=0)


# mended_accuracy ----------------------------------------------------------------------------------


@mended_accuracy.mistake
def left_unmended(sale_fit, shoppers):
    """That is your colleague's result. Ask what their model gives the probability of, and on which
    rows it is scored."""
    return ((sale_fit.predict(shoppers) < 0.5) == shoppers["purchased"]).mean()


mended_accuracy.knows(
    rows.scored_training_rows({"new_shoppers": "shoppers"}),
    logistic.modelled_other_class(
        "1 - mended_accuracy",
        say="That is the share of new visitors that the corrected model gets wrong. Check whether "
        "your model gives the probability of buying, or of not buying.",
    ),
    forecasts.gave_the_baseline(
        '1 - new_shoppers["purchased"].mean()',
        used="the majority baseline",
        wanted="the model's predictions",
    ),
)


# risk_curves --------------------------------------------------------------------------------------


@risk_curves.mistake
def plotted_log_odds(chances):
    """Those lines are log-odds. Plot the probabilities, which `predict` gives you."""
    lines = chances.assign(z=logit(chances["p"]))
    return sns.lineplot(lines, x="max_heart_rate", y="z", hue="sex")


@risk_curves.mistake
def plotted_other_class(chances):
    """Those are the probabilities of being well. Plot the probability that `ill` is 1."""
    lines = chances.assign(well=1 - chances["p"])
    return sns.lineplot(lines, x="max_heart_rate", y="well", hue="sex")


@risk_curves.mistake
def averaged_the_sexes(chances):
    """Your one line is the average of the two sexes. Use `hue` to draw a line for each."""
    return sns.lineplot(chances, x="max_heart_rate", y="p", errorbar=None)


# ten_pages_ratio ------------------------------------------------------

ten_pages_ratio.knows(odds_ratios.for_a_step(slope="slope", step="10", unit="page"))


@ten_pages_ratio.mistake
def used_larger_model(shoppers):
    """That comes from a model which holds three other predictors fixed. Fit the pages alone."""
    formula = "purchased ~ time_spent + pages_viewed + items_in_cart + promo_given"
    return np.exp(10 * smf.logit(formula, shoppers).fit(disp=0).params["pages_viewed"])


# beer_alone -----------------------------------------------------------


def beer_ratio(formula, kinds):
    fit = smf.glm(formula, data=kinds, family=Binomial()).fit()
    return np.exp(fit.params["category[T.Beer]"])


@beer_alone.mistake
def kept_quarter_and_state(kinds):
    """That holds the quarter and state fixed, as `loyalty_fit` does. Fit `category` alone."""
    return beer_ratio("members + others ~ category + C(quarter) + state", kinds)


@beer_alone.mistake
def counted_total(kinds):
    """The second count must be the non-members. `total` includes the members too."""
    return beer_ratio("members + total ~ category", kinds)


@beer_alone.mistake
def put_others_first(beer_alone):
    """That is the odds ratio for *not* being a member. The positive class is the first count."""
    return 1 / beer_alone


@beer_alone.mistake
def gave_coefficient(beer_alone):
    """That is the coefficient, which is in log-odds. Convert it to an odds ratio."""
    return np.log(beer_alone)
