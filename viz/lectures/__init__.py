"""A lecturer's own file of slides and questions."""
