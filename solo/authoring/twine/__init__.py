"""`solo import`: a Twine story as an adventure. It runs nothing and fetches nothing.

1. `reading` turns a file, by way of `twee` or `page`, into a `story`.
2. `passages` parses each one, by `harlowe` or `sugarcube`, into `nodes` that both formats share.
3. `scenes` plays those from top to bottom into `drafts`. `meaning` turns Twine's expressions into
   Solo's `formulas`, and `routes` says where each link leads.
4. `as_toml` and `prose` spell the drafts out, and `adventure` makes files of them.
"""
