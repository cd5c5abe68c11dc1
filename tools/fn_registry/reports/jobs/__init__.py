"""Finds the jobs that recorded commands repeat, and drafts a function for one. Runs none of them.

Text goes one way: `script` reads it, `steps` says what each step does, `grouping` finds the jobs,
`variation` tells their constant parts from the varying ones, and `drafting` writes those down,
less what `withholding` takes out.
"""
