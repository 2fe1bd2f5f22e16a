"""Wrong routes that many exercises share, each with a stable name. See docs/mistakes.md.

Import them from the module for their subject, as in `from labkit.mistakes import errors, rows`.
"""
