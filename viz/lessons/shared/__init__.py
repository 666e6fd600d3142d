"""Problems that several lessons share. docs/kit.md lists the names that a lesson may use."""
