"""A lecturer's own words, a notation and a language, laid over the lessons and the page."""
