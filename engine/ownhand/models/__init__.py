"""The model catalogue, downloads, the device, and a thin wrapper for each kind of model."""
