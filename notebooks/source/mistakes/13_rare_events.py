"""The wrong routes to the exercises of 13_rare_events.py."""

from labkit.mistakes import costs, inputs, rates

alarm_precision.knows(
    rates.confusion_rates(
        matrix="[199_600 - false_alarms, false_alarms, 400 - caught, caught]", asked="precision"
    ),
)


@alarm_precision.mistake
def left_out_class_shares():
    """That treats frauds and honest payments as equally common. Turn each rate into a count."""
    return 0.90 / (0.90 + 0.02)


@ap_by_hand.mistake
def averaged_every_call():
    """That averages the precision after every call. Use only the calls that find a buyer."""
    return np.mean(np.cumsum([0, 1, 1, 0, 0, 1, 0]) / np.arange(1, 8))


@ap_by_hand.mistake
def never_sorted():
    """That calls the clients in the order given. Start with the highest probability."""
    return (1 / 1 + 2 / 4 + 3 / 6) / 3


@ap_by_hand.mistake
def gave_base_rate():
    """That is the share of all the clients who buy, which is the baseline for the AP."""
    return 3 / 7


top_lift.knows(
    inputs.stopped_too_soon(
        "actual[np.argsort(-score)[:calls]].mean()",
        reached="the precision of the calls",
        then="Compare it with the base rate.",
    ),
)


@top_lift.mistake
def sorted_lowest_first(actual, score, calls):
    """That calls the clients with the lowest scores. Sorting puts those first by default."""
    return actual[np.argsort(score)[:calls]].mean() / actual.mean()


@top_lift.mistake
def took_first_rows(actual, score, calls):
    """That calls the first clients in the array. Sort them by `score` first."""
    return actual[:calls].mean() / actual.mean()


@top_lift.mistake
def gave_gain(actual, score, calls):
    """That is the gain, the share of all buyers who are reached. Lift compares two buying rates."""
    return actual[np.argsort(-score)[:calls]].sum() / actual.sum()


def drawn(calls, profit):
    ax = sns.lineplot(x=calls, y=profit)
    ax.set(xlabel="Clients called", ylabel="Profit (euros)")
    return ax


@profit_plot.mistake
def left_out_the_costs(ranked, sale_value):
    """That is the value of the sales alone. Subtract the cost of the calls."""
    return drawn(ranked["called"], sale_value * ranked["found"])


@profit_plot.mistake
def charged_only_wasted_calls(ranked, call_cost, sale_value):
    """That charges only for the calls that fail. A call that makes a sale costs money too."""
    wasted = ranked["called"] - ranked["found"]
    return drawn(ranked["called"], sale_value * ranked["found"] - call_cost * wasted)


agency_plan.knows(
    costs.used_other_threshold(
        {"14 / sale_value": "14 / (14 + sale_value)"},
        say="Your threshold divides by the cost plus the value. A call breaks even when the "
        "probability times the value of a sale equals the cost.",
    ),
)


@agency_plan.mistake
def spent_whole_budget(affordable, sale_value):
    """That spends the whole budget. Are all those clients above the new break-even threshold?"""
    return [len(affordable), sale_value * affordable["bought"].sum() - 14 * len(affordable)]


@agency_plan.mistake
def gave_expected_profit(chosen, sale_value):
    """That is the profit that the model expects. Use `bought` to find what really happened."""
    return [len(chosen), (sale_value * chosen["p"] - 14).sum()]


@mild_weights.mistake
def used_balanced_weights(out_of_fold, bought):
    """Those are the results for balanced weights. Pass the dictionary as `class_weight`."""
    chance = out_of_fold(LogisticRegression(class_weight="balanced"))
    return [metrics.average_precision_score(bought, chance), chance.sum()]


@mild_weights.mistake
def left_out_the_weights(bought, p):
    """Those are the plain model's results. Make new probabilities with the weights."""
    return [metrics.average_precision_score(bought, p), p.sum()]


@mild_weights.mistake
def counted_flagged_clients(mild_ap, p_mild):
    """That counts the clients above 0.5. The promised sales are the sum of the probabilities."""
    return [mild_ap, (p_mild > 0.5).sum()]


@mild_weights.mistake
def summed_the_top_only(mild_ap, p_mild):
    """That is the promise for the top 250. Add up the probabilities of all the clients."""
    return [mild_ap, np.sort(p_mild)[-250:].sum()]


true_chance.knows(
    inputs.stopped_too_soon(
        "odds", reached="the corrected odds", then="Turn it into a probability."
    ),
)


@true_chance.mistake
def divided_the_probability():
    """You divided the probability. It is the odds that undersampling multiplies."""
    return 0.6 / 20


@true_chance.mistake
def corrected_the_wrong_way():
    """You multiplied the odds. Undersampling has already made buying look too common."""
    return 30 / 31


@honest_ap.mistake
def resampled_before_splitting(train, bank_pipeline, predictors):
    """That is as high as the colleague's result. Can one client be on both sides of their split?"""
    pool = pd.concat([train] + 7 * [train[train["bought"] == 1]])
    learn, check = train_test_split(pool, test_size=0.3, random_state=1, stratify=pool["bought"])
    forest = bank_pipeline(RandomForestClassifier(30, random_state=1))
    forest.fit(learn[predictors], learn["bought"])
    check_p = forest.predict_proba(check[predictors])[:, 1]
    return metrics.average_precision_score(check["bought"], check_p)


@honest_ap.mistake
def resampled_the_scored_rows(check, check_p):
    """That is the AP with copies among the scored rows too. They must keep the real base rate."""
    copies = 1 + 7 * check["bought"]
    return metrics.average_precision_score(check["bought"], check_p, sample_weight=copies)
