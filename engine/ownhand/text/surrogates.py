"""Half of a surrogate pair, as in an undecodable file name or a cut emoji, has no UTF-8 form."""


def without_surrogates(text: str) -> str:
    """With a question mark for each, so offsets stay as they are."""
    return text.encode("utf-8", "replace").decode()
