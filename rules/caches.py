"""Bounds for the rules' caches, which about double the rate of a playtest.

Every game in the process shares them, so a cached function is pure and its value is frozen. A
class that keys one is `eq=False`: hashing by identity is far quicker than by fields.
"""

# For what varies with one thing, such as an item, a purse or a size of pool. An adventure has
# some hundreds of each, so this leaves room for several adventures and their house rules.
SOME = 4096
# For what varies with both a check and the hero's state, or with the faces too. A playtest of a
# long adventure keeps meeting some tens of thousands, at a few hundred bytes each.
MANY = 1 << 15
