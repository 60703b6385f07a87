"""The registered readers, and the loader that makes batches of what they read."""
