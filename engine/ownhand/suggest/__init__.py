"""What the writer would type next."""
