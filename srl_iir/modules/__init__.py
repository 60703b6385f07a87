"""The network, one idea a file.

Nothing here is padded: a batch is its sentences' words end to end, on an axis called `words`, and
a `Layout` says where each sentence lies.
"""
