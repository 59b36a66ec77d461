"""Compare, the offer to split a profile, and the note that a draft fits another one."""
