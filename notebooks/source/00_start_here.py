# %% [markdown] tags=["slide"]
# # 00 Start here
#
# How much will a store sell? Will this customer buy? Should this loan be made? This course teaches
# you to answer such questions from data, and to say how far the answer can be trusted.
#
# This first notebook takes about an hour. You will test your installation, see how the
# exercises work, practise the pandas and seaborn that the course uses, and get a map of the lessons.

# %% [markdown] tags=["slide"]
# ## Does it work?
#
# A notebook is a column of **cells**. This one holds text, and the next holds code. Click on it and
# press **Shift+Enter** to run it and move on.
#
# **Test 1: the libraries.** The first run can take a minute. `[*]` beside a cell means "still
# working". The Python process that runs your cells, and remembers your variables, is the **kernel**.

# %%
import seaborn
import sklearn
import statsmodels.api

print("The libraries work.")

# %% [markdown]
# Every lesson opens with a cell like the next one, which loads the libraries under short names.
# pandas (`pd`) handles tables, and seaborn (`sns`) and matplotlib (`plt`) draw plots. `labkit` is
# the course's own library, and `lab` will check your answers.

# %% tags=["skip"]
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import labkit

labkit.use_style()
lab = labkit.Lab("00_start_here")

# %% tags=["key"]
from labkit.exercises import exercise, question, right, wrong

# %% [markdown] tags=["slide"]
# **Test 2: data and a figure.** These are real daily rentals from a bicycle hire scheme in
# Washington, D.C. You should see a table, and then a hill of dots.

# %% tags=["given"]
bikes = labkit.data.load("bikes")[
    ["date", "season", "weather", "temperature", "rentals"]
]
bikes.head(3)

# %% [markdown]
# Each row is one day, and the temperature is in degrees Celsius. The next cell is *folded*: it shows
# only its first line, because its code would teach you nothing. Run it like any other cell. If you
# are curious, a click opens it.

# %% tags=["folded"] alt="Daily bicycle rentals over one year rise from winter to summer and fall again."
fig, ax = plt.subplots()
is_wet = bikes["weather"] == "rain or snow"
for rows, label, marker in [
    (~is_wet, "dry", "o"),
    (is_wet, "rain or snow", "X"),
]:
    ax.plot(
        "date",
        "rentals",
        marker,
        data=bikes[rows],
        ms=4 + 3 * (marker == "X"),
        alpha=0.8,
        label=label,
    )
ax.xaxis.set_major_formatter(plt.matplotlib.dates.DateFormatter("%b"))
ax.set(xlabel="Day of 2011", ylabel="Rentals in a day")
ax.set_title(
    "Rentals rise and fall with the seasons, and drop on wet days"
)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# Each dot is one day of 2011. Rentals climb through the spring, stay high all summer, and fall again
# towards winter. The crosses, which mark days of rain or snow, lie well below the hill.

# %% [markdown] tags=["slide"]
# **Test 3: a slider.** Many lessons have pictures that you can change. Run the next cell and drag the
# slider. The line should move, and the days to its left should change colour.

# %% tags=["folded"] alt="Daily rentals against temperature. A movable line marks the days that count as cold, and their rentals are low."
from labkit.explore.controls import Slider
from labkit.explore.explorer import Explorer


class ColdDays(Explorer):
    description = (
        "Rentals against temperature, with the cold days marked."
    )
    shown = {
        "days": ("Cold days", ".0f"),
        "mean": ("Their mean rentals", ",.0f"),
    }

    def calculate(self, at):
        cold = bikes[bikes["temperature"] < at.below]
        return {
            "days": len(cold),
            "mean": cold["rentals"].mean(),
            "cold": cold,
        }

    def draw(self, figure):
        ax = figure.subplots()
        ax.plot(
            bikes["temperature"],
            bikes["rentals"],
            "o",
            color="0.75",
            ms=4,
        )
        [dots] = ax.plot([], [], "o", color="C0", ms=5, animated=True)
        line = ax.axvline(0, color="C7", animated=True)
        ax.set(
            xlabel="Temperature (°C)",
            ylabel="Rentals in a day",
            title="Cold days are quiet days",
        )

        def move(now):
            dots.set_data(now.cold["temperature"], now.cold["rentals"])
            line.set_xdata([now.below] * 2)

        return move


