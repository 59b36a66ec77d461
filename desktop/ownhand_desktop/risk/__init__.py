"""The linkability report under the editor."""
