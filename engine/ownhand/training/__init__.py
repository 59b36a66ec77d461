"""Trains the bundled encoder, cohort statistics and calibration."""
