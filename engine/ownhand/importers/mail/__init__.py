"""Finds what the sender typed in a mail: its body, less quotations and signatures."""
