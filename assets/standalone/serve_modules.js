// Starts a served page from one file, since a request for each module would cost seconds on a slow network.
// It is a classic script, which viz/server/scripts.py puts after the modules' texts.
/* global addModules, lsqlabModules */
addModules(lsqlabModules)
import("lsqlab/served/start.js")