ColdDays(below=Slider("Cold means below (°C)", 0, 30, 1, 5))

# %% [markdown]
# The numbers under the picture follow the slider too. If all three tests worked, you are ready. If
# one did not, look up your problem in this table.
#
# | What you see | What to do |
# |---|---|
# | `ModuleNotFoundError`, in a notebook from your instructor | Run the folded cell above Test 1, and try again. |
# | `ModuleNotFoundError`, in a course that you downloaded yourself | Close JupyterLab, and open it as the course's README says. Do not run `pip install labkit`, which is somebody else's package. |
# | `NameError` | A cell above has not run. Run the cells from the top, in order. |
# | No figure | Run `%matplotlib inline` in a new cell, and then run the figure's cell again. |
# | A picture with no sliders | Run the cell again. If there are still none, this editor cannot show them: use JupyterLab. |
# | "Error displaying widget" | Run the cell again. If the message stays, save, reload the browser page and run it once more. |
# | `[*]` for minutes | Choose *Kernel > Interrupt Kernel*, and run the cell again. |
#
# No exercise needs a slider, so you can carry on without them. If you ask for help, send the last
# line of the error message.

# %% [markdown] tags=["slide"]
# ## How the exercises work
#
# In an exercise you replace `...` with your answer and run the cell. The last line checks it. If the
# answer is wrong, the check tries to tell you which mistake you made.
#
# Try that now. First answer `bikes["rentals"].sum()`, which is wrong. Then try
# `bikes["Rentals"].mean()`, which Python cannot run. Read both replies, and then correct your answer.


# %% tags=["exercise"]
@exercise(
    decimals=0,
    hints=[
        '`bikes["rentals"]` is one column. A method after it, such as `.max()`, summarises it.',
        "The method that you need is named after the statistic. Keep the brackets.",
    ],
    why="That is how every exercise works. Try as often as you like: a lesson sends no score to "
    "anyone.",
)
def daily_rentals(bikes):
    """What is the mean number of `rentals` in a day?"""
    return bikes["rentals"].mean()


# %% [markdown] tags=["slide"]
# If you are stuck, run `lab.hint()` in a cell of its own, or ask for one exercise by its number, as
# below. Run it again for the next hint. For a question, write `lab.hint("Question 1")`.
# `lab.solution(1)` shows a worked answer to Exercise 1. You
# can also skip an exercise, because the lesson's own cells never depend on your answers.

# %%
lab.hint(1)

# %% [markdown]
# To add a cell of your own, press the **+** button in the toolbar. Experiment as much as you like. If
# you overwrite one of the lesson's variables by accident, you will be told, and `lab.restore()` puts
# it back.

# %% tags=["exercise"]
edited_cell = question(
    'Questions take a letter in quotes, such as `"a"`. You run a cell that says `price = 5`. You '
    "then edit it to `price = 8`, but do not run it. What does `print(price)` show in the next cell?",
    wrong(
        "8, as the cell above now says.",
        "Typing changes the page. Has the kernel been told?",
    ),
    right(
        "5, as the cell said when it ran.",
        "The kernel knows only what you ran, in the order in which you ran it. So whenever you "
        "edit a cell, run it again.",
    ),
    wrong(
        "An error, because the cell was edited.",
        "Editing a cell, or even deleting it, does not make the kernel forget a variable.",
    ),
)

# %% [markdown] tags=["slide"]
# ## The pandas you need
#
# A table is a **DataFrame**, and one column of it is a **Series**. The row labels down the left
# are its **index**.
#
# | To get | Write |
# |---|---|
# | the number of rows | `len(bikes)` |
# | one column, or several | `bikes["rentals"]`, `bikes[["season", "rentals"]]` |
# | one value, by row label and column | `bikes.loc[0, "rentals"]` |
# | a summary | `.mean()`, `.sum()`, `.std()`, `.describe()` |
# | a count of each value | `bikes["weather"].value_counts()` |

