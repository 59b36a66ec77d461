"""Reads a store's files as someone who has its key would: every page, free or in use."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

PAGE, RESERVED, SALT = 4096, 80, 16
JOURNAL_HEADER, FRAME_HEADER = 32, 24


def raw_bytes(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


def decrypted_bytes(folder, key):
    pages = []
    for file in folder.glob("ownhand.db*"):
        data = file.read_bytes()
        is_journal = file.name.endswith("-wal")
        first, step = (
            (JOURNAL_HEADER + FRAME_HEADER, FRAME_HEADER + PAGE) if is_journal else (0, PAGE)
        )
        pages += [data[start : start + PAGE] for start in range(first, len(data) - PAGE + 1, step)]
    return b"".join(_decrypted(page, key) for page in pages)


def _decrypted(page, key):
    vector = page[-RESERVED:][:16]
    cipher = Cipher(algorithms.AES(key.secret), modes.CBC(vector))
    return cipher.decryptor().update(page[SALT * page.startswith(key.salt) : -RESERVED])
