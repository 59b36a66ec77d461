"""Ownhand from any application: the global keys, the small window and the tray."""
