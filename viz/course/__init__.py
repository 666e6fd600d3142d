"""The lessons' text, steps and answers, checked and put in the form that the page plays."""
