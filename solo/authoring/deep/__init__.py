"""The deep check: a search of the states of a game, through the real loop.

`check` runs it. `scripts` and `outline` read the adventure, to tell what lies ahead of any state.
From that, `relevance` says which states are as good as one, and `settled` which need no search.
`search` grows the graph of states, and `ways` plays each move in every way that it can go.
For each find, `replay` gets a seed and answers, and `blame` the words and the line.
"""

SECONDS = 20  # here, so that `solo check --help` need not import the search
