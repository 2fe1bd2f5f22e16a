"""The wrong routes to the exercises of hw13_rare_events.py."""

from labkit.mistakes import costs, inputs

buy_model.knows(
    inputs.used_other_setting(
        {'class_weight="balanced"': "class_weight=None"},
        say="That model has no class weights. The question asks for balanced ones.",
    ),
)


@buy_model.mistake
def fitted_to_all_rows(clients, prepare, predictors):
    """Your model was fitted to every row, so it has seen the test rows. Fit it to `train` alone."""
    from sklearn.base import clone

    model = make_pipeline(clone(prepare), LogisticRegression(class_weight="balanced"))
    return model.fit(clients[predictors], clients["bought"])


@ap_and_baseline.mistake(credit=0.5)
def used_half_as_baseline(ap):
    """0.5 is the baseline of the AUC. What precision does a random order have?"""
    return [ap, 0.5]


@ap_and_baseline.mistake(credit=0.5)
def gave_auc(scored):
    """Your first number is the area under the ROC curve, and not the average precision."""
    return [metrics.roc_auc_score(scored["bought"], scored["p"]), scored["bought"].mean()]


@ap_and_baseline.mistake(credit=0.5)
def ranked_by_classes(scored):
    """Your AP comes from predicted classes, which have lost the ranking. Give it `p` itself."""
    ap = metrics.average_precision_score(scored["bought"], scored["p"] > 0.5)
    return [ap, scored["bought"].mean()]


@gains_plot.mistake
def sorted_lowest_first(scored, share_called):
    """Your list starts with the lowest probabilities. Sorting puts those first by default."""
    gain = scored.sort_values("p")["bought"].to_numpy().cumsum() / scored["bought"].sum()
    ax = sns.lineplot(x=share_called, y=gain, estimator=None)
    ax.set(xlabel="Share of list called", ylabel="Share of buyers reached")
    return ax


@gain_and_lift.mistake(credit=0.5)
def gave_precision(top, lift):
    """Your first number is the share of the calls that succeed. Gain is a share of all buyers."""
    return [top.mean(), lift]


@gain_and_lift.mistake(credit=0.5)
def never_divided_by_base_rate(top, gain):
    """Your second number is the precision of the calls. Lift compares that with the base rate."""
    return [gain, top.mean()]


plan_profit.knows(
    costs.kept_default_threshold({"call_cost / sale_value": "0.5"}),
    costs.miscosted_an_error(
        'plan_profit + call_cost * chosen["bought"].sum()',
        say="That charges only for the calls that fail. A call that makes a sale costs money too.",
        credit=0.5,
    ),
)


@plan_profit.mistake(credit=0.5)
def gave_expected_profit(chosen, call_cost, sale_value):
    """That is the profit that the model expects. Use `bought` to find what really happened."""
    return (sale_value * chosen["p"] - call_cost).sum()


corrected.knows(
    inputs.stopped_too_soon(
        "kept * p / (1 - p)",
        reached="the corrected odds",
        then="Turn them into probabilities.",
        credit=0.5,
    ),
)


@corrected.mistake
def scaled_the_probability(p, kept):
    """You scaled the probability. It is the odds that undersampling multiplies."""
    return kept * p


@corrected.mistake
def corrected_the_wrong_way(p, kept):
    """That raises the odds. Undersampling has already made buying look too common."""
    odds = p / (1 - p) / kept
    return odds / (1 + odds)


@branch_model.mistake
def kept_class_weights(buy_model):
    """That model has class weights, which make its probabilities far too high."""
    return buy_model
