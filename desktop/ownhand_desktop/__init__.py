"""Ownhand's window. Nothing here is a public interface."""
