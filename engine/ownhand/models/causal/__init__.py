"""Two ways to run a causal network: ONNX Runtime in 8 bits on the CPU, and PyTorch anywhere."""
