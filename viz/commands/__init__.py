"""One module a subcommand of `lsqlab`. Each imports what is heavy only when it runs."""
