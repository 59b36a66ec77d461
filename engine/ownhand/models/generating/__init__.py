"""The parts under `models/generator.py`: the chat format, the network and its 8-bit layers."""
