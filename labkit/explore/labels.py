"""Axis labels, with units, for the columns of the lecture data."""

_LABELS = {
    "bill_length_mm": "Bill length (mm)",
    "facebook": "Facebook (thousand dollars)",
    "flipper_length_mm": "Flipper length (mm)",
    "fuel_share": "Fuel share (fraction)",
    "juice_share": "Juice share (fraction)",
    "pages_viewed": "Pages viewed",
    "sales": "Sales (thousand units)",
    "temperature": "Temperature (°F)",
    "time_spent": "Time on the site (minutes)",
    "total_revenue": "Revenue (dollars)",
    "youtube": "YouTube (thousand dollars)",
}


def axis_label(column: str, is_lecture_data: bool) -> str:
    """A student's own column keeps its name, since we cannot know its unit."""
    return _LABELS.get(column, column) if is_lecture_data else column