# %% [markdown] tags=["slide"]
# **Pick rows with a comparison.** It gives `True` or `False` for every row. In square brackets, it
# keeps the `True` rows. And because `True` counts as 1, its sum is a count and its mean is a share.

# %%
is_cold = bikes["temperature"] < 5
cold_days = bikes[is_cold]

print("number of cold days:", is_cold.sum())
print("share of cold days:", round(is_cold.mean(), 2))
print("mean rentals on them:", round(cold_days["rentals"].mean()))

# %% [markdown]
# About one day in six was colder than 5 degrees, and those days saw far fewer rentals than the
# mean that you found above. You will use this pattern often: make a comparison, and then count it,
# average it or pick rows with it.
#
# To test for equality, write `==`. To require two things at once, put each comparison in its own
# round brackets, and join them with `&`. (The word `and` does not work on columns.) To accept either
# of two things, join them with `|`.

# %%
winter = bikes[bikes["season"] == "winter"]
both = (winter["weather"] == "clear") & (winter["rentals"] > 2000)

print(f"{both.sum()} of {len(winter)} winter days")

# %% [markdown]
# That counts the winter days that were both clear and busy. The `f` before the quotes lets you put
# values into text, inside curly brackets.


# %% tags=["exercise"]
@exercise(
    decimals=2,
    hints=[
        'Keep the summer rows first: `bikes[bikes["season"] == "summer"]`.',
        "Compare their rentals with 4000, and take the mean of the result.",
    ],
    why="Pick the rows, then take a share. Nearly every rate in lesson 05 is made this way.",
)
def busy_share(bikes):
    """What fraction of the days whose `season` is `"summer"` had more than 4,000 rentals?"""
    summer = bikes[bikes["season"] == "summer"]
    busy = 4000
    return (summer["rentals"] > busy).mean()


# %% [markdown] tags=["slide"]
# **Compare groups.** `groupby` splits the rows by one column. You then pick another column, and
# summarise it within each group.

# %%
by_weather = bikes.groupby("weather")["rentals"].mean()
by_weather.round()

# %% [markdown]
# Read the first line of code from left to right: split the days by weather, take the rentals, and find the
# mean of each group. The result is a Series whose index holds the names of the groups. Wet days see
# under half as many rentals as clear ones.


# %% tags=["exercise", "home"]
@exercise(
    decimals=0,
    hints=[
        "Copy the first line of the cell above, and change the column that makes the groups."
    ],
    why='The seasons are now the index, so `season_rentals["winter"]` picks one out.',
)
def season_rentals(bikes):
    """Find the mean of `rentals` in each `season`, as a Series of four numbers."""
    return bikes.groupby("season")["rentals"].mean()


# %% [markdown] tags=["slide"]
# **Make a table, and add a column.** You will type small tables like this to ask a model about new
# cases. Arithmetic works on a whole column at once, and `.astype(int)` turns `True` and `False`
# into 1 and 0.

# %%
new_days = pd.DataFrame({"temperature": [25, 10]})
new_days["fahrenheit"] = new_days["temperature"] * 1.8 + 32
new_days["warm"] = (new_days["temperature"] > 20).astype(int)
new_days

# %% [markdown]
# Inside the curly brackets, each column's name is followed by a list of its values. The list needs
# its square brackets even when it holds only one value. Assigning to a name that the table does not
# have yet, such as `"warm"`, adds a column.


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Compare the column with `==`, put that in round brackets, and add `.astype(int)`."
    ],
    why="From lesson 04 on, this is how a column of words becomes something to predict.",
)
def clear_flag(bikes):
    """Make a Series with one value for each row of `bikes`: 1 if the `weather` is `"clear"`, and 0
    otherwise."""
    return (bikes["weather"] == "clear").astype(int)


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Start from `pd.DataFrame({...})`, with one entry for each column."
    ],
    why="From lesson 01 on, this is how you will describe a new case to a model.",
)
def tomorrow():
    """Make a table with one row, for a day whose `temperature` is 18 and whose `weather` is
    `"cloudy"`."""
    return pd.DataFrame({"temperature": [18], "weather": ["cloudy"]})


