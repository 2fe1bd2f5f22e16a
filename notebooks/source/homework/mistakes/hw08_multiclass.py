"""The wrong routes to the exercises of hw08_multiclass.py."""

from scipy.special import logit

from labkit.mistakes import (
    class_averages,
    class_probabilities,
    counts,
    forecasts,
    formulas,
    inputs,
    logistic,
    multiclass,
    odds,
    odds_ratios,
    ranking,
    rows,
)

BOTH_SETS = "pd.concat([train, test], ignore_index=True)"


def plain_fit(trials, outcome):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    return model.fit(trials[["users", "hours"]], outcome)


def swapped(trial):
    return {"users": trial["hours"], "hours": trial["users"]}


def matrix_on(model, trials):
    predicted = model.predict(trials[["users", "hours"]])
    return labkit.confusion_matrix(actual=trials["plan"], predicted=predicted)


BY_POSITION = "Users and hours have changed places. An array is read by position, not by name."

# team_against_rest --------------------------------------------------------------------------------

team_against_rest.knows(
    odds.probabilities(
        z="logit(team_against_rest)",
        intercept='fit.params["Intercept"]',
        other="any plan *but* Team",
        credit={"log_odds_for_probability": 0.5, "odds_for_probability": 0.5},
    ),
    forecasts.swapped_values("fit.predict(swapped(first_trial))[0]", say=BY_POSITION),
    inputs.used_other_model(
        'plain_fit(train, train["plan"]).predict_proba(pd.DataFrame([first_trial]))[0, -1]',
        used="a multinomial model",
        wanted="a two-class outcome, as one-vs-rest does: Team or not",
    ),
    rows.fitted_to_test_rows({"train": "test"}, wanted="`train`"),
    rows.fitted_to_all_rows({"train": BOTH_SETS}, wanted="`train`"),
    logistic.fitted_a_line({"logit": "ols", "disp=0": ""}),
)


@team_against_rest.mistake
def rescaled_the_four(train, first_trial, team_against_rest):
    """You divided by the sum of the four fits, as `OneVsRestClassifier` does. Give Team's as it
    is."""
    fits = [plain_fit(train, train["plan"] == plan) for plan in train["plan"].unique()]
    trial = pd.DataFrame([first_trial])
    return team_against_rest / sum(fit.predict_proba(trial)[0, 1] for fit in fits)


# softmax_rows -------------------------------------------------------------------------------------

softmax_rows.knows(class_probabilities.from_scores(scores="scores", asked="formula"))


@softmax_rows.mistake
def shared_over_whole_table(scores):
    """Your whole table adds up to 1. Each row should, by itself."""
    return np.exp(scores) / np.exp(scores).sum()


@softmax_rows.mistake
def shared_down_columns(scores):
    """Your columns add up to 1. The classes of one case lie along a row."""
    return np.exp(scores) / np.exp(scores).sum(axis=0)


@softmax_rows.mistake
def added_one_to_divisor(scores):
    """Your divisor has an extra 1, as in lesson 04. Here every class is in the sum already."""
    return np.exp(scores) / (1 + np.exp(scores).sum(axis=1, keepdims=True))


@softmax_rows.mistake
def rescaled_logistics(scores):
    """You rescaled separate logistic functions, as one-vs-rest does. Softmax shares out
    `np.exp`."""
    chances = 1 / (1 + np.exp(-scores))
    return chances / chances.sum(axis=1, keepdims=True)


# plan_model ---------------------------------------------------------------------------------------

plan_model.knows(
    rows.fitted_to_test_rows({"train": "test"}, wanted="`train`"),
    rows.fitted_to_all_rows({"train": BOTH_SETS}, wanted="`train`"),
    formulas.used_other_outcome(
        {'train["plan"]': 'train["plan"] == "Team"'},
        say="That is still Team against the rest. Give the model the `plan` column as it is.",
    ),
    formulas.left_out_predictor(
        {"predictors": "predictors[:1]"}, term="`hours`", then="Use both of `predictors`."
    ),
)

# trial_chances ------------------------------------------------------------------------------------

trial_chances.knows(
    class_probabilities.from_scores(
        scores="plan_model.decision_function(trial)[0]", intercepts="plan_model.intercept_"
    ),
    forecasts.swapped_values(
        {"second_trial": "swapped(second_trial)"}, say=BY_POSITION, credit=0.5
    ),
    forecasts.used_other_case(
        {"second_trial": "first_trial"}, used="`first_trial`", wanted="`second_trial`", credit=0.5
    ),
    forecasts.forecast_old_rows(
        {"trial": "test[predictors]"},
        used="the first row of `test`",
        method="predict_proba",
        wanted="the new trial",
    ),
)
trial_chances.also("list(softmax_rows(plan_model.decision_function(trial))[0])")

# five_users_ratio ---------------------------------------------------------------------------------

five_users_ratio.knows(
    odds_ratios.between(
        asked="classes", first="step * enterprise", second="step * team", top="Enterprise"
    ),
    odds_ratios.for_a_step(
        slope="enterprise - team", step="step", unit="user", credit={"gave_one_step": 0.5}
    ),
    odds_ratios.any_ratio(
        ratio="five_users_ratio", wanted="Enterprise against Team", credit={"left_in_log_odds": 0.5}
    ),
    inputs.used_other_column(
        {'"users"': '"hours"'},
        say="Those slopes are for hours. The columns of `coef_` follow `predictors`.",
    ),
    *(
        odds_ratios.compared_other_pair(
            {"Team": plan},
            used=f"Enterprise against {plan}",
            wanted="it with Team: the rows of `coef_` follow `classes_`",
        )
        for plan in ["Free", "Basic"]
    ),
)


