"""Decides which recorded text may go into a file that is meant to be committed.

No list of what secrets look like can be finished, so text is withheld unless it is known to be
harmless: `vocabulary` ships it, `published` finds it in the last commit, or `names` finds that it
names a part of the command and is no value. `known` asks those three.
"""