# %% [markdown] tags=["slide"]
# **Look for gaps.** pandas shows a **missing value** as `NaN`. `.isna()` finds them, and
# `.dropna()` returns a copy of the table without the rows that have any. Here are the gaps in some
# real measurements of penguins. (A bird's *bill* is its beak, and its *flippers* are its wings.)

# %% tags=["given"]
penguins = labkit.data.load("penguins")
penguins.isna().sum()

# %% [markdown]
# These are the gaps in each column. Two birds were not measured, and the sex of 11 is not known. Most
# models cannot use a row with a gap, so it is worth counting the gaps before you start.


# %% tags=["exercise", "home"]
@exercise(
    hints=[
        "Drop the incomplete rows, and count what is left with `len`."
    ],
    why="`penguins` itself has not changed. To keep a result, give it a name with `=`.",
)
def complete_rows(penguins):
    """How many rows of `penguins` have no missing value at all?"""
    return len(penguins.dropna())


# %% [markdown] tags=["slide"]
# ## Draw a plot
#
# A seaborn function takes a table, and the names of the columns for the horizontal axis (`x`) and
# the vertical axis (`y`). It returns the whole plot as an object, which we store in `ax` and use to
# add labels.

# %% alt="Box plots of daily rentals in three kinds of weather. The box is highest for clear days and far lower for rain or snow."
kinds = ["clear", "cloudy", "rain or snow"]
ax = sns.boxplot(
    bikes, x="weather", y="rentals", order=kinds, fill=False
)
ax.set(xlabel="Weather", ylabel="Rentals in a day")
ax.set_title("Wet days see far fewer rentals")
plt.show()

# %% [markdown]
# This is a **box plot**. Each box holds the middle half of that group's days, the line inside it is
# the median, and the lines above and below reach out to the other days. (A value far from all the
# rest would be drawn as a separate dot.) It shows what the three means could not:
# clear and cloudy days overlap a great deal, while wet days are usually much lower. Be a little
# careful with that last box, because it rests on only 15 days.
#
# Other kinds of plot are written in the same way. `sns.histplot` shows how one column is spread, and
# needs only `x`. `sns.scatterplot` draws a dot for each row, to show how two columns go together.


# %% tags=["exercise"]
@exercise(
    hints=[
        "Copy the cell above. Change the function, and the column along the bottom."
    ],
    why="Now look at the shape of the cloud, and answer the next question.",
)
def warmth_plot(bikes):
    """Draw a scatter plot of `bikes`, with `temperature` along the bottom and `rentals` up the
    side. Store what seaborn returns in `warmth_plot`, and give it labels with `warmth_plot.set`."""
    return sns.scatterplot(bikes, x="temperature", y="rentals")


# %% tags=["exercise"]
warmth_shape = question(
    "What does your plot tell the manager of the bicycle scheme?",
    wrong(
        "Every extra degree brings about the same number of extra rentals.",
        "Look at the right-hand end of the cloud. Is it still climbing there?",
    ),
    right(
        "Warmer days are busier, but the hottest days are no busier than warm ones.",
        "The cloud rises and then levels off. Lesson 09 shows how to model a shape like this.",
    ),
    wrong(
        "The temperature tells you almost exactly how many bicycles will be rented.",
        "Pick one temperature, and see how far apart its highest and lowest dots are.",
    ),
)

# %% tags=["claims"]
by_warmth = bikes.groupby(
    pd.cut(bikes["temperature"], [-9, 10, 20, 27, 40]), observed=True
)["rentals"].mean()
assert (
    by_warmth.iloc[:3].is_monotonic_increasing
    and by_warmth.iloc[3] < by_warmth.iloc[2]
)

