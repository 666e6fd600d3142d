"""The words for the codes that the reader and the page exchange."""

REASONS = {
    "heading": "heading",
    "blank": "",
    "above": "above the data",
    "below": "below the data",
    "comment": "a comment",
    "summary": "a summary",
    "repeated": "a repeated heading",
    "hidden": "hidden in the sheet",
    "skipped": "your choice",
    "unlisted": "not among the chosen lines",
    "separator": "separated differently",
    "words": "words among the numbers",
    "width": "of another width",
}
"""Why a line is not data."""

ANSWERS = {
    "skip": "Leave the row out",
    "not_data": "It is not data",
    "summary": "It is a summary",
    "comment": "It is a comment",
    "point": "It is a point",
    "cells": "Each cell is a value",
    "above": "Use the rows above it",
    "below": "Use the rows below it",
    "missing": "It marks a missing value",
    "real": "It is a real reading",
    "negative": "It is negative",
    "positive": "It is positive",
    "thousands": "It marks thousands",
    "decimal_point": "The decimal mark is a point",
    "decimal_comma": "The decimal mark is a comma",
    "dmy": "Day first",
    "mdy": "Month first",
    "ymd": "Year first",
    "ym": "Year and month",
    "unused": "Leave it out",
    "fit": "Fit it",
}
"""What a user may say to a doubt."""
