"""The lab report on a user's data. `lsqlab fit` and the page both take it from here."""
