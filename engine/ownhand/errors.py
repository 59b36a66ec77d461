"""Errors whose message is written for the user. None of them quotes the user's text."""


class OwnhandError(Exception):
    """Something the user can act on; `str(error)` says what."""


class InputError(OwnhandError, ValueError):
    """A text, file or option that cannot be used."""


class ModelError(OwnhandError):
    """A model is missing or damaged, or could not be fetched."""


class StoreError(OwnhandError):
    """The store could not be read or changed."""


class StoreLockedError(StoreError):
    """The store's key is missing or wrong."""


class PassphraseNeededError(StoreLockedError):
    """There is no store yet, and no keyring to hold the key of a new one."""


class Cancelled(OwnhandError):
    """The caller stopped the job."""


class ExportLockedError(InputError):
    """An exported profile is encrypted, and its passphrase is missing or wrong."""
