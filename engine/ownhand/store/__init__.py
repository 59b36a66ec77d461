"""The encrypted store of profiles, drafts and preferences. It knows no model."""