@five_users_ratio.mistake
def scaled_one_slope(step, enterprise, team):
    """Only Enterprise's slope was multiplied by 5. Put the gap in brackets."""
    return np.exp(step * enterprise - team)


@five_users_ratio.mistake
def divided_slopes(step, enterprise, team):
    """You divided the slopes. They are on a log scale, so subtract them."""
    return np.exp(step * enterprise / team)


# plan_counts --------------------------------------------------------------------------------------

plan_counts.knows(
    counts.swapped_actual_and_predicted(
        "plan_counts.T",
        say="Your rows are the predicted classes. Put the actual classes there.",
        credit=0.5,
    ),
    rows.scored_training_rows({"test": "train"}, wanted="`test`"),
    rows.scored_all_rows({"test": BOTH_SETS}, wanted="`test`"),
    rows.fitted_to_test_rows(
        {"plan_model": 'plain_fit(test, test["plan"])'},
        say="You refitted the model to the test set. Only predict there.",
    ),
)


@plan_counts.mistake(credit=0.5)
def gave_row_shares(plan_counts):
    """Those are shares of each row. Give the counts."""
    return plan_counts.div(plan_counts.sum(axis=1), axis=0)


# enterprise_counts --------------------------------------------------------------------------------

enterprise_counts.knows(
    multiclass.four_counts(counts="enterprise_counts", table="plan_counts", positive="Enterprise"),
    *(
        multiclass.used_other_class({"Enterprise": plan}, used=plan, wanted="Enterprise")
        for plan in ["Basic", "Free", "Team"]
    ),
    rows.scored_training_rows(
        {"plan_counts": "matrix_on(plan_model, train).table"}, wanted="`test`"
    ),
)
enterprise_counts.also(
    '[getattr(matrix_on(plan_model, test).one_vs_rest("Enterprise"), count)'
    ' for count in ["tp", "fn", "fp", "tn"]]'
)

# precision_averages -------------------------------------------------------------------------------

precision_averages.knows(
    class_averages.other_rates(asked="precision", table="plan_counts", weights=["None", "support"]),
    class_averages.swapped_the_averages("precision_averages[::-1]", credit=0.5),
    class_averages.averages(
        asked="weighted",
        rates="precision",
        table="plan_counts",
        then="[precision.mean(), value]",
    ),
    class_averages.weighted_by_training_rows(
        '[precision.mean(), np.average(precision, weights=train.groupby("plan").size())]'
    ),
    counts.swapped_actual_and_predicted(
        {"plan_counts": "plan_counts.T"},
        say="Actual and predicted have changed places, so those are sensitivities, weighted by "
        "predictions.",
    ),
    rows.scored_training_rows(
        {"plan_counts": "matrix_on(plan_model, train).table"}, wanted="`test`"
    ),
)


@precision_averages.mistake
def weights_in_order_of_size(precision, support):
    """Your weights are in order of size, as `value_counts` gives them. Match them by plan."""
    return [precision.mean(), np.average(precision, weights=np.sort(support)[::-1])]


precision_averages.also(
    '[matrix_on(plan_model, test).macro["precision"],'
    ' matrix_on(plan_model, test).weighted["precision"]]'
)

# plan_aucs ----------------------------------------------------------------------------------------

plan_aucs.knows(
    class_probabilities.aucs(
        asked="each",
        actual='test["plan"]',
        chances="chances",
        scores="plan_model.decision_function(test[predictors])",
        positive=['"Basic"', '"Enterprise"', '"Free"', '"Team"'],
    ),
    rows.scored_training_rows({"test": "train"}, wanted="`test`"),
    multiclass.used_other_class(
        '[labkit.roc(actual=test["plan"] == plan, score=chances["Basic"]).auc for plan in chances]',
        say="You ranked by Basic's probability every time. Each plan has its own column.",
    ),
    ranking.flags_as_actual(
        {'test["plan"]': "chances.idxmax(axis=1)"},
        say="You checked the model against its own predictions. `actual` takes the plans chosen.",
    ),
)

# boosted_sensitivities ----------------------------------------------------------------------------

boosted_sensitivities.knows(
    inputs.stopped_too_soon(
        {"boost": "1"},
        say="Those are the sensitivities before the change. Multiply only the one column, then "
        "pick the winners again.",
    ),
    multiclass.sensitivities(
        table='labkit.confusion_matrix(actual=test["plan"], predicted=predicted).table',
        cases="trials",
    ),
    *(
        multiclass.used_other_class(
            {"Enterprise": plan},
            say=f"You multiplied {plan}'s column. Positions start from 0, and follow `classes_`.",
        )
        for plan in ["Team", "Basic", "Free"]
    ),
    rows.scored_training_rows({"test": "train"}, wanted="`test`"),
)


def found_by(values, test):
    """Each plan's sensitivity, when the plan with the highest value is predicted."""
    return list((values.idxmax(axis=1) == test["plan"]).groupby(test["plan"]).mean())


@boosted_sensitivities.mistake(credit=0.5)
def boosted_twice(chances, test, boost):
    """Enterprise's column was tripled twice. Did you rerun a cell that changes it in place?"""
    return found_by(chances * [1, boost, 1, 1], test)


@boosted_sensitivities.mistake
def tripled_the_score(plan_model, test, predictors, boost):
    """You tripled Enterprise's score. It is the *probability* that is multiplied."""
    scores = plan_model.decision_function(test[predictors]) * [1, boost, 1, 1]
    return found_by(pd.DataFrame(scores, columns=plan_model.classes_), test)


@boosted_sensitivities.mistake
def tripled_the_sensitivity(plan_counts, boost):
    """You tripled the sensitivity itself. Triple the probabilities, and pick the winners again."""
    return list(np.diag(plan_counts) / plan_counts.sum(axis=1) * [1, boost, 1, 1])
