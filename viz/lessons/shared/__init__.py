"""Problems that several lessons share. docs/own-lessons.md lists the names that a lesson may use."""
