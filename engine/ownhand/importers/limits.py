"""Bounds on the work that one file can ask for, each far above a real export."""

MOST_FILE_BYTES = 500_000_000
"""A file that is read whole, or one message of a mailbox."""
MOST_MAILBOX_BYTES = 100_000_000_000
MOST_SAMPLE_CHARACTERS = 20_000_000
MOST_FILES = 1_000_000
"""In one folder or zip."""
MOST_EXPANSION = 200
"""How many times its own size a zip may give, once past `FREE_EXPANSION_BYTES`."""
FREE_EXPANSION_BYTES = 50_000_000
MOST_ZIP_DEPTH = 4
MOST_NESTING = 250
"""Levels of JSON, HTML, XML, RTF or MIME."""
MOST_PAGES = 10_000
