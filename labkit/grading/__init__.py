"""Autograding: collect submissions, run them confined, judge the answers, and report."""
