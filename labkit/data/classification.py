"""Simulated data whose outcome is a yes or a no."""

import numpy as np
import pandas as pd

from labkit.data.draws import coin_flips, random_state, sigmoid


def purchases(n: int = 1000, seed: int = 3232) -> pd.DataFrame:
    """Simulated customers, and whether each bought. The outcome is text, not 0/1.

    Columns:
        age          years: Normal(40, SD 10), 1 more for women, and at least 18
        gender       "Female" or "Male", equally likely
        income       dollars a year: Normal(60,000, SD 10,000), 3,000 more for women
        engagement   a score: Uniform(0, 1), 0.1 more for women
        purchase     "Yes" or "No"

    True model: the chance of "Yes" starts at 0.2 and gains 0.3 if engagement >= 0.5, 0.25 if
    income >= 55,000, 0.1 for a woman and 0.05 if age >= 45. Normal(0, SD 0.05) is added, and the
    result is kept between 0.01 and 0.99. These are steps, so a logistic model only comes close.

    >>> labkit.data.purchases().head(3)
       age  gender  income  engagement purchase
    0   43  Female   73429       0.289       No
    1   43    Male   55878       0.978       No
    2   41  Female   56543       0.982      Yes
    """
    rng = random_state(n, seed)
    woman = coin_flips(rng, np.full(n, 0.5))
    age = (rng.normal(40, 10, n) + woman).clip(18).round().astype(np.int64)
    income = (rng.normal(60_000, 10_000, n) + 3_000 * woman).round().astype(np.int64)
    engagement = (rng.uniform(0, 1, n) + 0.1 * woman).round(3)
    chance = 0.2 + 0.3 * (engagement >= 0.5) + 0.25 * (income >= 55_000)
    chance += 0.1 * woman + 0.05 * (age >= 45) + rng.normal(0, 0.05, n)
    bought = coin_flips(rng, chance.clip(0.01, 0.99))
    return pd.DataFrame(
        {
            "age": age,
            "gender": np.where(woman, "Female", "Male"),
            "income": income,
            "engagement": engagement,
            "purchase": np.where(bought, "Yes", "No"),
        }
    )


def shoppers(n: int = 1000, seed: int = 1083) -> pd.DataFrame:
    """Simulated visitors to an online shop over one month. Those who linger buy less often.

    Columns:
        time_spent      minutes on the site in the month, 1 to 720
        items_in_cart   a count, at least 1
        promo_given     1 if the visitor was given a discount code
        pages_viewed    product pages opened, at least 1
        purchased       1 if the visitor bought

    True model: the log-odds of buying are
        0.8 - 0.00854 time_spent + 0.25 items_in_cart + 0.8 promo_given + 0.04 pages_viewed
    so a further minute multiplies the odds by 0.9915. The predictors are independent.

    >>> labkit.data.shoppers().head(3)
       time_spent  items_in_cart  promo_given  pages_viewed  purchased
    0       331.5              4            1            16          0
    1       358.1              4            0             8          0
    2       217.5              3            0            11          1
    """
    rng = random_state(n, seed)
    minutes = (1 + 719 * rng.beta(1.2, 1.5, n)).round(1)
    items = 1 + rng.poisson(2.5, n).astype(np.int64)
    promo = coin_flips(rng, np.full(n, 0.4))
    pages = np.ceil(rng.gamma(4, 3.5, n)).astype(np.int64)
    log_odds = 0.8 - 0.00854 * minutes + 0.25 * items + 0.8 * promo + 0.04 * pages
    return pd.DataFrame(
        {
            "time_spent": minutes,
            "items_in_cart": items,
            "promo_given": promo,
            "pages_viewed": pages,
            "purchased": coin_flips(rng, sigmoid(log_odds)),
        }
    )


def power_grid(n: int = 1000, seed: int = 259) -> pd.DataFrame:
    """Simulated days on a power grid that fails in the heat. The days are independent.

    Columns: `temperature`, the day's high in °F (30 to 110); `failure`, 1 if the grid failed.

    True model: the log-odds of failure are 0.19 (temperature - 80), an even chance at 80 °F.

    >>> labkit.data.power_grid().head(3)
       temperature  failure
    0         55.5        0
    1         74.2        0
    2         55.5        0
    """
    rng = random_state(n, seed)
    temperature = (30 + 80 * rng.beta(2, 2, n)).round(1)
    failure = coin_flips(rng, sigmoid(0.19 * (temperature - 80)))
    return pd.DataFrame({"temperature": temperature, "failure": failure})


def devices(n: int = 1000, seed: int = 519) -> pd.DataFrame:
    """Simulated devices that fail when they mostly stand idle, and when they hardly rest.

    Columns: `daily_usage`, hours a day (0 to 24); `failure`, 1 if it failed within a year.

    True model: the chance of failure is 0.75 below 5 hours, 0.10 from 5 to 19 hours and 0.90
    above 19. No single S-curve can fall and then rise; a tree with two splits can.

    >>> labkit.data.devices().head(3)
       daily_usage  failure
    0        14.84        0
    1        15.99        0
    2         3.39        1
    """
    rng = random_state(n, seed)
    hours = rng.uniform(0, 24, n).round(2)
    chance = np.select([hours < 5, hours > 19], [0.75, 0.90], default=0.10)
    return pd.DataFrame({"daily_usage": hours, "failure": coin_flips(rng, chance)})


def posts(n: int = 1000, seed: int = 1248) -> pd.DataFrame:
    """Simulated social-media posts, each shown to one follower.

    Columns:
        past_likes    how many of the author's last 20 posts the follower liked
        topic_match   how well the post fits the follower's interests, 0 to 1
        has_image     1 if the post has a picture
        hours_old     the post's age when it was shown, in hours
        liked         1 if the follower liked it

    True model: the log-odds of a like are
        -3.4 + 0.25 past_likes + 2.5 topic_match + 0.9 has_image - 0.05 hours_old
    The predictors are independent.

    >>> labkit.data.posts().head(3)
       past_likes  topic_match  has_image  hours_old  liked
    0          13         0.69          0        2.5      1
    1           6         0.36          0        0.2      1
    2           3         0.80          0        3.8      0
    """
    rng = random_state(n, seed)
    past_likes = (20 * rng.beta(1.5, 3, n)).round().astype(np.int64)
    topic_match = rng.beta(2, 2, n).round(2)
    has_image = coin_flips(rng, np.full(n, 0.6))
    hours_old = rng.exponential(10, n).round(1)
    log_odds = -3.4 + 0.25 * past_likes + 2.5 * topic_match + 0.9 * has_image - 0.05 * hours_old
    return pd.DataFrame(
        {
            "past_likes": past_likes,
            "topic_match": topic_match,
            "has_image": has_image,
            "hours_old": hours_old,
            "liked": coin_flips(rng, sigmoid(log_odds)),
        }
    )
