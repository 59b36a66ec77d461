"""Set answers in place of a model's."""


def answering(wordings):
    """For `Rewriter.write`: the same wordings of every piece."""
    return lambda _, requests, checkpoint: enumerate([list(wordings)] * len(requests))
