"""The encrypted store of profiles and samples. It knows no model."""
