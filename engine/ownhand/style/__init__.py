"""A writer's Style, and the panel that scores a text against it."""