from labkit.course.claims import says, supposes

supposes("2011", "12", "13")
says("15", is_wet.sum())
says("11", penguins["sex"].isna().sum())
assert (
    penguins["body_mass_g"].isna().sum() == 2
    and round(1 / is_cold.mean()) == 6
)
assert cold_days["rentals"].mean() < 0.5 * bikes["rentals"].mean()
usual = (
    bikes["rentals"].rolling(15, center=True, min_periods=1).median()
)
assert (bikes["rentals"] < usual)[is_wet].all()
assert by_weather.is_monotonic_decreasing
assert 0.4 < by_weather["rain or snow"] / by_weather["clear"] < 0.5
assert bikes.groupby("season")["rentals"].mean().agg(
    ["idxmin", "idxmax"]
).tolist() == [
    "winter",
    "summer",
]

# %% [markdown] tags=["slide"]
# ## The map
#
# Think again of the questions that opened this notebook. In each, we want to predict one thing, the
# **outcome**, from other things that we know, the **predictors**.
#
# | Question | Outcome | Task |
# |---|---|---|
# | How much will a store sell? | a quantity | **regression** |
# | Will this customer buy? | a category, or **class** | **classification** |

# %% [markdown]
# In both cases we collect past examples whose outcome is known, and let the computer learn a rule
# from them. The rule is called a **model**, and learning from known outcomes is called **supervised
# learning**. It is the subject of this course.
#
# In **unsupervised learning** there is no outcome, and the computer looks for structure, such as
# groups of similar customers. The next figure shows all three kinds of task on the penguins.

# %% tags=["slide", "folded"] alt="Three scatter plots of penguins. Regression draws a line through body mass. Classification has points marked by species. Unsupervised learning has the same points with no marks."
import numpy as np
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

birds = penguins.dropna()
sizes = birds[["flipper_length_mm", "bill_length_mm"]]
across = {"data": birds, "x": "flipper_length_mm"}
colours = {"Adelie": "C2", "Chinstrap": "C3", "Gentoo": "C4"}

fig, axes = plt.subplots(
    1,
    3,
    figsize=(9.5, 4.2),
    width_ratios=[4, 5, 4],
    gridspec_kw={"wspace": 0.08},
)
sns.regplot(
    **across,
    y="body_mass_g",
    ci=None,
    marker=".",
    line_kws={"color": "C1"},
    ax=axes[0],
)
regions = make_pipeline(StandardScaler(), NearestCentroid()).fit(
    sizes, birds["species"]
)
flippers, bills = np.meshgrid(
    np.linspace(168, 235, 300), np.linspace(24, 62, 300)
)
grid = pd.DataFrame(
    {
        "flipper_length_mm": flippers.ravel(),
        "bill_length_mm": bills.ravel(),
    }
)
region = np.unique(regions.predict(grid), return_inverse=True)[
    1
].reshape(bills.shape)
axes[1].contourf(
    flippers,
    bills,
    region,
    [-0.5, 0.5, 1.5, 2.5],
    colors=[*colours.values()],
    alpha=0.15,
)
sns.scatterplot(
    **across,
    y="bill_length_mm",
    hue="species",
    style="species",
    palette=colours,
    s=32,
    ax=axes[1],
)
sns.scatterplot(
    **across, y="bill_length_mm", color="C7", s=32, ax=axes[2]
)
axes[0].set(
    title="Regression:\nhow heavy is it?", ylabel="Body mass (g)"
)
axes[1].set(
    title="Classification:\nwhich species is it?",
    ylabel="Bill length (mm)",
    ylim=(24, 62),
)
axes[2].set(
    title="Unsupervised:\nare there groups?",
    ylabel="Bill length (mm)",
    ylim=(24, 62),
)
axes[1].legend(loc="lower right", fontsize=9, handletextpad=0)
plt.setp(axes, xlabel="Flipper length (mm)")
plt.show()

