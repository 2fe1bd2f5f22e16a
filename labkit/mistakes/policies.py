"""What it earns or costs to act on every flagged case, when each action has a price."""

from typing import Any

from labkit.mistakes import counts
from labkit.mistakes.catalogue import Family

profits = Family(
    """For the total profit, when each action costs `price` and each true positive brings `gain`.

    `matrix` is a `ConfusionMatrix`, or `counts.tally(actual, flags)`.
    """,
    action="offer",
    actions="offers",
    case="customer",
)


def _flags(matrix: Any) -> int:
    return counts.of(matrix).tp + counts.of(matrix).fp


def _profit(matrix: Any, price: float, gain: float) -> float:
    return gain * counts.of(matrix).tp - price * _flags(matrix)


@profits.member
def left_out_the_price(matrix: Any, gain: float) -> float:
    """That is the money coming in. Take off the cost of the {actions}."""
    return _profit(matrix, 0, gain)


@profits.member
def paid_only_when_wasted(matrix: Any, price: float, gain: float) -> float:
    """You paid only for the wasted {actions}. One that leads to a sale costs just as much."""
    return _profit(matrix, price, gain + price)


@profits.member
def left_out_wasted_actions(matrix: Any, price: float, gain: float) -> float:
    """That is the profit on the buyers alone. The wasted {actions} cost money too."""
    return _profit(matrix, 0, gain - price)


@profits.member
def paid_the_price_twice(matrix: Any, price: float, gain: float) -> float:
    """You paid for each buyer's {action} twice."""
    return _profit(matrix, price, gain - price)


@profits.member
def counted_missed_sales(matrix: Any, price: float, gain: float) -> float:
    """You counted sales to those who got no {action}. Nobody buys without one."""
    return _profit(matrix, price, gain) + gain * counts.of(matrix).fn


@profits.member
def charged_for_missed_sales(matrix: Any, price: float, gain: float) -> float:
    """You also took off the missed sales. A {case} who gets no {action} costs no money."""
    return _profit(matrix, price, gain) - (gain - price) * counts.of(matrix).fn


@profits.member
def paid_for_every_case(matrix: Any, price: float, gain: float) -> float:
    """You paid for one {action} for every {case}. Only the flagged get one."""
    return gain * counts.of(matrix).tp - price * sum(counts.of(matrix))


@profits.member
def acted_on_every_case(matrix: Any, price: float, gain: float) -> float:
    """That is the result of sending one {action} to every {case}. Apply the threshold."""
    return paid_for_every_case(matrix, price, gain) + gain * counts.of(matrix).fn


@profits.member
def took_every_flag_for_a_sale(matrix: Any, price: float, gain: float) -> float:
    """You assumed that every {action} leads to a sale. Use what actually happened."""
    return (gain - price) * _flags(matrix)


@profits.member
def gave_cost_for_profit(matrix: Any, price: float, gain: float) -> float:
    """That is the cost of the errors. Profit is sales less the cost of the {actions}."""
    return price * counts.of(matrix).fp + (gain - price) * counts.of(matrix).fn


@profits.member
def gave_profit_per_action(matrix: Any, price: float, gain: float) -> float:
    """That is the profit per {action}. Give the total."""
    return _profit(matrix, price, gain) / _flags(matrix)


prevention_costs = Family(
    """For the total cost, when an action at `price` prevents a positive case's `loss`.

    `matrix` is a `ConfusionMatrix`, or `counts.tally(actual, flags)`.
    """,
    action="prevention",
    harm="failure",
    case="case",
)


def _bill(matrix: Any, price: float, loss: float) -> float:
    return price * _flags(matrix) + loss * counts.of(matrix).fn


@prevention_costs.member
def left_out_the_losses(matrix: Any, price: float) -> float:
    """That is the {action} alone. There is still some {harm} where you did not act."""
    return _bill(matrix, price, 0)


@prevention_costs.member
def costed_only_misses(matrix: Any, loss: float) -> float:
    """That is the {harm} alone. The {action} costs money too."""
    return _bill(matrix, 0, loss)


@prevention_costs.member
def charged_for_prevented_losses(matrix: Any, price: float, loss: float) -> float:
    """You charged for all of the {harm}, including what {action} would have prevented."""
    return _bill(matrix, price, loss) + loss * counts.of(matrix).tp


@prevention_costs.member
def costed_only_errors(matrix: Any, price: float, loss: float) -> float:
    """You paid for {action} only when it was wasted. It is paid for every flagged {case}."""
    return _bill(matrix, price, loss) - price * counts.of(matrix).tp


@prevention_costs.member
def charged_for_every_unflagged(matrix: Any, price: float, loss: float) -> float:
    """You charged for every {case} without {action}. Only those with {harm} cost anything."""
    return _bill(matrix, price, loss) + loss * counts.of(matrix).tn


@prevention_costs.member
def costs_on_wrong_errors(matrix: Any, price: float, loss: float) -> float:
    """The costs of {action} and {harm} have changed places."""
    return _bill(matrix, loss, price)


@prevention_costs.member
def gave_cost_per_case(matrix: Any, price: float, loss: float) -> float:
    """That is the cost per {case}. Give the total."""
    return _bill(matrix, price, loss) / sum(counts.of(matrix))
