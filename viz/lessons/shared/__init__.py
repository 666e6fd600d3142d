"""Problems and drawings that several lessons use."""