# %% [markdown]
# On the left the outcome is a mass in grams, so the model is a line that gives a number for each
# flipper length. In the middle the outcome is the species, and the model divides the plot into three
# shaded regions, one for each. The right-hand panel has the same birds with the species hidden, so all that a model
# could do is look for clusters.

# %% tags=["exercise"]
kind_of_problem = question(
    "A gym's records have a column `left`: 1 if a member left, "
    "and 0 if not. It wants to know which members will leave next. What kind of problem is that?",
    wrong(
        "Regression, because the outcome is a number.",
        "The 1 and 0 are only codes. Could a member have left by 3?",
    ),
    wrong(
        "Unsupervised, because nobody knows yet who will leave.",
        "The future is always unknown. What matters is whether *past* cases have a known outcome.",
    ),
    right(
        "Classification, because the outcome is one of two classes.",
        "What the outcome means decides the kind of problem, however it is coded.",
    ),
)

# %% [markdown] tags=["slide"]
# Every project starts from a business question, such as how many bicycles will be rented tomorrow.
# Whatever the model, the work then follows the same **six steps**.

# %% tags=["folded"] alt="Six steps in a row: scrub, choose, train, evaluate, improve, deploy. An arrow loops back from improve to choose."
steps = {
    "Scrub": "look at the data\nand fix it",
    "Choose": "a score and\na kind of model",
    "Train": "let it learn\nfrom past cases",
    "Evaluate": "score it on\nunseen cases",
    "Improve": "change one\nthing at a time",
    "Deploy": "put it to work\non new cases",
}
box = {"boxstyle": "round,pad=0.5", "color": "C0"}
arrow = {"arrowstyle": "->", "color": "C7", "linewidth": 2}

fig, ax = plt.subplots(figsize=(9.5, 2.6))
for place, (step, job) in enumerate(steps.items()):
    ax.text(
        place,
        0,
        step,
        ha="center",
        va="center",
        color="white",
        weight="bold",
        bbox=box,
    )
    ax.text(place, -0.35, job, ha="center", va="top")
    if place > 0:
        ax.annotate(
            "", (place - 0.35, 0), (place - 0.65, 0), arrowprops=arrow
        )
ax.annotate(
    "",
    (1, 0.22),
    (4, 0.22),
    arrowprops=arrow | {"connectionstyle": "arc3,rad=0.2"},
)
ax.set(
    xlim=(-0.5, 5.5),
    ylim=(-0.9, 1),
    title="Expect to go round the middle steps more than once",
)
ax.axis("off")
plt.show()

# %% [markdown]
# Here is what each step means for the bicycle scheme.
#
# 1. **Scrub**, or clean: look for gaps and impossible values in the table.
# 2. **Choose** a kind of model, such as "tomorrow will be like an average day of last month", and a
#    score for it, such as the average size of its misses.
# 3. **Train** it on past days: here, work out June's mean.
# 4. **Evaluate** it on days that it has not seen: compare that mean with each day of July.
# 5. **Improve** it, perhaps by using the weather, and go round again.
# 6. **Deploy** it, after one last test on fresh days, so that it makes a forecast every evening.
#
# Steps 3 and 4 take only a few lines. `.dt.month` gives each date's month as a number, and `.abs()`
# drops the minus signs, so that misses in the two directions do not cancel.

# %% tags=["given"]
month = bikes["date"].dt.month
forecast = bikes[month == 6]["rentals"].mean()  # train on June
misses = bikes[month == 7]["rentals"] - forecast  # evaluate on July

print("forecast:", round(forecast))
print("average miss:", round(misses.abs().mean()))

# %% [markdown]
# That is your first model. It forecasts about 4,800 rentals a day, and in July it is out by about 600
# on average, which is not bad. Would it do as well in every month?


