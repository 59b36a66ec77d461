"""Samples long enough for their kind of writing to show in each half."""


def in_pairs(samples):
    return [f"{sample} {samples[number - 1]}" for number, sample in enumerate(samples)]