# %% tags=["exercise", "home"]
@exercise(
    decimals=0,
    hints=[
        "Copy the lines that evaluate the model, and change the month. Keep June's `forecast`."
    ],
    why="That is more than three times July's miss. A model can do well on days like those that it "
    "learnt from, and badly on others, so it matters a great deal how you test it.",
)
def december_miss(bikes, month, forecast):
    """Use the same June `forecast` for every day of December. What is the average size of its
    misses?"""
    return (bikes[month == 12]["rentals"] - forecast).abs().mean()


# %% tags=["claims"]
assert (
    bikes[month == 12]["rentals"] - forecast
).abs().mean() > 3 * misses.abs().mean()
says("4,800", forecast, nearest=100)
says("600", misses.abs().mean(), nearest=100)

# %% tags=["exercise"]
perfect_memory = question(
    "A model memorises last year's rentals by date, and gets every one of those days exactly right. "
    "What do you know about how it will do next year?",
    right(
        "Nothing yet: it has not been tried on unseen days.",
        "Remembering is easy. That is why evaluating is a step of its own, on cases that the model "
        "did not learn from.",
    ),
    wrong(
        "It will do well, because it has made no errors.",
        "It had seen those answers. What will it say for a date that is not in its list?",
    ),
    wrong(
        "It will do well if last year had enough rows of data.",
        "A longer list of past answers is still a list of past answers.",
    ),
)

# %% [markdown] tags=["slide"]
# ## The lessons
#
# Take them in order, and allow two sittings of an hour or so for each. The first three are about
# regression.
#
# | Lesson | The question |
# |---|---|
# | [01 Simple regression](01_simple_regression.ipynb) | What will it be, and how sure are we? |
# | [02 Multiple regression](02_multiple_regression.ipynb) | What does each predictor add to the others? |
# | [03 Parsimony](03_parsimony.ipynb) | Which predictors earn their place? |

# %% [markdown] tags=["slide"]
# Then classification, and how to judge any model.
#
# | Lesson | The question |
# |---|---|
# | [04 Logistic regression](04_logistic_regression.ipynb) | How likely is a yes? |
# | [05 Model evaluation](05_model_evaluation.ipynb) | Which errors does it make, and what do they cost? |
# | [06 Cross-validation](06_cross_validation.ipynb) | Will it work on new cases? |

# %% [markdown] tags=["slide"]
# Last, harder cases and a project of your own.
#
# | Lesson | The question |
# |---|---|
# | [07 Decision trees](07_decision_trees.ipynb) | What if the pattern is not straight? |
# | [08 Multiclass](08_multiclass.ipynb) | What if there are three classes or more? |
# | [09 Regression diagnostics](09_regression_diagnostics.ipynb) | What is wrong with this fit, and can we mend it? |
# | [10 Capstone](10_capstone.ipynb) | Who should get a loan? |

# %% [markdown] tags=["slide"]
# Three more lessons go further. The capstone needs none of them.
#
# | Lesson | The question |
# |---|---|
# | [11 Regularisation](11_regularisation.ipynb) | What if there are very many predictors? |
# | [12 Ensembles](12_ensembles.ipynb) | Can many trees beat one good model? |
# | [13 Rare events](13_rare_events.ipynb) | Whom should we call, when few will say yes? |

# %% [markdown] tags=["slide"]
# ## Stopping and coming back
#
# Save your work with Ctrl+S (Cmd+S on a Mac). When you open a notebook again, the kernel has
# forgotten all of its variables. Run the cell that makes `lab`, and then run `lab.resume()` in a new
# cell. It quietly runs your cells again as far as you got, and no further.

# %% [markdown]
# Here are all the things that `lab` can do for you.
#
# | When | Run |
# |---|---|
# | You are stuck | `lab.hint()`, and then `lab.solution()` |
# | You have come back to a notebook | `lab.resume()` |
# | You have overwritten one of the lesson's variables | `lab.restore()` |
# | You want to see what is left | `lab.progress()`, or `lab.course()` for every lesson |
#
# When you are ready, go on to [lesson 01](01_simple_regression.ipynb).

# %% tags=["skip"]
lab.progress()
